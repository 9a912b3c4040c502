#include "net/wire.hpp"

#include <bit>

#include "math/check.hpp"
#include "reflect/field.hpp"

namespace veer::detail::wire {
namespace {

constexpr std::uint32_t format_version = 1;
constexpr std::size_t checksum_size = 4;
constexpr std::size_t longest_name = 2048;

// A motion begins with a byte whose lower six bits say which coordinates follow.
constexpr std::uint32_t has_shooter = 0x40;  // A style and an owner follow the coordinates.
constexpr std::uint32_t is_launch = 0x80;    // The byte is also the tag of a launch.

template <class Type, std::size_t Index = 0>
constexpr std::uint64_t tag_of() {
    if constexpr (std::is_same_v<Type, std::variant_alternative_t<Index, Record>>) {
        return Index;
    } else {
        return tag_of<Type, Index + 1>();
    }
}

constexpr std::array<std::uint32_t, 256> crc_table = [] {
    constexpr std::uint32_t polynomial = 0x82F63B78;
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit) {
            table[byte] = (table[byte] >> 1U) ^ (table[byte] % 2 * polynomial);
        }
    }
    return table;
}();

/// Reads one message. After a failure it reads zeros, which its caller throws away.
class Decoder {
public:
    explicit Decoder(std::span<const std::byte> bytes) : in_(bytes, "message") {}

    Result<Decoded> read() {
        Decoded message{.header = header()};
        tick_ = message.header.tick;
        while (!in_.at_end()) {
            message.records.push_back(record());
            const bool is_pose = message.records.back().index() >= tag_of<PositionRecord>();
            if (is_pose != (message.header.kind == Kind::poses)) malformed("a record is out of its place");
            if (message.records.size() > most_records) {
                in_.fail({"has too many records"}, ErrorCode::limit_exceeded);
            }
        }
        VEER_TRY(in_.status());
        return message;
    }

private:
    void malformed(std::string_view cause) { in_.fail({"is malformed: ", cause}); }
    std::uint64_t id() { return in_.number(whole_number_limit); }
    std::int64_t ticks() { return static_cast<std::int64_t>(in_.number(whole_number_limit)); }
    std::uint8_t style_index() { return static_cast<std::uint8_t>(in_.number(style_count - 1)); }

    float real(float lowest) {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(in_.fixed(4)));
        if (!is_finite(value) || value < lowest || value > largest_number)
            malformed("a value is out of its range");
        return value;
    }

    Header header() {
        const std::uint64_t first = in_.fixed(1);
        if (first / 16 != format_version) {
            in_.fail({"is in format ", NumberText(first / 16), ", but this release reads ",
                      NumberText(format_version), "; run the same release at both ends"},
                     ErrorCode::unsupported);
        }
        Header header{.kind = static_cast<Kind>(first % 16), .sequence = id(), .tick = ticks()};
        if (header.kind > Kind::poses) malformed("its kind is unknown");
        if (header.kind != Kind::welcome) return header;
        header.tick_rate = std::bit_cast<double>(in_.fixed(8));
        if (!check_in_range("", header.tick_rate, 1, 10'000)) malformed("the tick rate is out of its range");
        header.last_missile = id();
        return header;
    }

    /// A leg that starts on this tick.
    Leg motion(std::uint64_t flags) {
        std::array<float, 6> values{};
        for (std::size_t index = 0; index < values.size(); ++index) {
            std::uint32_t& bits = context_.coordinates[index];
            if ((flags >> index) % 2 == 1) bits = std::bit_cast<std::uint32_t>(real(-largest_number));
            values[index] = std::bit_cast<float>(bits);
        }
        return {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}, tick_};
    }

    Leg plain_motion() { return motion(in_.number(has_shooter - 1)); }

    LaunchRecord launch(std::uint64_t flags) {
        if (flags < is_launch) malformed("a launch is missing");
        const Leg leg = motion(flags);
        if ((flags & has_shooter) != 0) {
            context_.style = style_index();
            context_.owner = id();
        }
        return {context_.style, context_.owner, leg};
    }

    StyleRecord style() {
        StyleRecord record{style_index(), {.damage = real(0), .radius = real(0), .ticks_to_live = ticks()}};
        const std::uint64_t flags = in_.number(15);
        record.style.from_player = flags % 2 == 1;
        record.style.homes = flags / 2 % 2 == 1;
        if (flags / 4 % 2 == 1) record.style.curve = {real(-largest_number), real(-largest_number)};
        record.style.turns_in_xy = flags / 8 == 1;
        return record;
    }

    MissileRecord missile() {
        MissileRecord record{.id = id(), .launch = launch(in_.fixed(1))};
        record.launch.leg.start_tick -= ticks();
        record.end_tick = tick_ + ticks();
        return record;
    }

    BodyRecord body() {
        BodyRecord record{.id = id(),
                          .name = std::string(in_.text()),
                          .team = static_cast<Team>(in_.number(1)),
                          .radius = real(0),
                          .position = plain_motion().origin};
        if (record.name.size() > longest_name) malformed("a name is too long");
        return record;
    }

    CourseRecord course() {
        CourseRecord record{id(), plain_motion()};
        record.leg.start_tick -= ticks();
        return record;
    }

    // Braces evaluate their items in order.
    Record record() {
        const std::uint64_t tag = in_.fixed(1);
        if (tag >= is_launch) return launch(tag);
        if (tag == tag_of<StyleRecord>()) return style();
        if (tag == tag_of<MissileRecord>()) return missile();
        if (tag == tag_of<HitRecord>()) return HitRecord{id(), id(), real(0)};
        if (tag == tag_of<MissileGoneRecord>()) return MissileGoneRecord{id()};
        if (tag == tag_of<BodyRecord>()) return body();
        if (tag == tag_of<BodyGoneRecord>()) return BodyGoneRecord{id()};
        if (tag == tag_of<PositionRecord>()) return PositionRecord{id(), plain_motion().origin};
        if (tag == tag_of<CourseRecord>()) return course();
        malformed("a record's kind is unknown");
        return {};
    }

    ByteReader in_;
    std::int64_t tick_ = 0;
    Context context_;
};

}  // namespace

