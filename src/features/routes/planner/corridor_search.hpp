#pragma once

#include <vector>

#include "features/routes/planner/clearance.hpp"

namespace veer::detail::planner {

/// Steps of searching: those done, and the most that may be.
struct Work {
    std::uint32_t done = 0;
    std::uint32_t limit = none;

    bool is_spent() const { return done >= limit; }
};

/// A* over the junctions, from one source to any number of goals in turn. Each way carries its funnel, so its
/// length is that of the taut line and not of one through the edges' middles.
class CorridorSearch {
public:
    /// Starts afresh. The map must not change until the next call.
    void begin(const Map& map, const Place& source, Radius radius);

    /// Whether the radius can get from the source to `goal`. The climb out of dead ends, which in a maze is
    /// most of a query, then serves reach() too.
    bool is_joined_to(const Place& goal);

    /// Fills `edges` with those crossed from the source to `goal`, which must be reachable, and returns true.
    /// If the work runs out they end at the junction nearest to the goal.
    bool reach(const Place& goal, Work& work, std::vector<Index>& edges);

private:
    /// A way that has come to a junction.
    struct Way {
        Funnel funnel;
        Index entry;   ///< The junction's link by which it came.
        Index parent;  ///< The way that it continues, or none.
        Index edge;    ///< By which it left the parent's junction, or the source's top.
        bool is_expanded;
    };
    /// The least distances to the two ends of a gate, as those who pass it see them.
    struct Ends {
        float left = infinity<float>;
        float right = infinity<float>;
    };
    /// The best of all ways through a link's edge.
    struct Record {
        Ends in;
        Ends out;
        float goal = infinity<float>;  ///< Of those that came in.
        Index round = 0;
    };

    Record& record_of(Index link);
    Ends ends_of(const Funnel& funnel) const;
    bool turns_back(const Funnel& funnel, Ends oncoming) const;
    void climb(Index triangle, std::vector<Index>& edges) const;
    void descend_to(const Place& goal);
    Index top_of(const std::vector<Index>& climbed, const Place& place) const;
    void aim_at(const Place& goal);
    void resume();
    void leave_source(bool is_first);
    void expand(Index way, bool is_first);
    void walk(Funnel funnel, Index parent, Index edge, bool may_offer);
    void cross(Funnel& funnel, Index last, Index edge);
    void follow(Funnel funnel, Index parent, const Junctions::Link& link);
    void offer(const Funnel& funnel, Index entry, Index parent, Index edge);
    void finish(Funnel funnel, Index last, Index parent, Index edge);
    double estimate(const Funnel& funnel) const;
    void push(Index way, double whole);
    Index pop();
    void trace(Index way, Index edge, Index top, std::vector<Index>& edges);

    const Map* map_ = nullptr;
    Place source_;
    double width_ = 0;
    std::vector<Index> ascent_;  ///< The edges from the source out of its dead end.
    bool has_left_ = false;
    Funnel top_funnel_;

    Point goal_;
    std::vector<Index> descent_;  ///< The edges from the goal out of its dead end.
    Index goal_triangle_ = none;
    Index goal_top_ = none;
    std::size_t shared_ = 0;  ///< The last edges of `ascent_`, which the goal's climb has too.
    Index goal_link_ = none;
    Point aim_;  ///< Every way to the goal passes here, and is `beyond_aim_` longer.
    double beyond_aim_ = 0;
    double best_length_ = 0;
    Index best_parent_ = none;
    Index best_edge_ = none;

    Posts posts_;
    std::vector<Way> ways_;
    std::vector<std::uint64_t> open_;  ///< A heap: the key's bits as a float, then the way.
    std::vector<Record> records_;
    Index round_ = 0;
    std::vector<Index> turns_;
};

}  // namespace veer::detail::planner
