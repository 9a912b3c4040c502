#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace veer::detail::planner {

/// An array that takes memory a page at a time as it is written, since a search touches little of its grid.
template <class T>
class SparseArray {
public:
    /// Every item is then `T{}`.
    void reset(std::size_t size) {
        starts_.assign(size / page_size + 1, 0);
        items_.assign(page_size, T{});
    }

    const T& operator[](std::size_t index) const {
        return items_[starts_[index / page_size] + index % page_size];
    }

    /// References to other items do not outlast this.
    T& to_write(std::size_t index) {
        std::uint32_t& start = starts_[index / page_size];
        if (start == 0) {
            items_.resize(items_.size() + page_size);
            start = static_cast<std::uint32_t>(items_.size() - page_size);
        }
        return items_[start + index % page_size];
    }

private:
    static constexpr std::size_t page_size = 32;

    std::vector<std::uint32_t> starts_;  ///< Of each page in `items_`. Those that are blank share the first.
    std::vector<T> items_;
};

}  // namespace veer::detail::planner
