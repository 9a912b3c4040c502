#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "veer/vec.hpp"

namespace veer {

/// A view of `count` values in the host's memory, `stride` bytes apart. The default view is empty.
template <class T>
struct Strided {
    T* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = sizeof(T);

    T& operator[](std::size_t index) const noexcept {
        using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
        return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(data) + index * stride);
    }

    /// A view that can write can also read.
    operator Strided<const T>() const noexcept
        requires(!std::is_const_v<T>)
    {
        return {data, count, stride};
    }
};

/// A view of `count` vectors in the host's memory, by a pointer to the first value of each axis.
/// It covers arrays of structs, separate columns, and two axes out of three. A null `z` means 2D.
template <class T>
struct StridedVectors {
    T* x = nullptr;
    T* y = nullptr;
    T* z = nullptr;
    std::size_t count = 0;
    std::size_t stride = sizeof(T);  ///< Bytes from one vector to the next, alike for all axes.

    /// 2 if `z` is null, and otherwise 3.
    int dimensions() const noexcept { return z == nullptr ? 2 : 3; }

    /// The values of axis 0, 1 or 2.
    Strided<T> axis(int index) const noexcept { return {index == 0 ? x : index == 1 ? y : z, count, stride}; }

    /// A view that can write can also read.
    operator StridedVectors<const T>() const noexcept
        requires(!std::is_const_v<T>)
    {
        return {x, y, z, count, stride};
    }
};

using VectorsIn = StridedVectors<const float>;
using VectorsOut = StridedVectors<float>;

/// A view of a whole std::vector, std::array or std::span.
template <class Array>
auto strided(Array&& array) noexcept {
    const std::span items(array);
    return Strided<typename decltype(items)::element_type>{items.data(), items.size()};
}

/// A view of one member of each struct in an array: `strided(birds, &Bird::id)`.
template <class Array, class Item, class Member>
auto strided(Array&& array, Member Item::* member) noexcept {
    const std::span items(array);
    using View = Strided<std::remove_reference_t<decltype(items[0].*member)>>;
    return items.empty() ? View{} : View{&(items[0].*member), items.size(), sizeof(items[0])};
}

/// A view of the axes of Vec2, Vec3 or any type with float members x, y and perhaps z.
/// `space` picks two axes of a 3D type; a 2D type ignores it.
template <class V>
auto vectors(Strided<V> items, Space space = Space::xyz) noexcept {
    using View = StridedVectors<std::conditional_t<std::is_const_v<V>, const float, float>>;
    if (items.count == 0) return View{};
    View view{&items.data->x, &items.data->y, nullptr, items.count, items.stride};
    if constexpr (requires { items.data->z; }) {
        if (space == Space::xz) view.y = &items.data->z;
        if (space == Space::xyz) view.z = &items.data->z;
    }
    return view;
}

/// The same for a whole array of vectors: `vectors(positions)`, `vectors(positions, Space::xz)`.
template <class Array>
    requires requires(Array& array) { std::span(array); }
auto vectors(Array&& array, Space space = Space::xyz) noexcept {
    return vectors(strided(array), space);
}

/// The same for one member of each struct in an array: `vectors(birds, &Bird::position)`.
template <class Array, class Item, class Member>
auto vectors(Array&& array, Member Item::* member, Space space = Space::xyz) noexcept {
    return vectors(strided(array, member), space);
}

}  // namespace veer
