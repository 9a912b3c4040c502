#include "world/debug/dry_run.hpp"

#include <algorithm>

#include "features/crowd/crowd_component.hpp"
#include "features/crowd/prepare.hpp"
#include "world/commands/commands.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/steerer.hpp"
#include "world/systems.hpp"

namespace veer::detail {
namespace {

Part& part_of(Parts& parts, ComponentId id) {
    return parts[static_cast<std::size_t>(id)];
}

/// Calls `visit(id)` for each of the entity's components that steers, in the step's order.
template <class Visit>
void for_each_behavior(const Storage& entities, std::uint32_t slot, const Visit& visit) {
    for (const ComponentId id : component_ids()) {
        if (entities.pool(id).row(slot) != 0 && spec_of(id).steer != nullptr) visit(id);
    }
}

/// Finds each behaviour's part by comparing the steerer's sums before and after it.
class Ledger {
public:
    Ledger(const Steerer& steerer, Parts& parts) : steerer_(steerer), parts_(parts) {}

    /// After the behaviour has run.
    void enter(ComponentId id) {
        if (std::exchange(overrulings_, steerer_.overrulings()) != steerer_.overrulings()) {
            before_.clear();
            entries_.clear();
        }
        std::vector<Level> after = levels();
        for (const Level& level : after) {
            const auto known = std::ranges::find(before_, level.priority, &Level::priority);
            const Vec3 change = known == before_.end() ? level.sum : level.sum - known->sum;
            Vec3& asked = part_of(parts_, id).asked;
            asked = asked + change;
            entries_.push_back({id, level.priority, change});
        }
        before_ = std::move(after);
    }

    /// After the last. The limit shortens a priority's sum, and so each of its terms by the same factor.
    void share_out() {
        float left = steerer_.agent().max_acceleration;
        for (const Level& level : levels()) {
            const float wanted = length(level.sum);
            const float factor = wanted <= left ? 1 : left / wanted;
            left = max(left - wanted, 0);
            for (const Entry& entry : entries_) {
                Vec3& granted = part_of(parts_, entry.id).granted;
                if (entry.priority == level.priority) granted = granted + entry.asked * factor;
            }
        }
    }

private:
    struct Entry {
        ComponentId id;
        int priority;
        Vec3 asked;
    };

    std::vector<Level> levels() const {
        std::vector<Level> levels;
        steerer_.for_each_level([&](const Level& level) { levels.push_back(level); });
        return levels;
    }

    const Steerer& steerer_;
    Parts& parts_;
    std::vector<Level> before_;
    std::vector<Entry> entries_;
    int overrulings_ = 0;
};

Parts steer_watched(Simulation& copy, std::uint32_t slot) {
    Parts parts;
    Chunk chunk(copy);
    chunk.begin(slot, 1);
    const Steerer steerer(chunk, 0);
    Ledger ledger(steerer, parts);
    for_each_behavior(copy.entities, slot, [&](ComponentId id) {
        const auto hear = [&](const CastRequest& request, const std::optional<CastHit>& hit) {
            part_of(parts, id).casts.push_back({request, hit});
        };
        copy.on_cast = hear;
        spec_of(id).steer(chunk);
        copy.on_cast = nullptr;
        ledger.enter(id);
    });
    ledger.share_out();
    chunk.drive();
    return parts;
}

/// The entities whose steering bears on this one's: itself, and in a crowd the members that it may watch.
std::vector<std::uint32_t> company_of(const Simulation& copy, std::uint32_t slot) {
    constexpr float margin = 1.1F;
    const Storage& entities = copy.entities;
    const CrowdAvoidance* member = crowd_membership(entities, slot);
    if (member == nullptr) return {slot};

    const float range = crowd::watched_range(radius_of(copy, slot), entities.find<Agent>(slot)->max_speed,
                                             member->neighbor_distance, copy.dt());
    std::vector<std::uint32_t> company;
    for (const std::uint32_t other : entities.with<CrowdAvoidance>()) {
        const float gap =
            length(in_space(entities.positions[other] - entities.positions[slot], copy.space()));
        if (gap <= margin * (range + radius_of(copy, other))) company.push_back(other);
    }
    return company;
}

/// All others lose their flocking rules, which spares the kernel their sums. They are still neighbours.
void flock_only(Simulation& copy, std::span<const std::uint32_t> sorted_slots) {
    for (const ComponentId rule : {id_of<Separation>, id_of<Alignment>, id_of<Cohesion>}) {
        Pool& pool = copy.entities.pool(rule);
        for (const std::uint32_t slot : pool.slots()) {
            if (!std::ranges::binary_search(sorted_slots, slot)) pool.erase(slot);
        }
    }
    flock(copy);
}

/// Gives the crowd's change to the entity's acceleration. Members that are not steered stay out of it.
Vec3 crowd_correction(Simulation& copy, std::uint32_t slot, std::span<const std::uint32_t> company) {
    const Vec3 blended = copy.drives.accelerations[slot];
    Chunk chunk(copy);
    for (const std::uint32_t other : company) {
        if (other == slot) continue;
        chunk.begin(other, 1);
        for_each_behavior(copy.entities, other, [&](ComponentId id) { spec_of(id).steer(chunk); });
        chunk.drive();
    }
    avoid_crowd(copy);
    return copy.drives.accelerations[slot] - blended;
}

}  // namespace

Simulation& begin_dry_run(Simulation& world) {
    if (!world.dry_run) world.dry_run = std::make_unique<Simulation>();
    Simulation& copy = *world.dry_run;
    static_cast<State&>(copy) = world;
    copy.machine = world.machine;
    copy.host_cast = world.host_cast;
    copy.invalidate_indexes();

    begin_tick(copy);
    apply_commands(copy);
    begin_steering(copy);
    return copy;
}

Parts try_steering(Simulation& copy, std::uint32_t slot) {
    if (!copy.entities.has<Agent>(slot)) return {};
    const std::vector<std::uint32_t> company = company_of(copy, slot);
    flock_only(copy, company);
    Parts parts = steer_watched(copy, slot);
    if (crowd_membership(copy.entities, slot) != nullptr) {
        const Vec3 correction = crowd_correction(copy, slot, company);
        part_of(parts, id_of<CrowdAvoidance>) = {.asked = correction, .granted = correction};
    }
    return parts;
}

}  // namespace veer::detail
