// Keeps nodes and their entities in one place. A loop in GDScript would cost more than the step.
#include <algorithm>
#include <cmath>
#include <set>

#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

using Point = std::array<float, 3>;

GDExtensionMethodBindPtr bind(const EngineMethod& method) {
    return api.classdb_get_method_bind(Variant::name(method.class_name).inside(),
                                       Variant::name(method.name).inside(), method.hash);
}

/// The global position and rotation of a Node2D or a Node3D, in the world's coordinates.
class Placing {
public:
    explicit Placing(const View& view)
        : is_flat_(view.dimensions == 2),
          second_(view.second()),
          get_(bind(is_flat_ ? node2d_get_global_position : node3d_get_global_position)),
          set_(bind(is_flat_ ? node2d_set_global_position : node3d_set_global_position)),
          turn_(bind(is_flat_ ? node2d_set_global_rotation : node3d_set_global_rotation)) {}

    /// A Node2D has no say in the third coordinate, which is taken from `entity`.
    Point position(GDExtensionObjectPtr node, Point entity) const {
        Point given{};
        api.object_method_bind_ptrcall(get_, node, nullptr, given.data());
        if (!is_flat_) return given;
        entity[0] = given[0];
        entity[second_] = given[1];
        return entity;
    }

    void move(GDExtensionObjectPtr node, Point to) const {
        if (is_flat_) to[1] = to[second_];
        set(set_, node, to.data());
    }

    /// A Node2D faces along +x, and a Node3D along -z.
    void turn(GDExtensionObjectPtr node, Point forward) const {
        if (is_flat_) {
            const double angle = std::atan2(forward[second_], forward[0]);
            return set(turn_, node, &angle);
        }
        const Point angles{std::atan2(forward[1], std::hypot(forward[0], forward[2])),
                           std::atan2(-forward[0], -forward[2]), 0};
        set(turn_, node, angles.data());
    }

private:
    static void set(GDExtensionMethodBindPtr method, GDExtensionObjectPtr node,
                    GDExtensionConstTypePtr value) {
        api.object_method_bind_ptrcall(method, node, &value, nullptr);
    }

    bool is_flat_;
    std::size_t second_;
    GDExtensionMethodBindPtr get_, set_, turn_;
};

/// A global position comes back rounded by the transforms above its node, which is no move.
bool has_moved(Point from, Point to) {
    const float size = std::max({std::abs(from[0]), std::abs(from[1]), std::abs(from[2])});
    const float rounding = 1e-4F + 2e-6F * size;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!(std::abs(from[axis] - to[axis]) <= rounding)) return true;
    }
    return false;
}

/// Valid until the world next changes.
std::span<const Point> column_of(veer_world world, veer_column column) {
    const float* values = nullptr;
    std::size_t count = 0;
    check(veer_world_column(world, column, &values, &count));
    return {reinterpret_cast<const Point*>(values), count / 3};
}

bool is_alive(veer_world world, veer_entity entity) {
    veer_bool alive = 0;
    check(veer_world_alive(world, entity, &alive));
    return alive != 0;
}

/// Where a node or an entity is to go. These are listed first, since each move may change the world: a node's
/// can run a script.
struct Move {
    std::uint64_t who;
    Point position;
    Point forward = {};
    bool moves = true;
    bool turns = false;
};

std::size_t slot_of(veer_entity entity) {
    return static_cast<std::uint32_t>(entity);
}

/// Where the node is unless a script or the physics has moved it.
Point expected_position(const Attachment& attachment, Point entity) {
    return attachment.moves ? attachment.position : entity;
}

bool names_attached(const Instance& self, const veer_event& event) {
    return std::ranges::any_of(
        std::span(event.payload.items, event.payload.items_count), [&](const veer_value& field) {
            return field.kind == VEER_VALUE_TEXT && self.attached_ids.contains(std::string_view(field.text));
        });
}

}  // namespace

