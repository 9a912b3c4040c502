#include "world/commands/command_queue.hpp"

namespace veer::detail {

const QueuedCommand* CommandQueue::at(std::uint64_t offset) const {
    return offset < bytes_.size() ? &as<QueuedCommand>(bytes_.data() + offset) : nullptr;
}

std::uint64_t CommandQueue::offset_of(const QueuedCommand& command) const {
    return static_cast<std::uint64_t>(reinterpret_cast<const std::byte*>(&command) - bytes_.data());
}

const QueuedCommand* CommandQueue::after(const QueuedCommand& command) const {
    return at(offset_of(command) + command.size);
}

void CommandQueue::insert(std::span<const std::byte> command) {
    const std::uint64_t tick = as<QueuedCommand>(command.data()).tick;
    std::uint64_t offset = bytes_.size();
    if (tick < ledger_.last_tick) {
        offset = ledger_.begin;
        while (at(offset)->tick <= tick) {
            offset += at(offset)->size;
        }
    }
    bytes_.insert(bytes_.begin() + static_cast<std::ptrdiff_t>(offset), command.begin(), command.end());
    if (tick > ledger_.last_tick) ledger_.last_tick = tick;
}

void CommandQueue::drop_through(std::uint64_t tick) {
    while (first() != nullptr && first()->tick <= tick) {
        ledger_.begin += first()->size;
    }
    if (ledger_.begin * 2 < bytes_.size()) return;
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(ledger_.begin));
    ledger_.begin = 0;
    if (bytes_.empty()) ledger_.last_tick = 0;
}

}  // namespace veer::detail
