#include "veer/value.hpp"

namespace veer {

Value::Value() noexcept = default;
Value::Value(bool boolean) noexcept : content_(boolean) {}
Value::Value(double number) noexcept : content_(number) {}
Value::Value(const char* text) {
    if (text != nullptr) content_ = std::string(text);
}
Value::Value(std::string_view text) : content_(std::string(text)) {}
Value::Value(std::string text) noexcept : content_(std::move(text)) {}
Value::Value(Vec2 vector) : content_(Items{vector.x, vector.y}) {}
Value::Value(Vec3 vector) : content_(Items{vector.x, vector.y, vector.z}) {}
Value::Value(Items items) noexcept : content_(std::move(items)) {}
Value::Value(Members members) noexcept : content_(std::move(members)) {}

// Not by copying the variant: if that runs out of memory, libstdc++ 12 destroys an alternative it never made.
Value::Value(const Value& other) : origin(other.origin) {
    std::visit([this](auto copy) { content_ = std::move(copy); }, other.content_);
}

Value& Value::operator=(const Value& other) {
    return *this = Value(other);
}

Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

const Value* Value::find(std::string_view key) const noexcept {
    if (members() == nullptr) return nullptr;
    for (const Member& member : *members()) {
        if (member.key == key) return &member.value;
    }
    return nullptr;
}

// NOLINTNEXTLINE(bugprone-exception-escape): the variant is never valueless
bool operator==(const Value& a, const Value& b) noexcept {
    return a.content_ == b.content_;
}

}  // namespace veer
