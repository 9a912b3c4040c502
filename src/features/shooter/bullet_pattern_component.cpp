#include "features/shooter/bullet_pattern_system.hpp"
#include "features/shooter/script/script.hpp"
#include "math/memory.hpp"
#include "math/try.hpp"
#include "reflect/tree.hpp"
#include "veer/float_guard.hpp"
#include "world/plane.hpp"

namespace veer {
namespace detail {
namespace {

constexpr std::string_view time_units[] = {"second", "tick"};

constexpr Field bullet_pattern_fields[] = {
    field<&BulletPattern::script>("script", "A list of steps, or actions and bullets by name.").tree(),
    field<&BulletPattern::rank>("rank", "The difficulty, which the script reads as $rank.").between(0, 1),
    field<&BulletPattern::time_unit>("timeUnit", "What the script's times and speeds are counted in.")
        .one_of(time_units),
    field<&BulletPattern::target>("target", "An entity's id or a point, aimed at while it exists."),
    field<&BulletPattern::target_tag>("targetTag", "Otherwise it aims at the nearest entity with this tag."),
    field<&BulletPattern::muzzle_offset>("muzzleOffset",
                                         "Where a shooter's missiles appear, along the world's axes.")
        .in("units"),
    field<&BulletPattern::missile>("missile", "What it fires, unless the script says.")
        .of(missile_settings_record),
    field<&BulletPattern::enabled>("enabled", "While it is off, its time stands still."),
};

constexpr Field bullet_pattern_state_fields[] = {
    field<&StateOf<BulletPattern>::script>("script", "").at_least(0),
    field<&StateOf<BulletPattern>::sleep>("sleep", "").at_least(0),
    field<&StateOf<BulletPattern>::is_steering>("isSteering", ""),
    field<&StateOf<BulletPattern>::has_ended>("hasEnded", ""),
    field<&StateOf<BulletPattern>::memory>("memory", "").between(-0x1p53, 0x1p53),
};

Status check_bullet_pattern(const BulletPattern& pattern, Space space) {
    VEER_TRY(check_direction("BulletPattern.missile.direction", pattern.missile.direction, space));
    VEER_TRY(compile_script(pattern, missile_settings_record));
    return {};
}

}  // namespace

void register_bullet_patterns(Catalog& catalog) {
    catalog.add<BulletPattern>(
        "Plays a script of shots, on a shooter or on a missile.", bullet_pattern_fields,
        {.needs = id_of<Transform>, .check = checked_as<BulletPattern, check_bullet_pattern>});
    catalog.add_state<BulletPattern>(bullet_pattern_state_fields);
    catalog.add_system({.name = "play bullet patterns",
                        .phase = Phase::contact,
                        .component = id_of<BulletPattern>,
                        .run = play_bullet_patterns});
}

}  // namespace detail

Result<List<char>> bullet_script(const Value& script) noexcept {
    const FloatGuard guard;
    return detail::allocating("script", [&]() -> Result<List<char>> {
        const Result<std::vector<std::byte>> bytes = detail::encode_tree(script, "BulletPattern.script");
        VEER_TRY(bytes);
        BulletPattern pattern{
            .script = std::string_view(reinterpret_cast<const char*>(bytes->data()), bytes->size())};
        VEER_TRY(detail::compile_script(pattern, detail::missile_settings_record));
        return std::move(pattern.script);
    });
}

}  // namespace veer
