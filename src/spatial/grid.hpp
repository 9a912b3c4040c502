#pragma once

// Points sorted so that neighbors lie side by side in memory. A place in that order is a *slot*.
//
// Space is cut into *segments*: bars along x, one row width across and 128 long. Only occupied segments
// are stored, and they are found by hashing, so memory follows the number of points wherever they are.
// A segment is sorted along x into as many bins as it has points. One that is crowded is ordered as a
// k-d tree instead (Bentley, "Multidimensional Binary Search Trees Used for Associative Searching").
//
// The layout decides only how fast candidates are found. No result may depend on it.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "math/scalar.hpp"
#include "spatial/prefetch.hpp"
#include "spatial/scratch.hpp"
#include "veer/result.hpp"
#include "veer/strided.hpp"

namespace veer::detail {

/// Consecutive slots.
struct SlotRange {
    std::uint32_t begin;
    std::uint32_t end;

    std::uint32_t size() const noexcept { return end - begin; }
};

/// The share of `count` items that falls to one of `tasks`.
inline SlotRange share_of(std::size_t count, std::size_t task, std::size_t tasks) noexcept {
    const std::uint64_t total = count;
    return {static_cast<std::uint32_t>(total * task / tasks),
            static_cast<std::uint32_t>(total * (task + 1) / tasks)};
}

/// Finite, with the faces included. In 2D, z is 0.
struct GridBox {
    float low[3];
    float high[3];
};

struct GridInput {
    /// Points that are not finite are left out.
    VectorsIn positions;
    /// Positive. Queries are fastest when their radius is about this.
    float row_width = 1;
    /// Break ties between equally near points. Empty: the index. Must outlive the queries.
    Strided<const std::uint64_t> ids;
    /// Optional: points to leave out are not 0.
    const std::uint8_t* excluded = nullptr;
    /// Optional: a bit set for each point, by which searches can skip whole crowds.
    /// With `group_indices`, point i has `groups[group_indices[i]]`.
    Strided<const std::uint32_t> groups;
    Strided<const std::uint32_t> group_indices;
    /// Optional: a second vector for each point. To sort it along is cheaper than to fetch it afterwards.
    VectorsIn cargo;
};

class Grid {
public:
    static constexpr std::size_t max_points = std::size_t{1} << 24;
    /// The squares of radii in this range are normal floats.
    static constexpr float min_radius = 1e-12F;
    static constexpr float max_radius = 1e18F;
    /// Coordinate columns can be read this far beyond the last slot.
    static constexpr std::size_t padding = 32;

    struct Segment {
        std::uint32_t key;
        SlotRange slots;
        float first_x;
        float last_x;
        float bins_per_unit;  ///< Negative in a crowded segment, which has a tree.

        bool crowded() const noexcept { return bins_per_unit < 0; }
    };

    /// What is known of a part of a tree that has two halves.
    struct Branch {
        GridBox box;
        std::uint64_t lowest_id;
        std::uint32_t groups;
    };

    /// Sorts the points. `for_each_task(count, work)` must call `work(i)` for each i below `count`,
    /// on up to `concurrency` threads. If memory runs out, the grid is left empty.
    template <class ForEachTask>
    Status build(const GridInput& input, std::size_t concurrency, ForEachTask for_each_task) noexcept {
        if (Status prepared = prepare(input, concurrency); !prepared) return prepared;
        for_each_task(tasks_, [this](std::size_t task) { count_buckets(task); });
        place_buckets();
        for_each_task(tasks_, [this](std::size_t task) { fill_buckets(task); });
        for_each_task(tasks_, [this](std::size_t task) { sort_buckets(task); });
        return {};
    }

    /// The number of slots: the points that were not left out.
    std::uint32_t size() const noexcept { return size_; }
    int dimensions() const noexcept { return dimensions_; }
    float row_width() const noexcept { return input_.row_width; }
    std::size_t memory_used() const noexcept;

    /// One coordinate of every slot. There is no column 2 in 2D.
    const float* column(int axis) const noexcept { return columns_[axis].data(); }
    /// The same of the cargo, if there is one.
    const float* cargo(int axis) const noexcept { return cargo_[axis].data(); }
    /// The input index of every slot.
    const std::uint32_t* indices() const noexcept { return indices_.data(); }
    std::uint64_t id(std::uint32_t slot) const noexcept { return id_of_index(indices_[slot]); }
    Vec3 position(std::uint32_t slot) const noexcept {
        return {columns_[0][slot], columns_[1][slot], dimensions_ == 3 ? columns_[2][slot] : 0};
    }

    /// The segment that covers `point`, or null if it is empty.
    const Segment* segment_at(Vec3 point) const noexcept { return find(key_of(point.x, point.y, point.z)); }

