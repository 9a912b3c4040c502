#include "spatial/occupancy.hpp"

#include "spatial/shape.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t words_per_box = 8;
constexpr std::size_t fewest_words = 1024;
constexpr std::size_t most_words = std::size_t{1} << 17;

/// A query over more rows than this is left to the tree.
constexpr int most_query_rows = 64;

/// Keeps cell numbers exact in a float.
constexpr double most_cells_along = 1 << 20;

int cell_at(float offset, float cells_per_unit, int count) noexcept {
    return static_cast<int>(clamp(offset * cells_per_unit, 0.0F, static_cast<float>(count - 1)));
}

}  // namespace

void Occupancy::reset(const Aabb& extent, std::size_t box_count) noexcept {
    extent_ = extent;
    marking_budget_ = -1;
    const Vec3d size = to_double(extent.high) - to_double(extent.low);
    const double longest = max(size.x, max(size.y, size.z));
    if (longest < 1e-20 || longest > 1e30) return;

    const std::size_t wanted = fewest_words + words_per_box * box_count;
    const std::size_t word_count = wanted < most_words ? wanted : most_words;
    for (double scale = most_cells_along / longest;; scale *= 0.8) {
        cells_per_unit_ = static_cast<float>(scale);
        counts_[0] = static_cast<int>(size.x * scale) + 1;
        counts_[1] = static_cast<int>(size.y * scale) + 1;
        counts_[2] = static_cast<int>(size.z * scale) + 1;
        words_per_row_ = (counts_[0] + 63) / 64;
        const std::int64_t needed = std::int64_t{words_per_row_} * counts_[1] * counts_[2];
        if (needed <= static_cast<std::int64_t>(word_count)) break;
    }
    words_.assign(word_count, 0);
    marking_budget_ = 32 * static_cast<std::int64_t>(word_count);
}

Occupancy::Cells Occupancy::cells_of(const Aabb& box) const noexcept {
    const Vec3 low = box.low - extent_.low;
    const Vec3 high = box.high - extent_.low;
    return {{cell_at(low.x, cells_per_unit_, counts_[0]), cell_at(low.y, cells_per_unit_, counts_[1]),
             cell_at(low.z, cells_per_unit_, counts_[2])},
            {cell_at(high.x, cells_per_unit_, counts_[0]), cell_at(high.y, cells_per_unit_, counts_[1]),
             cell_at(high.z, cells_per_unit_, counts_[2])}};
}

template <class Visit>
bool Occupancy::any_word(const Cells& cells, const Visit& visit) const noexcept {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    const int first_word = cells.first[0] / 64;
    const int last_word = cells.last[0] / 64;
    for (int word = first_word; word <= last_word; ++word) {
        std::uint64_t mask = all;
        if (word == first_word) mask &= all << (cells.first[0] % 64);
        if (word == last_word) mask &= all >> (63 - cells.last[0] % 64);
        for (int y = cells.first[1]; y <= cells.last[1]; ++y) {
            const int row = (word * counts_[1] + y) * counts_[2];
            for (int z = cells.first[2]; z <= cells.last[2]; ++z) {
                if (visit(row + z, mask)) return true;
            }
        }
    }
    return false;
}

void Occupancy::mark(const Aabb& box) noexcept {
    if (marking_budget_ < 0) return;
    any_word(cells_of(box), [&](int index, std::uint64_t mask) {
        words_[index] |= mask;
        return --marking_budget_ < 0;
    });
}

bool Occupancy::may_overlap(const Aabb& query) const noexcept {
    if (!overlap(query, extent_)) return false;
    if (marking_budget_ < 0) return true;
    const Cells cells = cells_of(query);
    if (cells.rows() > most_query_rows) return true;
    return any_word(cells, [&](int index, std::uint64_t mask) { return (words_[index] & mask) != 0; });
}

}  // namespace veer::detail
