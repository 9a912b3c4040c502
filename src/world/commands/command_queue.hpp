#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "math/journal.hpp"
#include "reflect/field.hpp"

namespace veer::detail {

enum class ComponentId : std::uint16_t;

/// A checked command as the queue holds it. Its packed arguments follow it in memory, and after those,
/// for `set`, a packed component that holds the new value. A `set` of several members of a record has a
/// part of this form for each, one after the other.
struct QueuedCommand {
    std::uint64_t tick = 0;
    std::uint32_t size = 0;  ///< In bytes, with all that follows, later parts too.
    std::uint32_t part_size = 0;
    std::uint32_t patch_offset = 0;  ///< In bytes from this struct.
    std::uint16_t kind = 0;          ///< An index into Catalog::commands().
    ComponentId component{};
    std::uint16_t unused = 0;
    std::uint8_t is_planar = 0;  ///< Its vector gave only the plane's two axes.
    std::uint8_t depth = 0;
    std::array<std::uint8_t, 4> path{};  ///< The field's index in each of `depth` nested records.

    /// Null after the last.
    const QueuedCommand* next_part() const {
        return part_size == size ? nullptr
                                 : &as<QueuedCommand>(reinterpret_cast<const std::byte*>(this) + part_size);
    }

    const void* arguments() const { return this + 1; }
    const void* patch() const { return reinterpret_cast<const std::byte*>(this) + patch_offset; }
};

/// The commands still to come, by tick and then in the order given.
class CommandQueue {
public:
    /// `command` is a QueuedCommand with all that follows it.
    void insert(std::span<const std::byte> command);

    /// Null when there is none. Valid until the queue is changed.
    const QueuedCommand* first() const { return at(ledger_->begin); }
    const QueuedCommand* after(const QueuedCommand& command) const;

    std::size_t bytes_in_use() const { return bytes_.size() - static_cast<std::size_t>(ledger_->begin); }
    /// Where a command stands. That holds until drop_through(), if only later ones are inserted.
    std::uint64_t offset_of(const QueuedCommand& command) const;
    const QueuedCommand* at(std::uint64_t offset) const;

    /// Forgets the commands of `tick` and of earlier ones.
    void drop_through(std::uint64_t tick);

    template <class Visitor, class Self>
    static void visit(Visitor& visitor, Self& self) {
        visitor(self.ledger_);
        visitor(self.bytes_);
    }

private:
    struct Ledger {
        std::uint64_t begin = 0;  // The bytes before this are spent.
        std::uint64_t last_tick = 0;
    };

    Journaled<Ledger> ledger_;
    JournaledArray<std::byte> bytes_;
};

}  // namespace veer::detail
