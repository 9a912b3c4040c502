#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "veer/api.h"
#include "veer/vec.hpp"

namespace veer {

/// A handle to an entity or a prefab of one world. It goes stale when the entity is destroyed, and is
/// never mistaken for a later entity in the same slot. The default handle refers to nothing.
struct Entity {
    std::uint32_t index = 0;  ///< The slot, which also indexes World::positions() and its like.
    std::uint32_t generation = 0;

    friend bool operator==(Entity, Entity) = default;
};

/// An id or a tag, reduced to 12 bytes that are the same in every world and on every platform.
/// World::text() gives the text back. A trailing number, as in "Fish#12", is kept apart from the stem.
struct Name {
    /// The empty name.
    Name() = default;
    /// The name of `text`, which is not kept.
    VEER_API Name(std::string_view text) noexcept;
    /// The name of `text`; null gives the empty name.
    Name(const char* text) noexcept : Name(text == nullptr ? std::string_view() : std::string_view(text)) {}
    /// The name of `text`.
    Name(const std::string& text) noexcept : Name(std::string_view(text)) {}

    /// Whether it is the empty name.
    bool empty() const noexcept { return *this == Name(); }
    friend bool operator==(const Name&, const Name&) = default;

    std::uint32_t stem_low = 0;  ///< With `stem_high`, a hash of the stem.
    std::uint32_t stem_high = 0;
    std::uint32_t suffix = 0;  ///< The trailing number plus one; 0 without a number.
};

/// Refers to an entity by handle, or by id. An id means whichever entity bears it at the moment, so it
/// may name one that is spawned later. A reference that leads nowhere is no error: it exerts no force.
class VEER_API EntityRef {
public:
    /// Refers to nothing.
    EntityRef() = default;
    /// Refers by handle.
    EntityRef(Entity entity) noexcept;
    /// Refers by id.
    EntityRef(Name id) noexcept : bits_(id) {}
    /// Refers by id; null or empty text refers to nothing.
    EntityRef(const char* id) noexcept : bits_(id) {}
    /// Refers by id; empty text refers to nothing.
    EntityRef(const std::string& id) noexcept : bits_(id) {}

    /// Whether it has neither a handle nor an id.
    bool empty() const noexcept { return bits_.empty(); }
    /// Whether it refers by handle.
    bool is_handle() const noexcept { return bits_.suffix == handle_mark; }

    /// The handle, or the default handle if this refers by id.
    Entity handle() const noexcept {
        return is_handle() ? Entity{bits_.stem_low, bits_.stem_high} : Entity{};
    }

    /// The id, or the empty name if this refers by handle.
    Name id() const noexcept { return is_handle() ? Name() : bits_; }

    friend bool operator==(const EntityRef&, const EntityRef&) = default;

private:
    static constexpr std::uint32_t handle_mark = 0xFFFFFFFF;

    Name bits_;
};

/// What a behavior steers by: an entity, a fixed point, or nothing.
class Target {
public:
    /// No target.
    Target() = default;
    /// An entity, by handle or by id.
    Target(EntityRef entity) noexcept : entity_(entity) {}
    /// An entity, by handle.
    Target(Entity entity) noexcept : entity_(entity) {}
    /// An entity, by id.
    Target(const char* id) noexcept : entity_(id) {}
    /// An entity, by id.
    Target(const std::string& id) noexcept : entity_(id) {}
    /// A fixed point.
    Target(Vec3 point) noexcept : point_(point), is_point_(1) {}
    /// A fixed point, by its coordinates.
    Target(float x, float y, float z) noexcept : Target(Vec3{x, y, z}) {}

    /// Whether it is a fixed point.
    bool is_point() const noexcept { return is_point_ != 0; }
    /// The fixed point; zero if it is none.
    Vec3 point() const noexcept { return point_; }
    /// The entity; empty if it is none.
    EntityRef entity() const noexcept { return entity_; }

    friend bool operator==(const Target&, const Target&) = default;

private:
    EntityRef entity_;
    Vec3 point_;
    std::uint32_t is_point_ = 0;  // A whole word, so that the class has no padding.
};

/// An entity as an event reports it. The id can still be read when the entity is gone.
struct Identity {
    Entity handle;
    Name id;  ///< Empty when there is no such entity.

    friend bool operator==(const Identity&, const Identity&) = default;
};

}  // namespace veer