std::uint32_t checksum_of(std::span<const std::byte> bytes) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const std::byte byte : bytes) {
        crc = (crc >> 8U) ^ crc_table[(crc ^ std::to_integer<std::uint32_t>(byte)) % 256];
    }
    return ~crc;
}

Result<Decoded> decode(std::span<const std::byte> bytes) {
    if (bytes.size() <= checksum_size) return Error(ErrorCode::corrupt_data, "message", "is truncated");
    const std::span<const std::byte> content = bytes.first(bytes.size() - checksum_size);
    if (ByteReader(bytes.last(checksum_size), "message").fixed(checksum_size) != checksum_of(content)) {
        return Error(ErrorCode::corrupt_data, "message", "is truncated or altered: its checksum is wrong");
    }
    return Decoder(content).read();
}

Encoder::Encoder(const Header& header) : tick_(header.tick) {
    out_.fixed(format_version * 16 + static_cast<std::uint32_t>(header.kind), 1);
    out_.number(header.sequence);
    out_.number(header.tick);
    if (header.kind != Kind::welcome) return;
    out_.fixed(std::bit_cast<std::uint64_t>(header.tick_rate), 8);
    out_.number(header.last_missile);
}

void Encoder::add(const Record& record) {
    if (!std::holds_alternative<LaunchRecord>(record)) out_.number(record.index());
    std::visit([this](const auto& content) { put(content); }, record);
    has_records_ = true;
}

std::vector<std::byte> Encoder::finish() {
    out_.fixed(checksum_of(out_.bytes), checksum_size);
    return std::move(out_.bytes);
}

void Encoder::put_real(float value) {
    out_.fixed(std::bit_cast<std::uint32_t>(value), 4);
}

void Encoder::put_motion(Vec3 position, Vec3 velocity, std::uint32_t flags) {
    const std::size_t flags_at = size();
    out_.fixed(0, 1);
    const std::array values = {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z};
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto bits = std::bit_cast<std::uint32_t>(values[index]);
        if (std::exchange(context_.coordinates[index], bits) == bits) continue;
        flags |= 1U << index;
        out_.fixed(bits, 4);
    }
    out_.bytes[flags_at] = static_cast<std::byte>(flags);
}

void Encoder::put(const StyleRecord& record) {
    out_.number(record.index);
    put_real(record.style.damage);
    put_real(record.style.radius);
    out_.number(record.style.ticks_to_live);
    const bool curves = record.style.curve != Curve{};
    out_.number((record.style.from_player ? 1 : 0) + (record.style.homes ? 2 : 0) + (curves ? 4 : 0) +
                (record.style.turns_in_xy ? 8 : 0));
    if (!curves) return;
    put_real(record.style.curve.acceleration);
    put_real(record.style.curve.angular_velocity);
}

void Encoder::put(const LaunchRecord& record) {
    const bool is_same_shooter = record.style == context_.style && record.owner == context_.owner;
    put_motion(record.leg.origin, record.leg.velocity, is_launch | (is_same_shooter ? 0 : has_shooter));
    if (is_same_shooter) return;
    context_.style = record.style;
    context_.owner = record.owner;
    out_.number(record.style);
    out_.number(record.owner);
}

void Encoder::put(const MissileRecord& record) {
    out_.number(record.id);
    put(record.launch);
    out_.number(tick_ - record.launch.leg.start_tick);
    out_.number(record.end_tick - tick_);
}

void Encoder::put(const HitRecord& record) {
    out_.number(record.missile);
    out_.number(record.body);
    put_real(record.damage);
}

void Encoder::put(const BodyRecord& record) {
    out_.number(record.id);
    out_.text(record.name);
    out_.number(static_cast<std::uint64_t>(record.team));
    put_real(record.radius);
    put_motion(record.position, {});
}

void Encoder::put(const PositionRecord& record) {
    out_.number(record.id);
    put_motion(record.position, {});
}

void Encoder::put(const CourseRecord& record) {
    out_.number(record.id);
    put_motion(record.leg.origin, record.leg.velocity);
    out_.number(tick_ - record.leg.start_tick);
}

}  // namespace veer::detail::wire
