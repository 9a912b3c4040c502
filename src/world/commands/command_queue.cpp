#include "world/commands/command_queue.hpp"

#include <algorithm>
#include <cstring>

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
    if (tick < ledger_->last_tick) {
        offset = ledger_->begin;
        while (at(offset)->tick <= tick) {
            offset += at(offset)->size;
        }
    }
    const auto first = static_cast<std::size_t>(offset);
    bytes_.resize(bytes_.size() + command.size());
    const std::span<std::byte> rest = bytes_.edit(first, bytes_.size() - first);
    std::memmove(rest.data() + command.size(), rest.data(), rest.size() - command.size());
    std::memcpy(rest.data(), command.data(), command.size());
    if (tick > ledger_->last_tick) ledger_.edit().last_tick = tick;
}

void CommandQueue::drop_through(std::uint64_t tick) {
    Ledger& ledger = ledger_.edit();
    while (first() != nullptr && first()->tick <= tick) {
        ledger.begin += first()->size;
    }
    if (ledger.begin * 2 < bytes_.size()) return;
    const std::size_t left = bytes_in_use();
    std::copy(bytes_.end() - left, bytes_.end(), bytes_.edit(0, left).begin());
    bytes_.resize(left);
    ledger.begin = 0;
    if (left == 0) ledger.last_tick = 0;
}

}  // namespace veer::detail