    /// `box` grown so that it holds every point whose rounded distance from it is below `radius`.
    GridBox grown(const GridBox& box, float radius) const noexcept {
        const float margin = radius * 1.00001F;
        const float depth = dimensions_ == 3 ? margin : 0;
        return {{box.low[0] - margin, box.low[1] - margin, box.low[2] - depth},
                {box.high[0] + margin, box.high[1] + margin, box.high[2] + depth}};
    }

    /// Calls `visit(SlotRange)` with ranges that hold every point in `box`, each once, among some others.
    /// Stops and returns false if `visit` does.
    template <class Visit>
    bool for_each_range(const GridBox& box, Visit&& visit) const noexcept {
        return for_each_segment(box, [&](const Segment& segment) { return ranges_of(segment, box, visit); });
    }

    /// Calls `visit(const Segment&)` once for each segment that may meet `box`, until it returns false.
    template <class Visit>
    bool for_each_segment(const GridBox& box, Visit&& visit) const noexcept {
        const Cells cells = cells_of(box);
        if (too_many(cells)) return for_every_segment(visit);
        for (std::uint32_t x = cells.low[0]; x <= cells.high[0]; ++x) {
            for (std::uint32_t z = cells.low[2]; z <= cells.high[2]; ++z) {
                for (std::uint32_t y = cells.low[1]; y <= cells.high[1]; ++y) {
                    const Segment* segment = find(key_of_cell(x, y, z));
                    if (segment != nullptr && !visit(*segment)) return false;
                }
            }
        }
        return true;
    }

    /// Whether `box` is so large that a search of it visits every segment.
    bool covers_everything(const GridBox& box) const noexcept { return too_many(cells_of(box)); }

    /// The slots of a segment without a tree that may have an x in the range.
    SlotRange slots_between(const Segment& segment, float low_x, float high_x) const noexcept {
        const std::uint32_t* starts = bin_starts_.data() + segment.slots.begin;
        const auto bin = [&](float x) { return bin_of(segment, clamp(x, segment.first_x, segment.last_x)); };
        return {starts[bin(low_x)], starts[bin(high_x) + 1]};
    }

    /// Starts to fetch what a search of `slot` will read.
    void prefetch_slot(std::uint32_t slot) const noexcept {
        prefetch(bin_starts_.data() + slot);
        for (int axis = 0; axis < dimensions_; ++axis) {
            prefetch(column(axis) + slot);
            if (has_cargo()) prefetch(cargo(axis) + slot);
        }
    }

    // A tree is implicit: a crowded segment's slots are its root, and a part is cut at `middle_of`.
    static bool is_leaf(SlotRange part) noexcept { return part.size() < 2 * leaf_size; }
    static std::uint32_t middle_of(SlotRange part) noexcept {
        return part.begin + (part.size() + leaf_size) / (2 * leaf_size) * leaf_size;
    }
    const Branch& branch(SlotRange part) const noexcept { return branches_[middle_of(part) / leaf_size]; }

private:
    friend class RangeFinder;

    static constexpr std::uint32_t leaf_size = 8;
    /// Keys are distinct within a cube of this many segments a side. Further apart, two segments may
    /// share a key and are then stored as one.
    static constexpr std::uint32_t key_period = 1289;
    static constexpr std::uint32_t left_out_key = 0x80000000;

    /// A point on its way to its slot.
    struct Entry {
        float position[3];
        std::uint32_t index;
        std::uint32_t key;  ///< Its segment's key, and later its bin.
        float cargo[3];
    };

    /// The segments whose keys end in the same bits. They are stored from `segments_[first_slot]` on,
    /// by rising key, so that buckets can be sorted independently.
    struct Bucket {
        std::uint32_t first_slot;
        std::uint32_t segment_count;
    };

    struct Cells {
        std::uint32_t low[3];
        std::uint32_t high[3];

        bool operator==(const Cells&) const = default;
    };

    /// The cells this far from the origin are unbounded.
    static constexpr float outermost_cell = 4e6F;

    /// Numbers the cells along an axis. Adding the constant leaves the nearest integer in the low bits.
    static std::uint32_t inner_cell_of(float scaled) noexcept {
        return std::bit_cast<std::uint32_t>(scaled + 0x1.8p23F);
    }
    static std::uint32_t cell_of(float scaled) noexcept {
        return inner_cell_of(clamp(scaled, -outermost_cell, outermost_cell));
    }
    static std::uint32_t key_of_cell(std::uint32_t x, std::uint32_t y, std::uint32_t z) noexcept {
        return (y + z * key_period + x * (key_period * key_period)) & ~left_out_key;
    }
    /// `x` lies within the segment.
    static std::int32_t bin_of(const Segment& segment, float x) noexcept {
        return static_cast<std::int32_t>((x - segment.first_x) * segment.bins_per_unit);
    }
    std::uint32_t key_of(float x, float y, float z) const noexcept {
        return key_of_cell(cell_of(x * cells_per_unit_[0]), cell_of(y * cells_per_unit_[1]),
                           cell_of(z * cells_per_unit_[2]));
    }
    std::uint64_t id_of_index(std::uint32_t index) const noexcept {
        return input_.ids.count == 0 ? index : input_.ids[index];
    }

