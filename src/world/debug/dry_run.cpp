#include "world/debug/dry_run.hpp"

#include <algorithm>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "world/access.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

Part& part_of(Parts& parts, ComponentId id) {
    return parts[static_cast<std::size_t>(id)];
}

/// Finds each behavior's part by comparing the steerer's sums before and after it.
class Ledger {
public:
    Ledger(const Steerer& steerer, Parts& parts) : steerer_(steerer), parts_(parts) {}

    /// After the behavior has run.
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

void steer_watched(Simulation& copy, std::uint32_t slot, Parts& parts) {
    Chunk chunk(copy);
    chunk.begin(slot, 1);
    const Steerer steerer(chunk, 0);
    Ledger ledger(steerer, parts);
    for (const ComponentId id : copy.behaviors) {
        if (copy.entities.pool(id).row(slot) == 0 || copy.spec(id).steer == nullptr) continue;
        const auto hear = [&](const CastRequest& request, const std::optional<CastHit>& hit) {
            part_of(parts, id).casts.push_back({request, hit});
        };
        copy.on_cast = hear;
        chunk.run(id);
        copy.on_cast = nullptr;
        ledger.enter(id);
    }
    ledger.share_out();
    chunk.drive();
}

World& copy_of(World& world) {
    Simulation& original = WorldAccess::of(world);
    if (!original.dry_run) original.dry_run = std::make_unique<World>(WorldAccess::make(original.catalog));
    Simulation& copy = WorldAccess::of(*original.dry_run);
    static_cast<State&>(copy) = original;
    copy.machine = original.machine;
    copy.host_cast = original.host_cast;
    copy.invalidate_indexes();
    return *original.dry_run;
}

}  // namespace

Result<const Simulation*> dry_run(World& world, Entity entity, Parts& parts) {
    World& stand_in = copy_of(world);
    Simulation& copy = WorldAccess::of(stand_in);
    parts.assign(copy.catalog->id_count(), {});

    std::uint32_t slot = no_slot;
    const auto watch = [&] {
        if (copy.entities.has<Agent>(copy.entities.slot_of(entity))) slot = entity.index;
        if (slot != no_slot) steer_watched(copy, slot, parts);
        return slot;
    };
    Vec3 acceleration;
    const auto note_correction = [&](const SystemSpec& system) {
        if (slot == no_slot) return;
        const Vec3 before = std::exchange(acceleration, copy.drives.accelerations[slot]);
        if (system.phase != Phase::avoidance) return;
        part_of(parts, system.component) = {.asked = acceleration - before, .granted = acceleration - before};
    };
    copy.steer_watched = watch;
    const Status ran = run_tick(stand_in, Phase::avoidance, note_correction);
    copy.steer_watched = nullptr;
    VEER_TRY(ran);
    return &copy;
}

}  // namespace veer::detail
