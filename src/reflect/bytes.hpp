#pragma once

// The plain pieces of saves, recordings and messages: little-endian words, variable-length numbers and text.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "veer/entity.hpp"
#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// The most lists and records within each other, in text or in bytes.
inline constexpr std::size_t deepest_nesting = 64;

class ByteWriter {
public:
    /// The lowest `size` bytes of `word`.
    void fixed(std::uint64_t word, std::size_t size);

    /// Seven bits a byte, lowest first (LEB128).
    void number(std::uint64_t number);

    void append(std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
    void text(std::string_view text);
    void vector(Vec3 vector);
    void name(Name name);
    void value(const Value& value);

    std::vector<std::byte> bytes;
};

/// Reads what a ByteWriter wrote. After the first failure every read gives zero or nothing, so a caller
/// need only ask ok() before it relies on what it read.
class ByteReader {
public:
    /// `place` is what errors call the bytes.
    ByteReader(std::span<const std::byte> bytes, std::string_view place) : rest_(bytes), place_(place) {}

    std::uint64_t fixed(std::size_t size);
    std::uint64_t number(std::uint64_t most);
    std::uint32_t word(std::uint32_t most = 0xFFFFFFFF) { return static_cast<std::uint32_t>(number(most)); }

    /// The number of things that follow, each of at least a byte.
    std::size_t count();

    std::span<const std::byte> take(std::size_t size);
    std::string_view text();
    Vec3 vector();
    Name name();
    Value value() { return nested_value(0); }

    /// Notes the cause, unless there has been a failure.
    void fail(std::initializer_list<std::string_view> cause, ErrorCode code = ErrorCode::corrupt_data);

    /// Fails if `status` has; `subject` says whose value it is about.
    void require(const Status& status, std::string_view subject);

    /// Notes something that only a later release knows.
    void fail_as_newer(std::string_view kind, std::string_view name);

    bool ok() const { return !error_; }
    bool at_end() const { return rest_.empty(); }
    std::size_t remaining() const { return rest_.size(); }
    Status status() const { return error_ ? Status(*error_) : Status(); }

private:
    Value nested_value(std::size_t depth);

    std::span<const std::byte> rest_;
    std::string_view place_;
    std::optional<Error> error_;
};

}  // namespace veer::detail
