#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "veer/api.h"
#include "veer/value.hpp"
#include "veer/vec.hpp"

namespace veer {

/// A change to a world that takes effect before a step: see World::send() and World::schedule().
/// Commands name entities by id, so they can be recorded, or sent to another peer.
class VEER_API Command {
public:
    /// From a record as a scene's timeline writes it, without its tick:
    /// {"command": "despawn", "entityId": "Shark"}. The world checks it when it is sent.
    explicit Command(Value record) noexcept : record_(std::move(record)) {}

    /// Any command, Veer's or the game's, by its name and fields: ("order", {{"entityId", "Tank"}}).
    static Command make(std::string_view name, Value::Members fields = {});

    /// Destroys the entity.
    static Command despawn(std::string_view entity_id);

    /// Copies a prefab. Without a position the copy stands where the prefab does.
    static Command spawn(std::string_view entity_id, std::string_view prefab,
                         std::optional<Vec3> position = {});

    /// Edits one field, named as in a scene: ("Wolf", "Agent", "maxSpeed", 7).
    static Command set(std::string_view entity_id, std::string_view component, std::string_view field,
                       Value value);

    /// As set(), for the prefab called `group` and every entity `group#N`. All of them change, or none.
    static Command set_all(std::string_view group, std::string_view component, std::string_view field,
                           Value value);

    /// Adds a component with what it needs, and sets the fields given. One that is there keeps its others.
    static Command add_component(std::string_view entity_id, std::string_view component,
                                 Value::Members fields = {});
    /// Removes a component, named as in a scene.
    static Command remove_component(std::string_view entity_id, std::string_view component);

    /// Gives the entity a tag.
    static Command add_tag(std::string_view entity_id, std::string_view tag);
    /// Takes a tag from the entity.
    static Command remove_tag(std::string_view entity_id, std::string_view tag);

    /// Replaces a block of a TileMap. `column` and `row` count from the origin to the block's lowest corner.
    static Command set_tiles(std::string_view entity_id, int column, int row, std::string_view map);

    /// Knocks the entity back, as World::impulse() does.
    static Command impulse(std::string_view entity_id, Vec3 velocity);

    /// The command `aiGoalSeek.enabled.set`.
    static Command enable_goal_seek(std::string_view entity_id, bool enabled);

    /// Fires the entity's Weapon once, in `direction` or else the weapon's own.
    static Command fire(std::string_view entity_id, std::optional<Vec3> direction = {});

    /// The command as a scene's timeline writes it, without its tick.
    const Value& record() const noexcept { return record_; }

    friend bool operator==(const Command&, const Command&) = default;

private:
    Value record_;
};

}  // namespace veer
