#include "math/journal.hpp"

#include <cstring>
#include <utility>

namespace veer::detail {

void Journal::commit() noexcept {
    for (; changed_ != nullptr; changed_ = changed_->next_) {
        changed_->is_listed_ = false;
    }
    is_open_ = false;
}

void Journal::take_back() noexcept {
    for (JournalPart* part = changed_; part != nullptr; part = part->next_) {
        part->put_back();
    }
    commit();
}

void JournalPart::enlist() noexcept {
    next_ = std::exchange(journal_->changed_, this);
    is_listed_ = true;
}

void KeptPages::begin(std::size_t size) {
    if (size > room_ * page) {
        const std::size_t room = std::max((size + page - 1) / page, 2 * room_);
        auto marks = std::make_unique<std::atomic<std::uint8_t>[]>(room);
        copy_.reset(new std::byte[room * page]);
        marks_ = std::move(marks);
        room_ = room;
    }
    size_ = size;
    // A new mark saves clearing the old ones, until they come round.
    kept_ = static_cast<std::uint8_t>(kept_ + 2);
    if (kept_ != 0) return;
    kept_ = 2;
    for (std::size_t index = 0; index < room_; ++index) {
        marks_[index].store(0, std::memory_order_relaxed);
    }
}

void KeptPages::copy_pages(const void* array, std::size_t first, std::size_t end) noexcept {
    const auto copying = static_cast<std::uint8_t>(kept_ - 1);
    const auto claim = [&](std::atomic<std::uint8_t>& mark) {
        std::uint8_t seen = mark.load(std::memory_order_relaxed);
        return seen < copying && mark.compare_exchange_strong(seen, copying);
    };
    while (first < end) {
        std::size_t claimed = first;
        while (claimed < end && claim(marks_[claimed])) {
            ++claimed;
        }
        if (claimed == first) {
            // If another thread is copying it, this waits.
            if (marks_[first].load(std::memory_order_acquire) == kept_) ++first;
            continue;
        }
        std::memcpy(&copy_[first * page], static_cast<const std::byte*>(array) + first * page,
                    std::min(claimed * page, size_) - first * page);
        for (; first < claimed; ++first) {
            marks_[first].store(kept_, std::memory_order_release);
        }
    }
}

void KeptPages::put_back(void* array) noexcept {
    for (std::size_t at = 0; at < size_; at += page) {
        if (marks_[at / page] == kept_)
            std::memcpy(static_cast<std::byte*>(array) + at, &copy_[at], std::min(page, size_ - at));
    }
    marks_.reset();
    copy_.reset();
    room_ = 0;
}

}  // namespace veer::detail