    Cells cells_of(const GridBox& box) const noexcept {
        const auto cell = [&](const float* corner, int axis) {
            return cell_of(corner[axis] * cells_per_unit_[axis]);
        };
        return {{cell(box.low, 0), cell(box.low, 1), cell(box.low, 2)},
                {cell(box.high, 0), cell(box.high, 1), cell(box.high, 2)}};
    }

    bool too_many(const Cells& cells) const noexcept {
        const std::uint64_t x = cells.high[0] - cells.low[0] + 1;
        const std::uint64_t y = cells.high[1] - cells.low[1] + 1;
        const std::uint64_t z = cells.high[2] - cells.low[2] + 1;
        return (x | y | z) >= key_period || x * y * z > bucket_count_ + 32;
    }

    const Segment* find(std::uint32_t key) const noexcept {
        const Bucket bucket = buckets_[key & (bucket_count_ - 1)];
        if (bucket.segment_count == 0) return nullptr;
        const Segment* first = segments_.data() + bucket.first_slot;
        for (std::uint32_t count = bucket.segment_count; count > 1; count -= count / 2) {
            first += first[count / 2].key <= key ? count / 2 : 0;
        }
        return first->key == key ? first : nullptr;
    }

    template <class Visit>
    bool for_every_segment(Visit& visit) const noexcept {
        for (const Bucket& bucket : std::span(buckets_.data(), bucket_count_)) {
            for (std::uint32_t i = 0; i < bucket.segment_count; ++i) {
                if (!visit(segments_[bucket.first_slot + i])) return false;
            }
        }
        return true;
    }

    template <class Visit>
    bool ranges_of(const Segment& segment, const GridBox& box, Visit& visit) const noexcept {
        if (segment.crowded()) return for_each_tree_range(segment.slots, box, visit);
        return visit(slots_between(segment, box.low[0], box.high[0]));
    }

    template <class Visit>
    bool for_each_tree_range(SlotRange part, const GridBox& box, Visit& visit) const noexcept {
        if (is_leaf(part)) return visit(part);
        const GridBox& own = branch(part).box;
        bool inside = true;
        for (int axis = 0; axis < 3; ++axis) {
            if (own.low[axis] > box.high[axis] || own.high[axis] < box.low[axis]) return true;
            inside = inside && own.low[axis] >= box.low[axis] && own.high[axis] <= box.high[axis];
        }
        if (inside) return visit(part);
        const std::uint32_t middle = middle_of(part);
        return for_each_tree_range({part.begin, middle}, box, visit) &&
               for_each_tree_range({middle, part.end}, box, visit);
    }

    Status prepare(const GridInput& input, std::size_t concurrency) noexcept;
    void count_buckets(std::size_t task) noexcept;
    template <int D>
    void count_buckets_in(std::size_t task) noexcept;
    void place_buckets() noexcept;
    void fill_buckets(std::size_t task) noexcept;
    template <int D, bool HasCargo>
    void fill_buckets_in(std::size_t task) noexcept;
    void sort_buckets(std::size_t task) noexcept;
    void sort_bucket(Bucket& bucket, SlotRange slots) noexcept;
    Segment sort_segment(SlotRange slots) noexcept;
    bool sort_into_bins(Segment segment) noexcept;
    template <int D, bool HasCargo>
    void store_in_bins(SlotRange slots) noexcept;
    Branch sort_tree(SlotRange part) noexcept;
    void store(const Entry& entry, std::uint32_t slot, int dimensions, bool with_cargo) noexcept;
    bool has_cargo() const noexcept { return input_.cargo.count != 0; }
    std::uint32_t* task_counts(std::size_t task) noexcept;

    GridInput input_;
    int dimensions_ = 2;
    std::uint32_t size_ = 0;
    std::uint32_t bucket_count_ = 0;  ///< A power of two.
    std::size_t tasks_ = 1;
    float cells_per_unit_[3] = {};

    Scratch<float> columns_[3];
    Scratch<float> cargo_[3];
    Scratch<std::uint32_t> indices_;
    Scratch<Bucket> buckets_;
    Scratch<Segment> segments_;
    Scratch<std::uint32_t> bin_starts_;  ///< A segment's bins have the same places here as its slots.
    Scratch<Branch> branches_;

    // Used only while building. The keys share the memory of `indices_`.
    Scratch<Entry> entries_;
    Scratch<std::uint32_t> counts_;
};

}  // namespace veer::detail
