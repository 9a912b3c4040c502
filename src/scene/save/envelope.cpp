#include "scene/save/envelope.hpp"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

#include "math/number_text.hpp"
#include "reflect/bytes.hpp"

namespace veer {
namespace detail {
namespace {

constexpr std::size_t mark_size = 8;
constexpr std::size_t header_size = mark_size + 4 + 4 + 8;
constexpr std::size_t checksum_size = 8;

/// No text begins with the first byte, so no scene is mistaken for one of these.
std::string_view mark_of(StoredKind kind) {
    return kind == StoredKind::save ? "\x89VEERSAV" : "\x89VEERREC";
}

std::string_view name_of(StoredKind kind) {
    return kind == StoredKind::save ? "save" : "recording";
}

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
    return XXH64(bytes.data(), bytes.size(), 0);
}

/// A file in text mode has its line ends changed, and on Windows ends at the byte 26.
constexpr std::string_view keep_binary = "; it must be copied whole, and as binary data";

/// Whether its first byte has become a character of UTF-8.
bool was_decoded(std::span<const std::byte> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.starts_with("\xEF\xBF\xBDVEER") || text.starts_with("\xC2\x89VEER");
}

Error damaged(StoredKind kind, std::initializer_list<std::string_view> cause) {
    return {ErrorCode::corrupt_data, {name_of(kind)}, cause};
}

}  // namespace

std::vector<std::byte> seal(const Envelope& envelope) {
    ByteWriter writer;
    writer.bytes.reserve(header_size + envelope.content.size() + checksum_size);
    const std::string_view mark = mark_of(envelope.kind);
    writer.append(std::as_bytes(std::span(mark)));
    writer.fixed(envelope.format, 4);
    writer.fixed(envelope.simulation, 4);
    writer.fixed(envelope.content.size(), 8);
    writer.append(envelope.content);
    writer.fixed(checksum_of(writer.bytes), checksum_size);
    return std::move(writer.bytes);
}

Result<Envelope> unseal(std::span<const std::byte> bytes, StoredKind kind) {
    const StoredKind claimed = stored_kind(bytes);
    if (claimed == StoredKind::other && was_decoded(bytes))
        return damaged(kind, {"was converted to another encoding", keep_binary});
    if (claimed == StoredKind::other)
        return damaged(kind, {"does not begin as a Veer ", name_of(kind), " does"});
    if (claimed != kind) {
        return Error(ErrorCode::invalid_argument, {name_of(kind)},
                     {"is a ", name_of(claimed), ", not a ", name_of(kind)});
    }
    if (bytes.size() < header_size + checksum_size) return damaged(kind, {"is truncated within its header"});

    ByteReader reader(bytes.subspan(mark_size), name_of(kind));
    Envelope envelope{.kind = kind};
    envelope.format = static_cast<std::uint32_t>(reader.fixed(4));
    envelope.simulation = static_cast<std::uint32_t>(reader.fixed(4));
    const std::uint64_t size = reader.fixed(8);
    envelope.content = reader.take(reader.remaining() - checksum_size);
    if (size != envelope.content.size()) {
        return damaged(kind, {size > envelope.content.size() ? "is truncated" : "is too long", ": it has ",
                              NumberText(envelope.content.size()), " bytes of content, and should have ",
                              NumberText(size), keep_binary});
    }
    if (reader.fixed(checksum_size) != checksum_of(bytes.first(bytes.size() - checksum_size))) {
        return damaged(kind, {"was altered or damaged: its checksum does not match"});
    }
    if (envelope.format == 0) return damaged(kind, {"is malformed: it has no format version"});
    if (envelope.format > format_version) {
        return Error(ErrorCode::unsupported, {name_of(kind)},
                     {"has format version ", NumberText(envelope.format), ", but this release reads up to ",
                      NumberText(format_version), "; use a newer one"});
    }
    return envelope;
}

}  // namespace detail

StoredKind stored_kind(std::span<const std::byte> bytes) noexcept {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (const StoredKind kind : {StoredKind::save, StoredKind::recording}) {
        if (text.starts_with(detail::mark_of(kind))) return kind;
    }
    return StoredKind::other;
}

}  // namespace veer
