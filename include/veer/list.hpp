#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace veer {
namespace detail {

/// Where a list's items are: on the heap, or, inside a world, at an offset from the list itself,
/// which stays true when a snapshot copies both.
struct ListLayout {
    static constexpr std::uint32_t borrowed = 1;  // As the offset: the list does not own `heap`.

    void* heap = nullptr;
    std::uint32_t size = 0;
    std::uint32_t offset = 0;
};

}  // namespace detail

/// The items of a component's list field. It owns them and copies like a std::vector.
template <class T>
class List {
    static_assert(std::is_trivially_copyable_v<T>, "lists do not nest");

public:
    /// An empty list.
    List() = default;
    /// Copies the items.
    List(std::span<const T> items) {
        if (items.empty()) return;
        T* copy = std::allocator<T>().allocate(items.size());
        std::uninitialized_copy(items.begin(), items.end(), copy);
        layout_ = {.heap = copy, .size = static_cast<std::uint32_t>(items.size())};
    }
    /// Copies the items.
    List(std::initializer_list<T> items) : List(std::span<const T>(items.begin(), items.size())) {}
    /// Copies the items.
    List(const std::vector<T>& items) : List(std::span<const T>(items)) {}
    /// A list of letters also takes text.
    template <class Text>
        requires(std::is_same_v<T, char> && std::is_convertible_v<const Text&, std::string_view>)
    List(const Text& text) : List(std::span<const T>(std::string_view(text))) {}
    List(const List& other) : List(std::span<const T>(other.data(), other.size())) {}
    List(List&& other) noexcept : layout_(std::exchange(other.layout_, {})) {}
    List& operator=(List other) noexcept {
        std::swap(layout_, other.layout_);
        return *this;
    }
    ~List() {
        const bool owns = layout_.heap != nullptr && layout_.offset != detail::ListLayout::borrowed;
        if (owns) std::allocator<T>().deallocate(data(), size());
    }

    /// The items, side by side; null if there are none.
    const T* data() const noexcept {
        if (layout_.heap != nullptr) return static_cast<const T*>(layout_.heap);
        if (empty()) return nullptr;
        return std::launder(
            reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(this) + layout_.offset));
    }
    /// The items, to write.
    T* data() noexcept { return const_cast<T*>(std::as_const(*this).data()); }
    /// The number of items.
    std::size_t size() const noexcept { return layout_.size; }
    /// Whether there are no items.
    bool empty() const noexcept { return layout_.size == 0; }

    /// The first item.
    const T* begin() const noexcept { return data(); }
    /// One past the last item.
    const T* end() const noexcept { return data() + size(); }
    /// The first item, to write.
    T* begin() noexcept { return data(); }
    /// One past the last item.
    T* end() noexcept { return data() + size(); }
    const T& operator[](std::size_t index) const noexcept { return data()[index]; }
    T& operator[](std::size_t index) noexcept { return data()[index]; }

private:
    detail::ListLayout layout_;
};

}  // namespace veer
