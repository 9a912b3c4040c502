#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

namespace veer::detail {

/// A working array of plain values that only grows. Its contents are undefined after it has grown.
template <class T>
class Scratch {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Scratch() noexcept = default;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { ::operator delete(data_); }

    /// False if there is no memory for `count` values.
    [[nodiscard]] bool reserve(std::size_t count) noexcept {
        if (count <= capacity_) return true;
        const std::size_t grown = capacity_ + capacity_ / 4;
        if (count < grown) count = grown;
        ::operator delete(data_);
        data_ = static_cast<T*>(::operator new(count * sizeof(T), std::nothrow));
        capacity_ = data_ == nullptr ? 0 : count;
        return data_ != nullptr;
    }

    T* data() noexcept { return data_; }
    const T* data() const noexcept { return data_; }
    T& operator[](std::size_t index) noexcept { return data_[index]; }
    const T& operator[](std::size_t index) const noexcept { return data_[index]; }
    std::size_t bytes() const noexcept { return capacity_ * sizeof(T); }

private:
    T* data_ = nullptr;
    std::size_t capacity_ = 0;
};

}  // namespace veer::detail
