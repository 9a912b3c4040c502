#pragma once

// Reads and writes the C++ interface's types as Values, by the names of their fields. It shares no code with
// the C interface, which is checked against it.

#include <cstdlib>
#include <memory_resource>
#include <optional>
#include <span>

#include "veer/result.hpp"
#include "veer/steering.hpp"
#include "veer/value.hpp"

namespace veer::corpus {

template <class T>
void read(const Value& value, T& out);
template <class T>
Value write(const T& value);

/// What spans and callbacks refer to lives until the program ends.
template <class T>
std::span<T> keep(std::size_t count) {
    static std::pmr::monotonic_buffer_resource memory;
    T* items = static_cast<T*>(memory.allocate(count * sizeof(T) + 1, alignof(T)));
    for (std::size_t index = 0; index < count; ++index) {
        new (items + index) T();
    }
    return {items, count};
}

template <class T>
void read(const Value& value, std::optional<T>& out) {
    T content{};
    read(value, content);
    if (!value.is_null()) out = content;
}

template <class T>
void read(const Value& value, std::span<T>& out) {
    const auto items = keep<std::remove_const_t<T>>(value.items()->size());
    for (std::size_t index = 0; index < items.size(); ++index) {
        read((*value.items())[index], items[index]);
    }
    out = items;
}

/// A callback that always answers `value`.
template <class R, class... Args>
void read(const Value& value, FunctionRef<R(Args...)>& out) {
    struct Constant {
        R answer{};
        R operator()(Args... /*arguments*/) const { return answer; }
    };
    Constant& constant = keep<Constant>(1).front();
    read(value, constant.answer);
    out = constant;
}

template <class T>
void read(const Value& value, T& out) {  // NOLINT(readability-function-size): the list of fields counts
    if (value.is_null()) return;
    if constexpr (std::is_same_v<T, bool>) {
        out = *value.boolean();
    } else if constexpr (std::is_enum_v<T>) {
        out = static_cast<T>(static_cast<int>(*value.number()));
    } else if constexpr (std::is_arithmetic_v<T>) {
        out = static_cast<T>(value.text() != nullptr ? std::strtod(value.text()->c_str(), nullptr)
                                                     : *value.number());
    } else if constexpr (Vector<T>) {
        read(value.items()->at(0), out.x);
        read(value.items()->at(1), out.y);
        if constexpr (T::dimensions == 3) read(value.items()->at(2), out.z);
    } else {
#define VEER_FIELD(name, key)                                               \
    if constexpr (requires { out.name; }) {                                 \
        if (const Value* member = value.find(key)) read(*member, out.name); \
    }
#include "fields.inc"
#undef VEER_FIELD
    }
}

/// The member `key` of a record, as a T.
template <class T>
T get(const Value& record, std::string_view key) {
    T out{};
    if (const Value* member = record.find(key)) read(*member, out);
    return out;
}

Value with(Value record, const char* key, Value value);
Value failure(const Error& error);

template <class T>
Value write(const std::optional<T>& value) {
    return value ? write(*value) : Value();
}

template <class T>
Value write(const std::span<T>& values) {
    Value::Items items;
    for (const T& value : values) {
        items.push_back(write(value));
    }
    return items;
}

template <class T>
Value write(const T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, Value>) {
        return value;
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return static_cast<double>(value);
    } else if constexpr (std::is_same_v<T, Vec2d>) {
        return Value::Items{value.x, value.y};
    } else if constexpr (std::is_same_v<T, Vec3d>) {
        return Value::Items{value.x, value.y, value.z};
    } else {
        Value record;
#define VEER_FIELD(name, key) \
    if constexpr (requires { value.name; }) record = with(record, key, write(value.name));
#include "fields.inc"
#undef VEER_FIELD
        return record;
    }
}

template <class T>
Value answer(const Result<T>& result) {
    return result ? with({}, "result", write(*result)) : failure(result.error());
}

/// The answer to a batch call; nothing if the request is for another function.
std::optional<Value> answer_batch(const std::string& function, const Value& request);

}  // namespace veer::corpus
