#include "soak/meddler.hpp"

#include "veer/components.hpp"
#include "world/catalog.hpp"

namespace veer::test {
namespace {

constexpr std::size_t most_subjects = 60;
constexpr std::size_t guests = 4;

std::string guest_id(std::size_t number) {
    return "Guest#" + std::to_string(number);
}

}  // namespace

Meddler::Meddler(World& world) : world_(world) {
    std::size_t subjects = 0;
    for (const Entity entity : world.view<>()) {
        if (++subjects > most_subjects) break;
        for (const detail::ComponentId id : detail::standard_catalog()->ids()) {
            const std::string_view component = detail::standard_catalog()->spec(id).record.name;
            const Result<Value> record = world.get(entity, component);
            if (!record) continue;
            for (const Value::Member& member : *record->members()) {
                originals_.push_back({world.id(entity), component, member.key, member.value});
            }
        }
    }
}

/// Varying the scene's own value, and not the latest, keeps a long run from drifting to a standstill.
Value Meddler::varied(const Value& value) {
    if (value.boolean() != nullptr) return below(4) == 0 ? !*value.boolean() : *value.boolean();
    if (value.number() != nullptr) {
        static constexpr double factors[] = {1, 1, 1, 1, 0, -1, 0.5, 2, 3, 1e-6};
        return *value.number() * factors[below(std::size(factors))];
    }
    Value copy = value;
    if (copy.items() != nullptr) {
        for (Value& item : *copy.items()) {
            item = varied(item);
        }
    }
    return copy;
}

void Meddler::send(const Command& command) {
    if (world_.schedule(world_.tick() + 1 + below(3), command)) ++accepted_;
}

/// A guest is a copy of one of the scene's entities.
void Meddler::replace_guest() {
    const std::string id = guest_id(below(guests));
    if (world_.find(id)) return send(Command::despawn(id));
    if (const std::optional<Entity> original = world_.find(originals_[below(originals_.size())].id)) {
        if (world_.spawn(*original, id)) ++accepted_;
    }
}

void Meddler::meddle() {
    const std::size_t choice = below(40);
    const Original& original = originals_[below(originals_.size())];
    if (choice < 3)
        send(Command::set(original.id, original.component, original.field, varied(original.value)));
    if (choice == 3) send(Command::fire(original.id));
    if (choice == 4) replace_guest();
}

}  // namespace veer::test