Variant attach_node(Call& call) {
    const veer_entity entity =
        call.argument(0, [&](const Variant& given) { return read_entity(call, given); });
    const char* class_name = call.view.dimensions == 2 ? "Node2D" : "Node3D";
    GDExtensionObjectPtr node = call.argument(1, [&](const Variant& given) {
        GDExtensionObjectPtr object = given.to_object();
        if (object == nullptr || !given.call("is_class", {Variant::text(class_name)}).to_boolean()) {
            throw Refusal{std::string("must be a ") + class_name};
        }
        return object;
    });
    const char* id = nullptr;
    check(veer_world_id(call.world, entity, &id));
    Attachment attachment{entity,
                          api.variant_get_object_instance_id(&call.arguments[1]),
                          id,
                          call.argument(2, &Variant::to_boolean),
                          call.argument(3, &Variant::to_boolean),
                          Placing(call.view).position(node, {})};
    Instance& self = *call.self;
    const std::size_t slot = slot_of(entity);
    self.attachments.resize(std::max(self.attachments.size(), slot + 1));
    // Attaching it again must not hide a move that has yet to be read.
    const std::span<const Point> positions = column_of(call.world, VEER_COLUMN_POSITIONS);
    if (const Attachment& former = self.attachments[slot]; former.entity == entity && slot < positions.size())
        attachment.position = expected_position(former, positions[slot]);
    self.attachments[slot] = attachment;
    self.attached_ids[attachment.id] = entity;
    return Variant::boolean(true);
}

Variant detach_node(Call& call) {
    Instance& self = *call.self;
    const auto found = self.attached_ids.find(call.argument(0, &Variant::to_text));
    if (found == self.attached_ids.end()) return Variant::boolean(false);
    Attachment& attachment = self.attachments[slot_of(found->second)];
    if (attachment.id == found->first) attachment = {};
    self.attached_ids.erase(found);
    return Variant::boolean(true);
}

Variant read_nodes(Call& call) {
    const Placing placing(call.view);
    const std::span<const Point> positions = column_of(call.world, VEER_COLUMN_POSITIONS);
    std::vector<Move> moves;
    for (Attachment& attachment : call.self->attachments) {
        if (attachment.entity == 0 || slot_of(attachment.entity) >= positions.size()) continue;
        GDExtensionObjectPtr node = api.object_get_instance_from_id(attachment.node);
        if (node == nullptr) continue;
        const Point entity = positions[slot_of(attachment.entity)];
        const Point expected = expected_position(attachment, entity);
        const Point now = placing.position(node, expected);
        if (!has_moved(expected, now) || !is_alive(call.world, attachment.entity)) continue;
        attachment.position = now;
        moves.push_back({attachment.entity, placing.position(node, entity)});
    }
    std::string failure;
    for (const Move& move : moves) {
        const veer_vec to{move.position[0], move.position[1], move.position[2]};
        if (veer_world_set_position(call.world, move.who, &to) != VEER_OK) {
            failure =
                "the node of \"" + call.self->attachments[slot_of(move.who)].id + "\": " + veer_last_error();
        }
    }
    if (!failure.empty()) throw Refusal{failure};
    return Variant::boolean(true);
}

Variant write_nodes(Call& call) {
    const std::span<const Point> positions = column_of(call.world, VEER_COLUMN_POSITIONS);
    const std::span<const Point> forwards = column_of(call.world, VEER_COLUMN_FORWARDS);
    std::vector<Move> moves;
    for (Attachment& attachment : call.self->attachments) {
        const std::size_t slot = slot_of(attachment.entity);
        if (attachment.entity == 0 || slot >= positions.size()) continue;
        const bool has_changed = attachment.moves && attachment.position != positions[slot];
        if (!(has_changed || attachment.turns) || !is_alive(call.world, attachment.entity)) continue;
        if (has_changed) attachment.position = positions[slot];
        moves.push_back({attachment.node, positions[slot], forwards[slot], has_changed, attachment.turns});
    }
    const Placing placing(call.view);
    for (const Move& move : moves) {
        if (GDExtensionObjectPtr node = move.moves ? api.object_get_instance_from_id(move.who) : nullptr) {
            placing.move(node, move.position);
        }
        if (GDExtensionObjectPtr node = move.turns ? api.object_get_instance_from_id(move.who) : nullptr) {
            placing.turn(node, move.forward);
        }
    }
    return Variant::boolean(true);
}

Variant events_of_nodes(Call& call) {
    std::set<std::string, std::less<>> names;
    call.argument(0, [&](const Variant& given) {
        if (!given.is_list()) given.refuse("a PackedStringArray");
        for (std::size_t i = 0, count = given.size(); i < count; ++i)
            names.insert(given.at(i).to_text());
    });
    const veer_event* events = nullptr;
    std::size_t count = 0;
    check(veer_world_events(call.world, nullptr, &events, &count));
    std::vector<veer_event> wanted;
    for (const veer_event& event : std::span(events, count)) {
        if (names.contains(std::string_view(event.name)) || names_attached(*call.self, event))
            wanted.push_back(event);
    }
    return list_to_variant(call, type_event, wanted.data(), wanted.size());
}

}  // namespace veer::godot
