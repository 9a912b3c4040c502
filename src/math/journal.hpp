#pragma once

// Taking back a failed step. The state lies in parts that can be written only through edit(), which first
// keeps the pages that it is about to change. So a way back costs what the step changes.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace veer::detail {

class JournalPart;

/// Lists the parts that have changed since open().
class Journal {
public:
    void open() { is_open_ = true; }

    /// Keeps no further change, for when nothing can fail any more.
    void seal() { is_open_ = false; }

    /// Lets the changes stand.
    void commit() noexcept;

    /// Returns every part to what it held at open(), and frees the copies. Allocates nothing.
    void take_back() noexcept;

private:
    friend JournalPart;

    bool is_open_ = false;
    JournalPart* changed_ = nullptr;
};

/// One that has joined no journal keeps nothing. Only a part's contents are ever copied.
class JournalPart {
public:
    JournalPart() = default;
    JournalPart(const JournalPart& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing
    JournalPart& operator=(const JournalPart& /*other*/) noexcept { return *this; }
    virtual ~JournalPart() = default;

    void join(Journal& journal) { journal_ = &journal; }

    /// Whether the next edit is the first that the open journal sees.
    bool is_untouched() const { return is_watched() && !is_listed_; }

protected:
    bool is_watched() const { return journal_ != nullptr && journal_->is_open_; }
    void enlist() noexcept;

private:
    friend Journal;

    virtual void put_back() noexcept = 0;

    Journal* journal_ = nullptr;
    JournalPart* next_ = nullptr;
    bool is_listed_ = false;
};

/// A small struct. Editing it allocates nothing, and is for one thread.
template <class Plain>
class Journaled final : public JournalPart {
public:
    const Plain* operator->() const { return &value_; }

    Plain& edit() {
        if (is_untouched()) {
            before_ = value_;
            enlist();
        }
        return value_;
    }

    /// For snapshots, while the journal is not open.
    Plain& contents() { return value_; }
    const Plain& contents() const { return value_; }

private:
    void put_back() noexcept override { value_ = before_; }

    Plain value_;
    Plain before_;
};

/// Those pages of an array's bytes that have been kept, each where it lies in the array.
class KeptPages {
public:
    KeptPages() = default;
    KeptPages(const KeptPages& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing
    KeptPages& operator=(const KeptPages& /*other*/) noexcept { return *this; }
    ~KeptPages() = default;

    /// Forgets all, and takes room for an array of `size` bytes. Room that is not used is never touched.
    void begin(std::size_t size);
    std::size_t size() const { return size_; }

    /// True only if the bytes from `first` to `end` are kept or new.
    bool has(std::size_t first, std::size_t end) const noexcept {
        const auto is_kept = [this](std::size_t at) {
            return marks_[at / page].load(std::memory_order_acquire) == kept_;
        };
        return first >= size_ ||
               (end - first - 1 < page && end <= size_ && is_kept(first) && is_kept(end - 1));
    }

    /// Keeps those of them that are not, from `array`. From any thread.
    void keep(const void* array, std::size_t first, std::size_t end) noexcept {
        if (first < size_) copy_pages(array, first / page, (std::min(end, size_) + page - 1) / page);
    }

    /// Copies them back, and frees the room.
    void put_back(void* array) noexcept;

private:
    static constexpr std::size_t page = 4096;

    void copy_pages(const void* array, std::size_t first, std::size_t end) noexcept;

    std::size_t size_ = 0;
    std::uint8_t kept_ = 0;  // The mark of a kept page. One less is that of a page that is being copied.
    std::unique_ptr<std::atomic<std::uint8_t>[]> marks_;
    std::unique_ptr<std::byte[]> copy_;
    std::size_t room_ = 0;  // In pages.
};

/// A std::vector that never gives memory back. Any change may allocate, until prepare() or one change has
/// succeeded. From then on edit() cannot fail, and threads may call it side by side for different items.
template <class Item>
class JournaledArray final : public JournalPart {
public:
    static_assert(std::is_trivially_copyable_v<Item>);

    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    const Item* data() const { return items_.data(); }
    const Item* begin() const { return data(); }
    const Item* end() const { return data() + size(); }
    const Item& operator[](std::size_t index) const { return items_[index]; }

    void prepare() {
        if (!is_untouched()) return;
        pages_.begin(size() * sizeof(Item));
        enlist();
    }

    std::span<Item> edit(std::size_t first, std::size_t count) {
        const std::size_t from = first * sizeof(Item);
        const std::size_t to = (first + count) * sizeof(Item);
        if (is_watched() && (is_untouched() || !pages_.has(from, to))) [[unlikely]]
            keep(from, to);
        return {items_.data() + first, count};
    }
    Item& edit(std::size_t index) { return edit(index, 1).front(); }
    std::span<Item> edit_all() { return edit(0, size()); }

    std::size_t capacity() const { return items_.capacity(); }
    void reserve(std::size_t count) { items_.reserve(count); }
    void resize(std::size_t count, const Item& value = {}) {
        prepare();
        if (count < size()) edit(count, size() - count);
        items_.resize(count, value);
    }

    /// For snapshots, while the journal is not open.
    std::vector<Item>& contents() { return items_; }
    const std::vector<Item>& contents() const { return items_; }

private:
    [[gnu::noinline]] void keep(std::size_t from, std::size_t to) {
        prepare();
        pages_.keep(data(), from, to);
    }

    // NOLINTNEXTLINE(bugprone-exception-escape): it has had this size before
    void put_back() noexcept override {
        items_.resize(pages_.size() / sizeof(Item));
        pages_.put_back(items_.data());
    }

    std::vector<Item> items_;
    KeptPages pages_;
};

}  // namespace veer::detail
