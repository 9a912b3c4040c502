#include "features/routes/group_column.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/hash.hpp"
#include "math/vector.hpp"

namespace veer::detail {

GroupColumn::GroupColumn(const RouteMap& map, const veer::Route& lead, float radius,
                         std::vector<std::uint64_t>& sights)
    : map_(map),
      lead_(lead),
      sights_(sights),
      radius_(radius),
      left_(perpendicular(direction_to(lead.points.front(), lead.points[min(lead.points.size() - 1, 1)]))),
      least_(infinity<float>),
      most_(-infinity<float>) {
    sights_.assign(1024, 0);
}

void GroupColumn::add_member(Vec2 position) {
    least_ = min(least_, dot(left_, position));
    most_ = max(most_, dot(left_, position));
    ++members_;
}

void GroupColumn::join(veer::Route& route, std::size_t corners) {
    keep_together(route);
    if (most_ > least_) keep_lane(route.points, corners);
}

/// The members of one lane ask the same questions.
bool GroupColumn::is_free(Vec2 from, Vec2 to, float radius) {
    std::uint64_t hash = mix64(std::bit_cast<std::uint32_t>(radius));
    for (const Vec2 end : {from, to}) {
        hash = hash_combine(hash, std::bit_cast<std::uint64_t>(end));
    }
    std::uint64_t& sight = sights_[static_cast<std::size_t>((hash >> 32U) % sights_.size())];
    if (sight / 2 != hash / 2) {
        ++sweeps_;
        sight = hash / 2 * 2 + (map_.line_of_sight(from, to, radius).value_or(false) ? 1 : 0);
    }
    return sight % 2 == 1;
}

/// A member whose own way is on the other side of something takes the lead's, if that costs little more.
void GroupColumn::keep_together(veer::Route& route) {
    constexpr float most_extra = 0.1F;
    if (route.points.size() < 3 || lead_.points.size() < 3 || route.status != lead_.status) return;
    const auto passes = [&](const veer::Route& one, Vec2 corner) {
        return std::ranges::any_of(one.points,
                                   [&](Vec2 own) { return distance(own, corner) <= 3 * radius_; });
    };
    if (passes(route, lead_.points[1]) || passes(lead_, route.points[1])) return;
    const Vec2 start = route.points.front();
    const float extra = distance(start, lead_.points[1]) - distance(lead_.points[0], lead_.points[1]);
    if (lead_.cost + extra > route.cost * (1 + most_extra) || !is_free(start, lead_.points[1], radius_ / 2))
        return;
    route.points = lead_.points;
    route.points.front() = start;
}

/// Moves each corner outward by the member's place in the column, as far as there is room, so that a group
/// rounds it abreast.
void GroupColumn::keep_lane(std::vector<Vec2>& points, std::size_t corners) {
    const float width = min(most_ - least_, 2.5F * radius_ * sqrt(static_cast<float>(members_)));
    const float lanes = width > 2 * radius_ ? floor(width / (2 * radius_) + 0.5F) : 1;
    const float across = (dot(left_, points.front()) - least_) / (most_ - least_);  // 1 at the left edge.
    const float share = lanes > 1 ? floor(across * lanes + 0.5F) / lanes : across;
    Vec2 before = points.front();
    for (std::size_t index = 1; index + 1 < min(points.size(), corners); ++index) {
        const Vec2 corner = points[index];
        const Vec2 in = direction_to(std::exchange(before, corner), corner);
        const Vec2 out = direction_to(corner, points[index + 1]);
        const bool turns_left = cross(in, out) > 0;
        const Vec2 outward = unit(perpendicular(in + out)) * (turns_left ? -1.0F : 1.0F);
        for (float shift = width * (turns_left ? 1 - share : share); shift > radius_ / 2; shift /= 2) {
            const Vec2 moved = corner + outward * shift;
            if (!is_free(points[index - 1], moved, radius_) || !is_free(moved, points[index + 1], radius_))
                continue;
            points[index] = moved;
            break;
        }
    }
}

}  // namespace veer::detail
