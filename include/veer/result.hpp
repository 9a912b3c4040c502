#pragma once

#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "veer/api.h"

namespace veer {

enum class ErrorCode : std::int32_t {
    invalid_argument = 1,  ///< An input is not finite, lies outside its range or has the wrong form.
    out_of_range,          ///< The inputs are valid, but the true result cannot be represented.
    not_found,             ///< A handle is stale, or a name is unknown.
    already_exists,        ///< An id is taken.
    limit_exceeded,        ///< A stated limit was passed, or a buffer is too small.
    out_of_memory,
    corrupt_data,     ///< Stored or received bytes are truncated or altered.
    unsupported,      ///< A newer format, or an instruction set that this machine lacks.
    callback_failed,  ///< A game's system, behavior or command threw.
};

/// Why a call failed. Holds its own text, so making one allocates nothing.
class VEER_API Error {
public:
    /// `place` names the argument or field ("agent.position"), `cause` what is wrong ("must be finite").
    Error(ErrorCode code, std::string_view place, std::string_view cause) noexcept;

    /// The same, with the place and the cause each joined from pieces. Overlong text ends in "...".
    Error(ErrorCode code, std::initializer_list<std::string_view> place,
          std::initializer_list<std::string_view> cause) noexcept;

    /// The kind of failure.
    ErrorCode code() const noexcept { return code_; }
    /// The argument or field that is wrong.
    std::string_view place() const noexcept;
    /// What is wrong with it.
    std::string_view cause() const noexcept;

    /// "place: cause", ending in a zero byte.
    const char* message() const noexcept { return text_; }

private:
    ErrorCode code_;
    std::uint16_t place_length_ = 0;
    char text_[250];
};

/// A value or the reason why there is none, in the manner of std::expected.
/// Reading the side that is absent aborts the program.
template <class T>
class [[nodiscard]] Result {
public:
    /// A success that holds `value`.
    template <class U = T>
        requires(std::is_constructible_v<T, U> && !std::is_same_v<std::remove_cvref_t<U>, Result> &&
                 !std::is_same_v<std::remove_cvref_t<U>, Error>)
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): constrained above
    Result(U&& value) noexcept(std::is_nothrow_constructible_v<T, U>)
        : state_(std::in_place_index<0>, std::forward<U>(value)) {}
    /// A failure.
    Result(const Error& error) noexcept : state_(std::in_place_index<1>, error) {}

    /// Whether the call succeeded.
    bool has_value() const noexcept { return state_.index() == 0; }
    explicit operator bool() const noexcept { return has_value(); }

    T& operator*() & noexcept { return *present(std::get_if<0>(&state_)); }
    const T& operator*() const& noexcept { return *present(std::get_if<0>(&state_)); }
    T operator*() && noexcept { return std::move(**this); }
    T* operator->() noexcept { return &**this; }
    const T* operator->() const noexcept { return &**this; }
    /// The value, or `fallback` after a failure.
    T value_or(T fallback) const noexcept(std::is_nothrow_copy_constructible_v<T>) {
        if (has_value()) return **this;
        return fallback;
    }

    /// Why the call failed. Aborts the program if it did not.
    const Error& error() const noexcept { return *present(std::get_if<1>(&state_)); }

private:
    template <class Side>
    static Side* present(Side* side) noexcept {
        if (side == nullptr) std::abort();
        return side;
    }

    std::variant<T, Error> state_;
};

/// Success, or the reason for failure. `return {};` is success.
template <>
class [[nodiscard]] Result<void> {
public:
    /// A success.
    Result() noexcept : state_(std::monostate{}) {}
    /// A failure.
    Result(const Error& error) noexcept : state_(error) {}

    /// Whether the call succeeded.
    bool has_value() const noexcept { return state_.has_value(); }
    explicit operator bool() const noexcept { return has_value(); }
    /// Why the call failed. Aborts the program if it did not.
    const Error& error() const noexcept { return state_.error(); }

private:
    Result<std::monostate> state_;
};

#pragma push_macro("Status")  // Xlib defines it.
#undef Status
using Status = Result<void>;
#pragma pop_macro("Status")

}  // namespace veer
