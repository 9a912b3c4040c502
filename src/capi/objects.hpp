#pragma once

// The table that turns the numbers a host holds into objects. Any thread may use it.

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "veer/result.hpp"

namespace veer::capi {

/// What messages call a T. The types that have a name are the ones that can be objects.
template <class T>
inline constexpr std::string_view object_kind{};

struct Object {
    virtual ~Object();
};

template <class T>
struct Boxed final : Object {
    explicit Boxed(T&& initial) : content(std::move(initial)) {}
    T content;
};

enum class Use { read, write };

/// An object's number, and the argument that it came in.
struct ObjectRequest {
    std::string_view place;
    std::string_view kind;
    std::uint64_t id = 0;
};

Result<std::uint64_t> register_object(std::string_view kind, std::unique_ptr<Object> object);

/// A number for an object that stays the caller's, and that no host can destroy.
Result<std::uint64_t> lend_object(std::string_view kind, Object& object);

/// Waits until no call uses it.
void take_back_object(std::uint64_t id) noexcept;

/// Marks the object as in use until release_object(). It takes many readers, or one writer.
Result<Object*> acquire_object(const ObjectRequest& request, Use use) noexcept;
void release_object(std::uint64_t id) noexcept;

/// Fails while the object is in use.
Status destroy_object(const ObjectRequest& request) noexcept;

/// The number of a new object.
template <class T>
Result<std::uint64_t> adopt(T content) {
    static_assert(!object_kind<T>.empty());
    return register_object(object_kind<T>, std::make_unique<Boxed<T>>(std::move(content)));
}

template <class T>
Result<std::uint64_t> adopt(Result<T> made) {
    if (!made) return made.error();
    return adopt(std::move(*made));
}

}  // namespace veer::capi
