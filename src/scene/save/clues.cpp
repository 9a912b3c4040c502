#include "scene/save/clues.hpp"

#include <algorithm>

#include "math/hash.hpp"

namespace veer::detail {
namespace {

using Groups = std::vector<std::uint16_t>;

// The groups are: the single slots, then the grid's columns, then its rows.
constexpr std::uint32_t width = 64;
constexpr std::uint32_t most_groups = 2 * width + most_entities / width;

std::uint32_t across(std::uint32_t slot) {
    return slot < width ? slot : 2 * width - 1 + slot / width;
}

std::uint32_t down(std::uint32_t slot) {
    return slot < width ? slot : width + slot % width;
}

std::uint16_t at(const Groups& groups, std::size_t index) {
    return index < groups.size() ? groups[index] : std::uint16_t{0};
}

/// `digests` is working memory.
Groups groups_of(const Storage& entities, const Attribute& attribute, std::vector<std::uint64_t>& digests) {
    digest_attribute(entities, attribute, digests);
    if (digests.empty()) return {};
    Groups groups(across(entities.slot_count() - 1) + 1);
    for (std::uint32_t slot = 0; slot < digests.size(); ++slot) {
        if (digests[slot] == 0) continue;
        const std::uint64_t bits = mix64(digests[slot] + slot * golden_step);
        groups[across(slot)] ^= static_cast<std::uint16_t>(bits);
        if (slot >= width) groups[down(slot)] ^= static_cast<std::uint16_t>(bits >> 16U);
    }
    return groups;
}

/// For each changed group the number skipped plus 1, and its hash; then 0.
void write_groups(ByteWriter& writer, const Groups& before, const Groups& now) {
    std::size_t next = 0;
    for (std::size_t index = 0; index < now.size(); ++index) {
        if (before[index] == now[index]) continue;
        writer.number(index - next + 1);
        writer.fixed(now[index], 2);
        next = index + 1;
    }
    writer.number(0);
}

void read_groups(ByteReader& reader, Groups& groups) {
    std::uint32_t next = 0;
    while (const std::uint32_t stride = reader.word(most_groups - next)) {
        next += stride;
        if (next > groups.size()) groups.resize(next);
        groups[next - 1] = static_cast<std::uint16_t>(reader.fixed(2));
    }
}

struct Suspect {
    std::uint32_t slot = no_slot;
    bool is_certain = true;
};

Suspect first_suspect(const Groups& recorded, const Groups& replayed) {
    const auto differs = [&](std::uint32_t group) { return at(recorded, group) != at(replayed, group); };
    const auto is_suspect = [&](std::uint32_t slot) { return differs(across(slot)) && differs(down(slot)); };
    const std::size_t group_count = std::max(recorded.size(), replayed.size());
    for (std::uint32_t slot = 0; across(slot) < group_count; ++slot) {
        if (!is_suspect(slot)) continue;
        // Something in its row differs, so it does if no other slot there is suspect.
        bool is_alone = true;
        for (std::uint32_t other = slot + 1; across(other) == across(slot); ++other) {
            is_alone = is_alone && !is_suspect(other);
        }
        return {slot, is_alone};
    }
    return {};
}

}  // namespace

Clues::Clues(const Catalog& catalog) : attributes_(attributes_in(catalog)), groups_(attributes_.size()) {}

void Clues::write_changes(ByteWriter& writer, const Storage& entities) {
    std::vector<std::uint64_t> digests;
    for (std::size_t attribute = 0; attribute < attributes_.size(); ++attribute) {
        Groups now = groups_of(entities, attributes_[attribute], digests);
        Groups& before = groups_[attribute];
        now.resize(std::max(now.size(), before.size()));
        before.resize(now.size());
        if (now == before) continue;

        const auto known = std::find(numbered_.begin(), numbered_.end(), attribute);
        writer.number(static_cast<std::uint64_t>(known - numbered_.begin()) + 1);
        if (known == numbered_.end()) {
            numbered_.push_back(attribute);
            writer.text(attributes_[attribute].name);
        }
        write_groups(writer, before, now);
        before = std::move(now);
    }
    writer.number(0);
}

void Clues::read_changes(ByteReader& reader) {
    Groups ignored;
    while (const auto number = static_cast<std::size_t>(reader.number(numbered_.size() + 1))) {
        if (number > numbered_.size()) {
            const std::string_view name = reader.text();
            const auto known = std::find_if(attributes_.begin(), attributes_.end(),
                                            [&](const Attribute& ours) { return ours.name == name; });
            numbered_.push_back(static_cast<std::size_t>(known - attributes_.begin()));
        }
        const std::size_t attribute = numbered_[number - 1];
        read_groups(reader, attribute < groups_.size() ? groups_[attribute] : ignored);
    }
}

void Clues::locate(const State& state, Desync& desync) const {
    const Storage& entities = state.entities;
    std::vector<std::uint64_t> digests;
    Suspect first;
    for (std::size_t attribute = 0; attribute < attributes_.size(); ++attribute) {
        const Suspect suspect =
            first_suspect(groups_[attribute], groups_of(entities, attributes_[attribute], digests));
        if (suspect.slot >= first.slot) continue;
        first = suspect;
        desync.field = attributes_[attribute].name;
    }
    if (first.slot == no_slot) return;
    const bool is_alive = first.slot < entities.slot_count() && entities.is_alive(first.slot);
    desync.entity =
        is_alive ? state.names.text(entities.id(first.slot)) : "free slot " + std::to_string(first.slot);
    desync.is_certain = first.is_certain;
}

}  // namespace veer::detail
