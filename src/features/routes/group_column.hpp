#pragma once

// Making one column of the routes of a group's members.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "veer/route_map.hpp"

namespace veer::detail {

class GroupColumn {
public:
    /// `lead` is the route of the member in the middle. `sights` is working memory. These and `map` must
    /// outlive the column.
    GroupColumn(const RouteMap& map, const veer::Route& lead, float radius,
                std::vector<std::uint64_t>& sights);

    /// Tells it where one of the group stands. All must be added before any route is joined.
    void add_member(Vec2 position);

    /// Has a member's route pass things on the lead's side, and keep to a lane of its own for `corners`
    /// points.
    void join(veer::Route& route, std::size_t corners);

    /// How many lines of sight it has tested.
    int sweeps() const { return sweeps_; }

private:
    bool is_free(Vec2 from, Vec2 to, float radius);
    void keep_together(veer::Route& route);
    void keep_lane(std::vector<Vec2>& points, std::size_t corners);

    const RouteMap& map_;
    const veer::Route& lead_;
    std::vector<std::uint64_t>& sights_;  // Hashes of recent lines of sight. The lowest bit is the answer.
    float radius_;
    Vec2 left_;    // Across the lead's first leg.
    float least_;  // How far the members reach that way.
    float most_;
    int members_ = 0;
    int sweeps_ = 0;
};

}  // namespace veer::detail
