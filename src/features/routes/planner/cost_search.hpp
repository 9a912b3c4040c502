#pragma once

#include <span>
#include <vector>

#include "features/routes/planner/corridor_search.hpp"
#include "features/routes/planner/sparse_grid.hpp"
#include "features/routes/planner/terrain.hpp"

namespace veer::detail::planner {

/// What it costs to cross the ground: the tiles, and discs of extra cost.
struct Ground {
    struct Disc {
        Point center;
        double radius;
        double extra;
    };

    bool has_costs() const { return terrain->has_costs() || !discs.empty(); }
    /// At least the length. A solid tile counts as 1, as a line may run along its rim.
    double cost(Point from, Point to) const;
    /// The same between the centers of two cells that touch.
    double step_cost(Point from, Point to) const;
    /// What the discs add to a segment of the length `whole`.
    double disc_cost(Point from, Point to, double whole) const;

    const Terrain* terrain = nullptr;
    std::vector<Disc> discs;
};

/// Finds cheap ways over dear ground, from one source to a group: A* between the centers of cells, each step
/// checked against the mesh. It tells where a route should bend; the corridor search then makes the legs.
class CostSearch {
public:
    /// Spreads from `source` until it has come to each of `goals`, or would cost more than `most`. Returns
    /// false if the work ran out.
    bool spread(const Map& map, const Ground& ground, const Place& source, std::span<const Point> goals,
                double most, Radius radius, Work& work);

    /// Fills `bends` with the points at which the way from `goal` to the source turns. False if none was
    /// found.
    bool trace(Point goal, std::vector<Point>& bends) const;

private:
    struct Node {
        float cost = infinity<float>;
        Index parent = none;
        Index triangle = none;
        bool is_closed = false;
    };
    struct Open {
        float key;
        Index node;

        bool operator<(const Open& other) const {
            return key != other.key ? key > other.key : node > other.node;
        }
    };
    struct Arrival {
        Index node = none;
        double cost = infinity<double>;
    };

    void lay_out(double most, Radius radius);
    Point center(Index node) const;
    Index node_at(Point p, int right, int up) const;
    bool is_closed(Index node) const { return nodes_[node].is_closed; }
    Index cross(const Place& from, Point to) const;
    void relax(Index parent, const Place& from, double cost, Index node);
    double crowding(const Place& place);
    Arrival last_node(Point goal) const;

    const Map* map_ = nullptr;
    const Ground* ground_ = nullptr;
    Place source_;
    Radius radius_;
    Sweeper sweeper_;
    Box goals_;
    Point corner_;
    double pitch_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    SparseGrid<Node> nodes_;
    std::vector<Open> open_;
};

}  // namespace veer::detail::planner
