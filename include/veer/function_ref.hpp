#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace veer {

template <class Signature>
class FunctionRef;

/// Refers to a host's function, lambda or other callable without owning it or allocating.
/// Meant for parameters: the callable must outlive the reference, and must not throw.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
public:
    /// An empty reference.
    FunctionRef() noexcept = default;
    /// An empty reference.
    FunctionRef(std::nullptr_t) noexcept {}

    /// Empty if `function` is null.
    FunctionRef(R (*function)(Args...)) noexcept {
        if (function == nullptr) return;
        target_.function = function;
        call_ = [](Target target, Args... args) -> R { return target.function(std::forward<Args>(args)...); };
    }

    /// Refers to a lambda or another object that can be called.
    template <class Callable>
        requires(std::is_class_v<std::remove_cvref_t<Callable>> &&
                 !std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
                 std::is_invocable_r_v<R, Callable&, Args...>)
    FunctionRef(
        Callable&& callable) noexcept {  // NOLINT(bugprone-forwarding-reference-overload): constrained
        target_.object = const_cast<std::remove_cvref_t<Callable>*>(std::addressof(callable));
        call_ = [](Target target, Args... args) -> R {
            return (*static_cast<std::remove_reference_t<Callable>*>(target.object))(
                std::forward<Args>(args)...);
        };
    }

    /// Whether there is something to call.
    explicit operator bool() const noexcept { return call_ != nullptr; }

    R operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    union Target {
        void* object;
        R (*function)(Args...);
    };

    Target target_{};
    R (*call_)(Target, Args...) = nullptr;
};

}  // namespace veer
