#pragma once

// Running out of memory. The core throws nothing itself, but the standard containers throw std::bad_alloc,
// which ends here. In a build without exceptions they end the program instead.

#include <algorithm>
#include <cstddef>
#include <new>
#include <string_view>
#include <utility>

#include "veer/result.hpp"

namespace veer::detail {

inline Error out_of_memory(std::string_view place) noexcept {
    return {ErrorCode::out_of_memory, place, "out of memory"};
}

/// The Result of `work()`, or an error at `place` if an allocation in it fails.
template <class Work>  // NOLINTNEXTLINE(bugprone-exception-escape): no variant here is ever valueless
auto allocating([[maybe_unused]] std::string_view place, const Work& work) noexcept -> decltype(work()) {
#if defined(__cpp_exceptions)
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return out_of_memory(place);
    }
#else
    return work();
#endif
}

/// Takes back a change of several parts, unless keep() says that all of them are done.
template <class Action>
class Undo {
public:
    explicit Undo(Action action) : action_(std::move(action)) {}
    Undo(const Undo&) = delete;
    Undo& operator=(const Undo&) = delete;
    ~Undo() {
        if (!is_kept_) action_();
    }

    void keep() { is_kept_ = true; }

private:
    Action action_;
    bool is_kept_ = false;
};

/// After this, growing the std::vector to `size` cannot fail. Unlike reserve(), it grows geometrically.
template <class Items>
void make_room(Items& items, std::size_t size) {
    if (size > items.capacity()) items.reserve(std::max(size, items.capacity() * 2));
}

}  // namespace veer::detail
