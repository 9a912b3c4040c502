#include "spatial/grid.hpp"

#include <algorithm>
#include <utility>

#include "math/vector.hpp"
#include "spatial/large_pages.hpp"
#include "spatial/selection.hpp"

namespace veer::detail {
namespace {

constexpr float segment_length = 128;  // In row widths.
/// This few points are searched faster as one segment.
constexpr std::size_t few_points = 32;
constexpr std::size_t points_per_bucket = 16;
constexpr std::size_t min_points_per_task = 4096;
constexpr std::size_t max_tasks = 16;
/// Between the tasks' counts, which would otherwise compete for the same places in the cache.
constexpr std::size_t counts_gap = 16;
/// A block may reach into the gap.
constexpr std::size_t buckets_per_block = counts_gap;
constexpr std::size_t entries_a_line = 2;  // Of the cache.
/// A segment is crowded if one bin, or the average stretch of one row width, holds more than this.
constexpr std::uint32_t crowded_bin = 32;
constexpr float crowded_stretch = 64;

template <class Point>
GridBox box_of(std::span<Point> points) {
    const auto place_of = [](const Point& point) {
        return Vec3{point.position[0], point.position[1], point.position[2]};
    };
    Vec3 low = place_of(points[0]);
    Vec3 high = low;
    for (const Point& point : points) {
        const Vec3 place = place_of(point);
        low = {min(low.x, place.x), min(low.y, place.y), min(low.z, place.z)};
        high = {max(high.x, place.x), max(high.y, place.y), max(high.z, place.z)};
    }
    return {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

int longest_axis(const GridBox& box) {
    int longest = 0;
    for (int axis = 1; axis < 3; ++axis) {
        if (box.high[axis] - box.low[axis] > box.high[longest] - box.low[longest]) longest = axis;
    }
    return longest;
}

template <int D>
void copy_vector(const VectorsIn& from, std::size_t index, float* to) {
    to[0] = from.axis(0)[index];
    to[1] = from.axis(1)[index];
    to[2] = D == 3 ? from.axis(2)[index] : 0;
}

}  // namespace

Status Grid::prepare(const GridInput& input, std::size_t concurrency) noexcept {
    const std::size_t count = input.positions.count;
    if (count > max_points) return Error(ErrorCode::limit_exceeded, "positions", "must be at most 16777216");

    size_ = 0;
    input_ = input;
    dimensions_ = input.positions.dimensions();
    tasks_ = std::max<std::size_t>(1, std::min({count / min_points_per_task, concurrency, max_tasks}));
    bucket_count_ = static_cast<std::uint32_t>(std::bit_ceil(count / points_per_bucket));
    const float rows_per_unit = count <= few_points ? 0 : 1 / input.row_width;
    cells_per_unit_[0] = rows_per_unit / segment_length;
    cells_per_unit_[1] = rows_per_unit;
    cells_per_unit_[2] = dimensions_ == 3 ? rows_per_unit : 0;

    const std::size_t entry_bytes = entries_.bytes();
    bool reserved = indices_.reserve(count) && buckets_.reserve(bucket_count_ + 1) &&
                    segments_.reserve(count) && bin_starts_.reserve(count + 1) &&
                    branches_.reserve(count / leaf_size) && entries_.reserve(count + entries_a_line) &&
                    counts_.reserve(tasks_ * (bucket_count_ + counts_gap));
    for (int axis = 0; axis < dimensions_; ++axis) {
        reserved = reserved && columns_[axis].reserve(count + padding);
        if (has_cargo()) reserved = reserved && cargo_[axis].reserve(count + padding);
    }
    if (!reserved) return Error(ErrorCode::out_of_memory, "positions", "no memory for the neighbor grid");
    if (entries_.bytes() != entry_bytes) prefer_large_pages(entries_.data(), entries_.bytes());
    return {};
}

/// One task's count for each bucket.
std::uint32_t* Grid::task_counts(std::size_t task) noexcept {
    return counts_.data() + task * (bucket_count_ + counts_gap);
}

template <int D>
void Grid::count_buckets_in(std::size_t task) noexcept {
    const VectorsIn positions = input_.positions;
    const std::uint8_t* const excluded = input_.excluded;
    const SlotRange share = share_of(positions.count, task, tasks_);
    const std::uint32_t bucket_mask = bucket_count_ - 1;
    const float along = cells_per_unit_[0];
    const float across = cells_per_unit_[1];
    std::uint32_t* const counts = task_counts(task);
    std::uint32_t* const keys = indices_.data();
    std::fill_n(counts, bucket_count_ + counts_gap, 0);
    for (std::size_t i = share.begin; i < share.end; ++i) {
        const Vec3 point{positions.axis(0)[i], positions.axis(1)[i], D == 3 ? positions.axis(2)[i] : 0};
        const Vec3 scaled{point.x * along, point.y * across, D == 3 ? point.z * across : 0};
        std::uint32_t key =
            key_of_cell(inner_cell_of(scaled.x), inner_cell_of(scaled.y), inner_cell_of(scaled.z));
        if (!(squared_length(scaled) < outermost_cell * outermost_cell / 2)) [[unlikely]] {
            key = is_finite(point) ? key_of(point.x, point.y, point.z) : left_out_key;
        }
        if (excluded != nullptr && excluded[i] != 0) key = left_out_key;
        keys[i] = key;
        if (key != left_out_key) ++counts[key & bucket_mask];
    }
}

void Grid::count_buckets(std::size_t task) noexcept {
    if (dimensions_ == 3) {
        count_buckets_in<3>(task);
    } else {
        count_buckets_in<2>(task);
    }
}

/// Gives each bucket its slots, and turns each count into the place in the bucket from which that task fills
/// it. This runs on one thread, so it takes the buckets in blocks that the compiler vectorises.
void Grid::place_buckets() noexcept {
    std::uint32_t slot = 0;
    for (std::size_t first = 0; first < bucket_count_; first += buckets_per_block) {
        std::uint32_t sizes[buckets_per_block] = {};
        for (std::size_t task = 0; task < tasks_; ++task) {
            std::uint32_t* const counts = task_counts(task) + first;
            for (std::size_t i = 0; i < buckets_per_block; ++i) {
                sizes[i] += std::exchange(counts[i], sizes[i]);
            }
        }
        const std::size_t end = std::min<std::size_t>(first + buckets_per_block, bucket_count_);
        for (std::size_t bucket = first; bucket < end; ++bucket) {
            buckets_[bucket] = {slot, 0};
            slot += sizes[bucket - first];
        }
    }
    size_ = slot;
    buckets_[bucket_count_] = {size_, 0};
    bin_starts_[size_] = size_;
    for (int axis = 0; axis < dimensions_; ++axis) {
        std::fill_n(columns_[axis].data() + size_, padding, 0.0F);
        if (has_cargo()) std::fill_n(cargo_[axis].data() + size_, padding, 0.0F);
    }
}

template <int D, bool HasCargo>
void Grid::fill_buckets_in(std::size_t task) noexcept {
    const VectorsIn positions = input_.positions;
    const VectorsIn cargo = input_.cargo;
    const SlotRange share = share_of(positions.count, task, tasks_);
    const std::uint32_t bucket_mask = bucket_count_ - 1;
    std::uint32_t* const next_slots = task_counts(task);
    for (std::uint32_t bucket = 0; bucket <= bucket_mask; ++bucket) {
        next_slots[bucket] += buckets_[bucket].first_slot;
    }
    const std::uint32_t* const keys = indices_.data();
    Entry* const entries = entries_.data();
    for (std::size_t i = share.begin; i < share.end; ++i) {
        const std::uint32_t key = keys[i];
        if (key == left_out_key) continue;
        Entry& entry = entries[next_slots[key & bucket_mask]++];
        prefetch(&entry + entries_a_line);  // The buckets are too many for the processor to foresee.
        copy_vector<D>(positions, i, entry.position);
        entry.index = static_cast<std::uint32_t>(i);
        entry.key = key;
        if constexpr (HasCargo) copy_vector<D>(cargo, i, entry.cargo);
    }
}

void Grid::fill_buckets(std::size_t task) noexcept {
    if (dimensions_ == 3) {
        has_cargo() ? fill_buckets_in<3, true>(task) : fill_buckets_in<3, false>(task);
    } else {
        has_cargo() ? fill_buckets_in<2, true>(task) : fill_buckets_in<2, false>(task);
    }
}

void Grid::sort_buckets(std::size_t task) noexcept {
    const SlotRange share = share_of(size_, task, tasks_);
    Bucket* bucket = std::partition_point(buckets_.data(), buckets_.data() + bucket_count_,
                                          [&](const Bucket& each) { return each.first_slot < share.begin; });
    for (; bucket->first_slot < share.end; ++bucket) {
        const SlotRange slots{bucket->first_slot, bucket[1].first_slot};
        if (slots.size() > 0) sort_bucket(*bucket, slots);
    }
}

void Grid::sort_bucket(Bucket& bucket, SlotRange slots) noexcept {
    // A bucket mostly holds one segment or two, and moving these to the front is cheaper than a sort.
    constexpr std::uint32_t most_moved_to_front = 4;
    Entry* const last = entries_.data() + slots.end;
    while (slots.size() > 0) {
        Entry* const first = entries_.data() + slots.begin;
        Entry* end = last;
        if (bucket.segment_count < most_moved_to_front) {
            std::uint32_t lowest = first->key;
            std::uint32_t differing_bits = 0;
            for (const Entry& entry : std::span(first, last)) {
                lowest = std::min(lowest, entry.key);
                differing_bits |= entry.key ^ first->key;
            }
            const auto is_lowest = [&](const Entry& entry) { return entry.key == lowest; };
            if (differing_bits != 0) end = std::partition(first, last, is_lowest);
        } else {
            const auto by_key = [](const Entry& a, const Entry& b) { return a.key < b.key; };
            if (bucket.segment_count == most_moved_to_front) std::sort(first, last, by_key);
            end = std::find_if(first, last, [&](const Entry& entry) { return entry.key != first->key; });
        }
        const SlotRange own{slots.begin, static_cast<std::uint32_t>(end - entries_.data())};
        segments_[bucket.first_slot + bucket.segment_count++] = sort_segment(own);
        slots.begin = own.end;
    }
}

Grid::Segment Grid::sort_segment(SlotRange slots) noexcept {
    const std::span entries(entries_.data() + slots.begin, slots.size());
    float first_x = entries[0].position[0];
    float last_x = first_x;
    for (const Entry& entry : entries) {
        first_x = min(first_x, entry.position[0]);
        last_x = max(last_x, entry.position[0]);
    }
    const auto count = static_cast<float>(slots.size());
    const float length = max(last_x - first_x, min_radius);
    Segment segment{entries[0].key, slots, first_x, last_x, (count - 1) / length};

    const float stretches = min(length / input_.row_width, segment_length) + 1;
    if (!is_finite(length) || count > crowded_stretch * stretches || !sort_into_bins(segment)) {
        segment.bins_per_unit = -1;
        bin_starts_[slots.begin] = slots.begin;  // Ends the last bin of the segment before.
        sort_tree(slots);
    }
    return segment;
}

/// False, with nothing stored, if a bin is crowded.
bool Grid::sort_into_bins(Segment segment) noexcept {
    const std::span entries(entries_.data() + segment.slots.begin, segment.slots.size());
    const std::span bins(bin_starts_.data() + segment.slots.begin, segment.slots.size());
    std::fill(bins.begin(), bins.end(), 0);
    for (Entry& entry : entries) {
        entry.key = bin_of(segment, entry.position[0]);
        ++bins[entry.key];
    }
    std::uint32_t end = segment.slots.begin;
    for (std::uint32_t& bin : bins) {
        if (bin > crowded_bin) return false;
        end += bin;
        bin = end;
    }
    if (dimensions_ == 3) {
        has_cargo() ? store_in_bins<3, true>(segment.slots) : store_in_bins<3, false>(segment.slots);
    } else {
        has_cargo() ? store_in_bins<2, true>(segment.slots) : store_in_bins<2, false>(segment.slots);
    }
    return true;
}

/// Turns the bins' ends into their starts on the way.
template <int D, bool HasCargo>
void Grid::store_in_bins(SlotRange slots) noexcept {
    std::uint32_t* const bins = bin_starts_.data() + slots.begin;
    for (const Entry& entry : std::span(entries_.data() + slots.begin, slots.size())) {
        store(entry, --bins[entry.key], D, HasCargo);
    }
}

/// Coincident points are split by id, so that a search in a pile finds the lowest ids without a scan.
Grid::Branch Grid::sort_tree(SlotRange part) noexcept {
    const std::span entries(entries_.data() + part.begin, part.size());
    Branch branch{{}, ~std::uint64_t{0}, 0};
    if (is_leaf(part)) {
        for (std::uint32_t slot = part.begin; slot < part.end; ++slot) {
            const std::uint32_t index = entries_[slot].index;
            const std::uint32_t row = input_.group_indices.count == 0 ? index : input_.group_indices[index];
            branch.lowest_id = std::min(branch.lowest_id, id_of_index(index));
            branch.groups |= input_.groups.count == 0 ? ~0U : input_.groups[row];
            store(entries_[slot], slot, dimensions_, has_cargo());
        }
        return branch;
    }

    branch.box = box_of(entries);
    const int axis = longest_axis(branch.box);
    const std::uint32_t middle = middle_of(part);
    const auto before = [&](const Entry& a, const Entry& b) {
        if (a.position[axis] != b.position[axis]) return a.position[axis] < b.position[axis];
        return id_of_index(a.index) < id_of_index(b.index);
    };
    const auto split_by = [&](const auto& key_of) {
        select_nth(entries.data(), &entries_[middle], entries.data() + entries.size(), key_of, before);
    };
    if (branch.box.low[axis] < branch.box.high[axis]) {
        split_by([axis](const Entry& entry) { return entry.position[axis]; });
    } else {
        split_by([this](const Entry& entry) { return id_of_index(entry.index); });
    }
    const Branch low = sort_tree({part.begin, middle});
    const Branch high = sort_tree({middle, part.end});
    branch.lowest_id = std::min(low.lowest_id, high.lowest_id);
    branch.groups = low.groups | high.groups;
    branches_[middle / leaf_size] = branch;
    return branch;
}

inline void Grid::store(const Entry& entry, std::uint32_t slot, int dimensions, bool with_cargo) noexcept {
    const auto store_axis = [&](int axis) {
        columns_[axis][slot] = entry.position[axis];
        if (with_cargo) cargo_[axis][slot] = entry.cargo[axis];
    };
    store_axis(0);
    store_axis(1);
    if (dimensions == 3) store_axis(2);
    indices_[slot] = entry.index;
}

std::size_t Grid::memory_used() const noexcept {
    std::size_t bytes = indices_.bytes() + buckets_.bytes() + segments_.bytes() + bin_starts_.bytes() +
                        branches_.bytes() + entries_.bytes() + counts_.bytes();
    for (int axis = 0; axis < 3; ++axis) {
        bytes += columns_[axis].bytes() + cargo_[axis].bytes();
    }
    return bytes;
}

}  // namespace veer::detail
