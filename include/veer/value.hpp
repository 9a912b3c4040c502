#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "veer/api.h"
#include "veer/vec.hpp"

namespace veer {

/// A field's value in the form that a scene writes it: nothing, a boolean, a number, text, a list or a
/// record. It serves edits by name, commands and tools; typed components need none.
class VEER_API Value {
public:
    struct Member;
    using Items = std::vector<Value>;
    using Members = std::vector<Member>;

    /// Nothing, which a scene writes as null.
    Value() noexcept;
    /// A boolean.
    Value(bool boolean) noexcept;
    /// A number.
    Value(double number) noexcept;
    /// A whole number, which is held as a double.
    template <std::integral Whole>
    Value(Whole number) noexcept : Value(static_cast<double>(number)) {}
    /// A copy of the text.
    Value(const char* text);
    /// A copy of the text.
    Value(std::string_view text);
    /// Text.
    Value(std::string text) noexcept;
    /// A list of the coordinates.
    Value(Vec2 vector);
    /// A list of the coordinates.
    Value(Vec3 vector);
    /// A list.
    Value(Items items) noexcept;
    /// A record.
    Value(Members members) noexcept;

    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    /// The boolean, or null for a value of another kind.
    const bool* boolean() const noexcept { return std::get_if<bool>(&content_); }
    /// The number, or null for a value of another kind.
    const double* number() const noexcept { return std::get_if<double>(&content_); }
    /// The text, or null for a value of another kind.
    const std::string* text() const noexcept { return std::get_if<std::string>(&content_); }
    /// A list's items, or null for a value of another kind.
    const Items* items() const noexcept { return std::get_if<Items>(&content_); }
    /// A record's members, or null for a value of another kind.
    const Members* members() const noexcept { return std::get_if<Members>(&content_); }
    /// A list's items to write, or null.
    Items* items() noexcept { return std::get_if<Items>(&content_); }
    /// A record's members to write, or null.
    Members* members() noexcept { return std::get_if<Members>(&content_); }
    /// Whether it holds nothing.
    bool is_null() const noexcept { return content_.index() == 0; }

    /// A record's member, or null.
    const Value* find(std::string_view key) const noexcept;

    /// Compares content in order, ignoring origins.
    friend VEER_API bool operator==(const Value& a, const Value& b) noexcept;

    /// Where the value stands in the text that it was parsed from, in bytes; for error messages.
    std::uint32_t origin = 0;

private:
    std::variant<std::monostate, bool, double, std::string, Items, Members> content_;
};

struct Value::Member {
    std::string key;
    Value value;
    std::uint32_t key_origin = 0;

    friend bool operator==(const Member& a, const Member& b) noexcept {
        return a.key == b.key && a.value == b.value;
    }
};

}  // namespace veer
