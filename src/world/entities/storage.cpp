#include "world/entities/storage.hpp"

#include "math/memory.hpp"
#include "reflect/name_table.hpp"

namespace veer::detail {

Storage::Storage(const Catalog& catalog) : catalog_(&catalog), pools_(catalog.id_count()) {
    for (const ComponentId id : catalog.ids()) {
        if (catalog.spec(id).is_column()) pool(id) = Pool(column_stride(catalog.spec(id).record.size));
    }
}

void Storage::prepare() {
    if (!ledger_.is_untouched()) return;
    for_each_column(*this, [](auto& column) { column.prepare(); });
    index_.prepare();
    for (Pool& each : pools_) {
        if (!each.empty()) each.prepare();  // Any other is prepared when it gets a row.
    }
    ledger_.edit();
}

void Storage::prepare_motion() {
    for (auto* column : {&positions, &rotations, &velocities, &forwards, &remainders}) {
        column->prepare();
    }
}

void Storage::pin(bool may_grow) {
    const std::uint32_t room = may_grow ? std::max(least_room_while_pinned, slot_count()) : 0;
    for_each_column(*this, [&](auto& column) { make_room(column, column.size() + room); });
    pin_ = {.is_set = true, .room = room};
}

void Storage::unpin() {
    for (std::uint32_t slot = pin_.first_freed; slot <= pin_.last_freed && slot < slot_count(); ++slot) {
        if (!is_alive(slot)) keys_.edit(slot) = 0;
    }
    if (pin_.first_freed < ledger_->search_from) ledger_.edit().search_from = pin_.first_freed;
    pin_ = {};
}

std::uint32_t Storage::create(Name id) {
    std::uint32_t slot = ledger_->search_from;
    while (slot < slot_count() && (is_alive(slot) || keys_[slot] != 0)) {
        ++slot;
    }
    revive(slot, slot < slot_count() ? generations_[slot] + 1 : 1, id);
    ledger_.edit().search_from = slot + 1;
    if (pin_.is_set) --pin_.room;
    return slot;
}

void Storage::take_back(std::uint32_t slot, std::uint32_t earlier_slot_count) {
    destroy(slot);
    generations_.edit(slot) -= 2;
    keys_.edit(slot) = 0;
    ledger_.edit().search_from = std::min(ledger_->search_from, slot);
    for_each_column(*this, [&](auto& column) { column.resize(earlier_slot_count); });
}

void Storage::revive(std::uint32_t slot, std::uint32_t generation, Name id) {
    prepare();
    index_.make_room(ledger_->alive + 1, keys_);
    if (slot >= slot_count()) {
        for_each_column(*this, [&](auto& column) { make_room(column, slot + 1); });
        for_each_column(*this, [&](auto& column) { column.resize(slot + 1); });
    }
    generations_.edit(slot) = generation;
    if (!is_alive(slot)) return;

    ids_.edit(slot) = id;
    keys_.edit(slot) = key_of(id);
    forwards.edit(slot) = {1, 0, 0};
    positions.edit(slot) = velocities.edit(slot) = {};  // A game's loop may have run over the free slots too.
    index_.insert(slot, keys_);
    ++ledger_.edit().alive;
}

void Storage::destroy(std::uint32_t slot) {
    prepare();
    for (Pool& each : pools_) {
        if (each.row(slot) != 0) each.erase(slot);
    }
    index_.erase(slot, keys_);
    vacate(slot, 1);
}

void Storage::destroy(std::span<const std::uint64_t> slots) {
    prepare();
    for (Pool& each : pools_) {
        each.erase(slots);
    }
    std::uint32_t count = 0;
    for (const std::uint64_t bits : slots) {
        count += static_cast<std::uint32_t>(std::popcount(bits));
    }
    // Taking one out of the index costs about as much as putting four in.
    const bool indexes_anew = count > slot_count() / 64 + (size() - count) / 4;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        for (const std::uint32_t slot : SetBits(indexes_anew ? 0 : slots[index], index)) {
            index_.erase(slot, keys_);
        }
        for (std::uint64_t bits = slots[index]; bits != 0;) {
            const int skipped = std::countr_zero(bits);
            vacate(static_cast<std::uint32_t>(index * 64) + static_cast<std::uint32_t>(skipped),
                   static_cast<std::uint32_t>(std::countr_one(bits >> skipped)));
            bits &= bits + (std::uint64_t{1} << skipped);
        }
    }
    if (!indexes_anew) return;
    index_.clear();
    for (std::uint32_t slot = 0, left = size(); left > 0; ++slot) {
        if (!is_alive(slot)) continue;
        index_.insert(slot, keys_);
        --left;
    }
}

void Storage::vacate(std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t slot = first; slot < first + count; ++slot) {
        ++generations_.edit(slot);
        ids_.edit(slot) = {};
        keys_.edit(slot) = pin_.is_set ? 1 : 0;
        positions.edit(slot) = rotations.edit(slot) = velocities.edit(slot) = {};
        forwards.edit(slot) = remainders.edit(slot) = {};
    }
    ledger_.edit().alive -= count;
    if (!pin_.is_set) {
        ledger_.edit().search_from = std::min(ledger_->search_from, first);
        return;
    }
    pin_.first_freed = std::min(pin_.first_freed, first);
    pin_.last_freed = std::max(pin_.last_freed, first + count - 1);
}

std::uint32_t Storage::slot_of(Name id) const {
    return id.empty() ? no_slot : index_.find(key_of(id), keys_);
}

}  // namespace veer::detail
