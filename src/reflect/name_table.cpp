#include "reflect/name_table.hpp"

#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "math/hash.hpp"
#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "reflect/field.hpp"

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

Name name_of_stem(std::string_view stem) {
    const std::uint64_t hash = stem.empty() ? 0 : detail::mix64(detail::text_hash(stem));
    Name name;
    name.stem_low = static_cast<std::uint32_t>(hash);
    name.stem_high = static_cast<std::uint32_t>(hash >> 32U);
    return name;
}

/// Stems that the library itself uses, which no host spells out.
constexpr std::array<std::string_view, 3> built_in_stems = {"", "Ball", "Missile"};

}  // namespace

Name::Name(std::string_view text) noexcept {
    const SplitName parts = split(text);
    *this = name_of_stem(parts.stem);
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
    if (text.size() <= longest_name) return {};
    return Error(ErrorCode::limit_exceeded, {place},
                 {"may be at most ", NumberText(longest_name), " bytes long"});
}

Status check_reference_length(std::string_view place, std::string_view text) {
    return check_name_length(place, split(text).stem);
}

std::uint64_t stem_hash(Name name) {
    return (std::uint64_t{name.stem_high} << 32U) | name.stem_low;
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
    add(name, split(text).stem);
    return name;
}

void NameTable::learn_stem(std::string_view stem) {
    add(name_of_stem(stem), stem);
}

void NameTable::learn_from(const NameTable& source, Name name) {
    if (name.empty()) return;
    if (const std::optional<std::string_view> known = source.find_stem(name)) add(name, *known);
}

void NameTable::add(Name name, std::string_view stem) {
    if (find_stem(name)) return;
    const std::size_t count = hashes_.size() + 1;
    make_room(hashes_, count);
    make_room(ends_, count);
    make_room(marks_, count);
    index_.make_room(count, hashes_);
    letters_.insert(letters_.end(), stem.begin(), stem.end());
    hashes_.push_back(stem_hash(name));
    ends_.push_back(static_cast<std::uint32_t>(letters_.size()));
    marks_.push_back(0);
    index_.insert(static_cast<std::uint32_t>(count - 1), hashes_);
}

void NameTable::mark(Name name) {
    if (const std::uint32_t index = index_.find(stem_hash(name), hashes_); index != no_slot)
        marks_[index] = 1;
}

void NameTable::sweep(FunctionRef<void(std::uint64_t hash, std::string_view stem)> dropped) {
    std::size_t kept = 0;
    std::uint32_t kept_letters = 0;
    std::uint32_t begin = 0;
    for (std::size_t index = 0; index < hashes_.size(); ++index) {
        const std::string_view letters(letters_.data() + begin, ends_[index] - begin);
        begin = ends_[index];
        if (std::exchange(marks_[index], std::uint8_t{0}) == 0) {
            dropped(hashes_[index], letters);
            continue;
        }
        std::memmove(letters_.data() + kept_letters, letters.data(), letters.size());
        kept_letters += static_cast<std::uint32_t>(letters.size());
        hashes_[kept] = hashes_[index];
        ends_[kept++] = kept_letters;
    }
    keep_first(kept);
}

void NameTable::clear() {
    keep_first(0);
}

void NameTable::keep_first(std::size_t count) {
    if (count == hashes_.size()) return;
    hashes_.resize(count);
    ends_.resize(count);
    marks_.resize(count);
    letters_.resize(count == 0 ? 0 : ends_.back());
    index_.rebuild(hashes_);
}

std::string_view NameTable::stem(std::size_t index) const {
    const std::uint32_t begin = index == 0 ? 0 : ends_[index - 1];
    return {letters_.data() + begin, ends_[index] - begin};
}

std::optional<std::string_view> NameTable::find_stem(Name name) const {
    const std::uint64_t hash = stem_hash(name);
    if (const std::uint32_t index = index_.find(hash, hashes_); index != no_slot) return stem(index);
    for (const std::string_view built_in : built_in_stems) {
        if (stem_hash(built_in) == hash) return built_in;
    }
    return std::nullopt;
}

std::optional<std::string> NameTable::find(Name name) const {
    if (!find_stem(name)) return std::nullopt;
    return text(name);
}

std::string NameTable::text(Name name) const {
    const std::optional<std::string_view> known = find_stem(name);
    std::string result = known ? std::string(*known) : "?" + std::to_string(stem_hash(name));
    if (name.suffix != 0) result += "#" + std::to_string(name.suffix - 1);
    return result;
}

NameText NameTable::brief(Name name) const {
    NameText result;
    const std::string_view known = find_stem(name).value_or("?");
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
