#include "world/entities/former_names.hpp"

#include <cstring>

namespace veer::detail {
namespace {

using StemLength = std::uint16_t;
constexpr std::size_t entry_head = sizeof(std::uint64_t) + sizeof(StemLength);

}  // namespace

FormerNames::Entry FormerNames::entry_at(std::size_t begin) const {
    const char* head = bytes_.data() + begin;
    std::uint64_t hash = 0;
    StemLength length = 0;
    std::memcpy(&hash, head, sizeof(hash));
    std::memcpy(&length, head + sizeof(hash), sizeof(length));
    return {hash, {head + entry_head, length}, begin + entry_head + length};
}

void FormerNames::remember(std::uint64_t hash, std::string_view stem) {
    static_assert(entry_head + longest_name <= sizeof(bytes_) / 2);
    if (size_ + entry_head + stem.size() > bytes_.size()) {
        std::size_t first_kept = 0;
        while (size_ - first_kept > bytes_.size() / 2) {
            first_kept = entry_at(first_kept).end;
        }
        size_ -= first_kept;
        std::memmove(bytes_.data(), bytes_.data() + first_kept, size_);
    }
    char* head = bytes_.data() + size_;
    const auto length = static_cast<StemLength>(stem.size());
    std::memcpy(head, &hash, sizeof(hash));
    std::memcpy(head + sizeof(hash), &length, sizeof(length));
    size_ += entry_head + stem.copy(head + entry_head, stem.size());
}

std::optional<std::string_view> FormerNames::find_stem(Name name) const {
    if (const std::optional<std::string_view> stem = reported.find_stem(name)) return stem;
    const std::uint64_t hash = stem_hash(name);
    for (std::size_t at = 0; at < size_;) {
        const Entry entry = entry_at(at);
        if (entry.hash == hash) return entry.stem;
        at = entry.end;
    }
    return std::nullopt;
}

}  // namespace veer::detail
