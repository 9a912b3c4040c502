#pragma once

// Records as bytes. docs/formats.md gives the format.

#include <array>
#include <span>
#include <vector>

#include "net/records.hpp"
#include "reflect/bytes.hpp"

namespace veer::detail::wire {

/// What the records of one message have said so far, which later ones need not repeat.
struct Context {
    std::array<std::uint32_t, 6> coordinates{};  ///< The bits of a position and a velocity.
    std::uint8_t style = 0;
    std::uint64_t owner = 0;
};

/// Writes one message.
class Encoder {
public:
    explicit Encoder(const Header& header);

    void add(const Record& record);

    bool has_records() const { return has_records_; }

    /// In bytes, without the checksum.
    std::size_t size() const { return out_.bytes.size(); }

    /// Appends the checksum. Nothing may be added afterwards.
    std::vector<std::byte> finish();

private:
    void put(const StyleRecord& record);
    void put(const LaunchRecord& record);
    void put(const MissileRecord& record);
    void put(const HitRecord& record);
    void put(const MissileGoneRecord& record) { out_.number(record.id); }
    void put(const BodyRecord& record);
    void put(const BodyGoneRecord& record) { out_.number(record.id); }
    void put(const PositionRecord& record);
    void put(const CourseRecord& record);

    void put_real(float value);
    void put_motion(Vec3 position, Vec3 velocity, std::uint32_t flags = 0);

    ByteWriter out_;
    std::int64_t tick_;
    Context context_;
    bool has_records_ = false;
};

struct Decoded {
    Header header;
    std::vector<Record> records;
};

/// The most records in a message, and the most things that a replica holds or has waiting.
inline constexpr std::size_t most_records = std::size_t{1} << 22U;

/// Checks every byte and value.
Result<Decoded> decode(std::span<const std::byte> bytes);

/// CRC-32C (Castagnoli).
std::uint32_t checksum_of(std::span<const std::byte> bytes);

}  // namespace veer::detail::wire
