#include "features/flock/flock_species.hpp"

#include "math/check.hpp"
#include "math/trig.hpp"

namespace veer::detail {
namespace {

/// With the limit on speeds, this keeps the square of every acceleration finite.
constexpr float min_response_time = 1e-6F;

Status check_rule(const FlockRule& rule) {
    VEER_TRY(check_non_negative("radius", rule.radius));
    if (rule.radius != 0) VEER_TRY(check_in_range("radius", rule.radius, Grid::min_radius, Grid::max_radius));
    VEER_TRY(check_non_negative("weight", rule.weight));
    VEER_TRY(check_non_negative("field_of_view", rule.field_of_view));
    if (rule.max_neighbors <= Flock::max_neighbors) return {};
    return bad_value("max_neighbors", "at most 1024, or 0 for no limit", NumberText(rule.max_neighbors));
}

Status check_motion(const Species& species) {
    VEER_TRY(check_in_range("max_speed", species.max_speed, 0, Flock::max_speed));
    VEER_TRY(check_non_negative("max_acceleration", species.max_acceleration));
    VEER_TRY(check_positive("response_time", species.response_time));
    if (species.response_time >= min_response_time) return {};
    return bad_value("response_time", "at least 0.000001", NumberText(species.response_time));
}

[[gnu::flatten]] Status check_species(const Species& species, std::size_t index) {
    const auto placed = [&](std::string_view rule, const Status& status) -> Status {
        if (status) return {};
        const Error& error = status.error();
        return Error(error.code(), {"species[", NumberText(index), "].", rule, error.place()},
                     {error.cause()});
    };
    VEER_TRY(placed("", check_motion(species)));
    VEER_TRY(placed("separation.", check_rule(species.separation)));
    VEER_TRY(placed("alignment.", check_rule(species.alignment)));
    return placed("cohesion.", check_rule(species.cohesion));
}

RuleParameters parameters_of(const FlockRule& rule) {
    if (rule.radius == 0) return {0, 0, RuleParameters::all_round, ~0U, 0};
    float cone = RuleParameters::all_round;
    if (rule.field_of_view < 2 * pi<float>) {
        const float cosine = cos(rule.field_of_view / 2);
        cone = cosine * abs(cosine);
    }
    return {rule.radius, rule.weight, cone, rule.mask, rule.max_neighbors};
}

bool same_neighbors(const RuleParameters& a, const RuleParameters& b) {
    return a.radius == b.radius && a.cone == b.cone && a.mask == b.mask && a.max_neighbors == b.max_neighbors;
}

bool is_bystander(const Species& species, std::uint32_t watched_groups) {
    return species.separation.radius == 0 && species.alignment.radius == 0 && species.cohesion.radius == 0 &&
           (species.groups & watched_groups) == 0;
}

/// What the groups of the species in the grid have in common, from which a mask that hides nobody can be
/// told.
struct Census {
    std::uint32_t shared_groups = ~0U;
    std::uint32_t used_groups = 0;
    bool all_in_a_group = true;

    bool all_match(std::uint32_t mask) const {
        return (shared_groups & mask) != 0 || (all_in_a_group && (used_groups & ~mask) == 0);
    }
};

SpeciesParameters parameters_of(const Species& species, const Census& census) {
    SpeciesParameters result{
        .max_speed = species.max_speed,
        .max_acceleration = species.max_acceleration,
        .response_rate = 1 / species.response_time,
        .largest_weight = 0,
        .rules = {parameters_of(species.separation), parameters_of(species.alignment),
                  parameters_of(species.cohesion)},
        .needs = 0,
    };
    for (int index = 0; index < rule_count; ++index) {
        const RuleParameters& rule = result.rules[index];
        if (rule.radius == 0) continue;
        result.largest_weight = max(result.largest_weight, rule.weight);
        const bool selective = rule.cone != RuleParameters::all_round || !census.all_match(rule.mask);
        if (selective) result.needs |= needs_selection << index;
        if (rule.max_neighbors != 0) result.needs |= needs_limit << index;
    }
    for (RuleParameters& rule : result.rules) {
        if (rule.weight != 0) rule.weight /= result.largest_weight;
    }
    if (!same_neighbors(result.rules[alignment_rule], result.rules[cohesion_rule])) {
        result.needs |= needs_two_passes;
    }
    RuleParameters widened = result.rules[separation_rule];
    widened.radius = max(widened.radius, result.rules[alignment_rule].radius);
    if (!same_neighbors(widened, result.rules[alignment_rule])) result.needs |= needs_two_rankings;
    return result;
}

}  // namespace

Status prepare_species(std::span<const Species> species, SpeciesParameters* out) noexcept {
    std::uint32_t watched_groups = 0;
    for (std::size_t i = 0; i < species.size(); ++i) {
        VEER_TRY(check_species(species[i], i));
        for (const FlockRule* rule : {&species[i].separation, &species[i].alignment, &species[i].cohesion}) {
            if (rule->radius != 0) watched_groups |= rule->mask;
        }
    }
    Census census;
    for (const Species& each : species) {
        if (is_bystander(each, watched_groups)) continue;
        census.shared_groups &= each.groups;
        census.used_groups |= each.groups;
        census.all_in_a_group = census.all_in_a_group && each.groups != 0;
    }
    for (std::size_t i = 0; i < species.size(); ++i) {
        out[i] = parameters_of(species[i], census);
        out[i].bystander = is_bystander(species[i], watched_groups);
    }
    return {};
}

float reach_of(const SpeciesParameters& species) noexcept {
    const RuleParameters* rules = species.rules;
    return max(rules[separation_rule].radius, max(rules[alignment_rule].radius, rules[cohesion_rule].radius));
}

}  // namespace veer::detail
