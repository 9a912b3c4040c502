#pragma once

// One call from a host: its first error, the objects that it holds, and the checks of pointers.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "capi/arena.hpp"
#include "capi/objects.hpp"
#include "veer/c/base.h"
#include "veer/function_ref.hpp"
#include "veer/result.hpp"

namespace veer::capi {

/// An argument, or a field or item within one. It becomes text only for an error.
struct Path {
    const char* name = nullptr;  ///< Null for an item of an array.
    const Path* parent = nullptr;
    std::size_t index = 0;
};

struct ItemLayout {
    std::size_t size = 0;
    std::size_t alignment = 0;
};

// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers
template <class T>
inline constexpr ItemLayout layout_of{sizeof(T), alignof(T)};
// NOLINTEND(bugprone-sizeof-expression)

// What every call goes through is inlined by force. The C interface is compiled for size, and for a short
// formula the calls among these small functions would cost as much as the formula.

/// Whether it is neither null nor misaligned.
[[gnu::always_inline]] inline bool is_usable(const void* pointer, std::size_t alignment) {
    return pointer != nullptr && (reinterpret_cast<std::uintptr_t>(pointer) & (alignment - 1)) == 0;
}

/// Errors stick: after the first, checks return false and nothing more is read through a pointer.
class Call {
public:
    Call() noexcept;
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    bool ok() const noexcept { return status_ == VEER_OK; }
    veer_status status() const noexcept { return status_; }

    // Each of these returns ok().

    bool fail(const Error& error) noexcept;
    bool fail(const Path& path, std::initializer_list<std::string_view> cause,
              ErrorCode code = ErrorCode::invalid_argument);
    bool require(const Path& path, bool is_given);
    bool check_items(const Path& path, const void* items, std::size_t count, ItemLayout layout);
    bool check_enum(const Path& path, std::int32_t value, std::int32_t last);
    /// Of a struct that can grow, and whose layout in this release is `newest`.
    bool check_size(const Path& path, std::size_t size, ItemLayout newest);
    bool check_length(const Path& path, std::size_t count, std::size_t needed);

    template <class T>
    bool check(const Result<T>& result) noexcept {
        return result ? ok() : fail(result.error());
    }

    template <class T>
    [[gnu::always_inline]] bool check_pointer(const Path& path, const T* items, std::size_t count = 1) {
        if (count == 1 && is_usable(static_cast<const void*>(items), alignof(T))) return ok();
        return check_items(path, static_cast<const void*>(items), count, layout_of<T>);
    }

    /// The object, which is held until the call ends; null after an error. A const T shares it.
    template <class T>
    T* object(const char* name, std::uint64_t id) {
        using Content = std::remove_const_t<T>;
        Object* held = hold({name, object_kind<Content>, id}, std::is_const_v<T> ? Use::read : Use::write);
        return held == nullptr ? nullptr : &static_cast<Boxed<Content>*>(held)->content;
    }

    /// For converted arguments.
    Arena& scratch() noexcept { return scratch_; }

private:
    Object* hold(const ObjectRequest& request, Use use) noexcept;

    veer_status status_ = VEER_OK;
    std::array<std::uint64_t, 4> held_{};
    std::size_t held_count_ = 0;
    alignas(8) std::byte first_scratch_[4096];
    Arena scratch_;
};

/// Every entry point runs its body in this, which sets the floating-point mode and stops exceptions.
veer_status enter(FunctionRef<void(Call&)> body) noexcept;

veer_status refuse(const Error& error) noexcept;

/// How many calls have failed on this thread.
std::uint64_t failure_count() noexcept;

veer_status destroy(const ObjectRequest& request) noexcept;

}  // namespace veer::capi
