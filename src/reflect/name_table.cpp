#include "reflect/name_table.hpp"

#include <array>
#include <charconv>

#include "math/hash.hpp"
#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "reflect/text_hash.hpp"

namespace veer {
namespace {

struct SplitName {
    std::string_view stem;
    std::uint32_t suffix = 0;
};

/// Splits off "#12". A number with a leading zero stays in the stem, so that the text comes back whole.
SplitName split(std::string_view text) {
    constexpr std::size_t most_digits = 9;
    const std::size_t mark = text.rfind('#');
    if (mark == std::string_view::npos) return {text};
    const std::string_view digits = text.substr(mark + 1);
    if (digits.empty() || digits.size() > most_digits) return {text};
    if (digits.size() > 1 && digits.front() == '0') return {text};

    std::uint32_t number = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '9') return {text};
        number = number * 10 + static_cast<std::uint32_t>(digit - '0');
    }
    return {text.substr(0, mark), number + 1};
}

std::uint64_t stem_hash(Name name) {
    return (std::uint64_t{name.stem_high} << 32U) | name.stem_low;
}

/// Stems that the library itself uses, which no host spells out.
constexpr std::array<std::string_view, 3> built_in_stems = {"", "Ball", "Missile"};

}  // namespace

Name::Name(std::string_view text) noexcept {
    const SplitName parts = split(text);
    const std::uint64_t hash = parts.stem.empty() ? 0 : detail::mix64(detail::text_hash(parts.stem));
    stem_low = static_cast<std::uint32_t>(hash);
    stem_high = static_cast<std::uint32_t>(hash >> 32U);
    suffix = parts.suffix;
}

EntityRef::EntityRef(Entity entity) noexcept {
    if (entity == Entity{}) return;
    bits_.stem_low = entity.index;
    bits_.stem_high = entity.generation;
    bits_.suffix = handle_mark;
}

namespace detail {

Status check_name_length(std::string_view place, std::string_view text) {
    constexpr std::size_t longest_name = 1024;
    if (text.size() <= longest_name) return {};
    return Error(ErrorCode::limit_exceeded, {place},
                 {"may be at most ", NumberText(longest_name), " bytes long"});
}

Status check_reference_length(std::string_view place, std::string_view text) {
    return check_name_length(place, split(text).stem);
}

std::uint64_t key_of(Name name) {
    return mix64(stem_hash(name) + name.suffix);
}

Name numbered(Name stem, std::uint32_t number) {
    stem.suffix = number + 1;
    return stem;
}

Name NameTable::learn(std::string_view text) {
    const Name name(text);
    if (find_stem(stem_hash(name))) return name;

    const std::string_view new_stem = split(text).stem;
    make_room(ends_, ends_.size() + 1);
    make_room(hashes_, hashes_.size() + 1);
    index_.make_room(hashes_.size() + 1, hashes_);
    letters_.insert(letters_.end(), new_stem.begin(), new_stem.end());
    ends_.push_back(static_cast<std::uint32_t>(letters_.size()));
    hashes_.push_back(stem_hash(name));
    index_.insert(static_cast<std::uint32_t>(hashes_.size() - 1), hashes_);
    return name;
}

std::string_view NameTable::stem(std::size_t index) const {
    const std::uint32_t begin = index == 0 ? 0 : ends_[index - 1];
    return {letters_.data() + begin, ends_[index] - begin};
}

std::optional<std::string_view> NameTable::find_stem(std::uint64_t hash) const {
    if (const std::uint32_t index = index_.find(hash, hashes_); index != no_slot) return stem(index);
    for (const std::string_view built_in : built_in_stems) {
        if (stem_hash(built_in) == hash) return built_in;
    }
    return std::nullopt;
}

std::optional<std::string> NameTable::find(Name name) const {
    if (!find_stem(stem_hash(name))) return std::nullopt;
    return text(name);
}

std::string NameTable::text(Name name) const {
    const std::optional<std::string_view> known = find_stem(stem_hash(name));
    std::string result = known ? std::string(*known) : "?" + std::to_string(stem_hash(name));
    if (name.suffix != 0) result += "#" + std::to_string(name.suffix - 1);
    return result;
}

NameText NameTable::brief(Name name) const {
    NameText result;
    const std::string_view known = find_stem(stem_hash(name)).value_or("?");
    char* end = result.letters.data() + known.copy(result.letters.data(), NameText::longest_stem);
    if (name.suffix != 0) {
        *end++ = '#';
        end = std::to_chars(end, result.letters.data() + result.letters.size(), name.suffix - 1).ptr;
    }
    result.length = static_cast<std::size_t>(end - result.letters.data());
    return result;
}

}  // namespace detail
}  // namespace veer
