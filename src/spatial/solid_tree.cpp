#include "spatial/solid_tree.hpp"

#include <algorithm>

namespace veer::detail {
namespace {

float Vec3::* longest_axis(const Aabb& box) noexcept {
    const Vec3 size = box.high - box.low;
    if (size.x >= size.y && size.x >= size.z) return &Vec3::x;
    return size.z >= size.y ? &Vec3::z : &Vec3::y;
}

SolidTree::Hull hull_of(const Solid& solid, const Aabb& box) noexcept {
    const Vec3 center = box.low * 0.5F + box.high * 0.5F;
    const double half_diagonal = length(to_double(box.high) - to_double(box.low)) / 2;
    const double radius = min(solid.outer_radius(), half_diagonal) * 1.001 + 1e-6 * largest_component(center);
    return {center, static_cast<float>(min(radius, static_cast<double>(largest<float>)))};
}

}  // namespace

void SolidTree::clear() noexcept {
    items_.clear();
    nodes_.clear();
    built_count_ = 0;
}

void SolidTree::build() {
    if (built_count_ == items_.size()) return;
    nodes_.clear();
    boxes_.clear();
    hulls_.clear();
    leaves_.clear();
    for (std::uint32_t item = 0; item < items_.size(); ++item) {
        const Aabb& box = boxes_.emplace_back(items_[item].solid.bounds());
        leaves_.push_back({hulls_.emplace_back(hull_of(items_[item].solid, box)).center, item});
    }
    build_subtree(leaves_.data(), leaves_.data() + leaves_.size());
    grid_.build(boxes_, nodes_.front().box);
    built_count_ = items_.size();
}

// Splits at the median of a total order, so the tree is the same for any order of adding.
void SolidTree::build_subtree(Leaf* first, Leaf* last) {
    const std::size_t index = nodes_.size();
    nodes_.push_back({boxes_[first->item], 0, first->item});
    if (last - first > 1) {
        Aabb centers{first->center, first->center};
        for (const Leaf* leaf = first; leaf != last; ++leaf) {
            centers = merge(centers, {leaf->center, leaf->center});
        }
        const auto axis = longest_axis(centers);
        Leaf* const middle = first + (last - first) / 2;
        std::nth_element(first, middle, last, [&](const Leaf& a, const Leaf& b) {
            if (a.center.*axis != b.center.*axis) return a.center.*axis < b.center.*axis;
            return items_[a.item].key < items_[b.item].key;
        });
        build_subtree(first, middle);
        build_subtree(middle, last);
        const Node& left = nodes_[index + 1];
        nodes_[index].box = merge(left.box, nodes_[left.next].box);
    }
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

[[gnu::flatten]] void SolidTree::find(const Aabb& query, Found& found) const noexcept {
    found.is_complete = true;
    found.count = 0;
    if (empty() || !overlap(query, extent())) return;
    const BoxGrid::Cells cells = grid_.cells_of(query);
    const std::uint32_t entries = grid_.entries_in(cells);
    if (entries == 0) return;
    found.is_complete = entries + (cells.last_row - cells.first_row) <= Found::capacity;
    if (!found.is_complete) return;

    std::uint32_t count = 0;
    for (const std::uint32_t item : std::span(found.items, grid_.list(cells, found.items))) {
        found.items[count] = item;
        count += overlap(boxes_[item], query) ? 1 : 0;
    }
    found.count = count;
}

}  // namespace veer::detail
