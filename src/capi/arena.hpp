#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace veer::capi {

/// Memory for plain data that is all given up at once.
class Arena {
public:
    Arena() = default;
    /// Uses `first`, which is aligned for any type, before it allocates.
    explicit Arena(std::span<std::byte> first) noexcept : room_(first) {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// `count` items with their defaults.
    template <class T>
    std::span<T> make(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        if (count == 0) return {};
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers
        T* items = static_cast<T*>(allocate(count * sizeof(T)));
        std::uninitialized_value_construct_n(items, count);
        return {items, count};
    }

    /// A copy that ends in a zero byte.
    const char* copy(std::string_view text);

    /// Keeps the largest block, so that a call that is repeated soon allocates nothing.
    void clear() noexcept;

private:
    static constexpr std::size_t alignment = 8;

    void* allocate(std::size_t bytes);

    std::span<std::byte> room_;
    std::vector<std::vector<std::byte>> blocks_;
};

/// Ends what `function` has lent to this thread, and gives the memory for its next loan.
/// The function is known by the address of its name.
Arena& renew_loan(const char* function);

}  // namespace veer::capi
