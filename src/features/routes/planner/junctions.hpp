#pragma once

#include <span>
#include <vector>

#include "features/routes/planner/funnel.hpp"
#include "features/routes/planner/mesh.hpp"

namespace veer::detail::planner {

/// The graph that is searched in place of the mesh (Demyen and Buro, 2006). Dead ends are peeled off the free
/// triangles, leaf by leaf. In the core that remains, a triangle with three ways on is a junction, and rows
/// of triangles with two link the junctions. A maximum spanning forest of the links says what is reachable.
///
/// Widths are squared throughout.
class Junctions {
public:
    /// What a link does to a funnel: a vertex times 4, plus one of these. A jump goes from an end of the gate
    /// to the vertex, and starts a new funnel there.
    enum Step : Index { add_left, add_right, jump_from_left, jump_from_right };

    /// The way out of junction j through its triangle's edge i is link 3j + i.
    struct Link {
        double width = 0;        ///< Of its narrowest edge.
        double jump_length = 0;  ///< Of the stretch that all ways through it share, which a jump skips.
        Index back = none;       ///< The same link from its other end.
        Index first_step = 0;
        Index step_count = 0;
        Index edge = none;
    };

    /// In place of the link of a passage that lies on a loop without junctions.
    static constexpr Index ring = none - 1;

    void update(const Mesh& mesh, std::span<const Index> changed);

    Index link_slots() const { return static_cast<Index>(links_.size()); }
    const Link& link(Index index) const { return links_[index]; }
    /// Only the vertices that a shortest way can touch.
    std::span<const Index> steps(const Link& link) const {
        return std::span(steps_).subspan(link.first_step, link.step_count);
    }

    /// For a triangle in a dead end, the edge that leads out of it; else none. Where there is no core, one
    /// triangle has no way out, and which one depends on the order of edits.
    Index way_out(Index triangle) const {
        return roles_[triangle] < 3 ? triangle * 3 + roles_[triangle] : none;
    }
    bool is_junction(Index triangle) const { return roles_[triangle] == junction; }
    /// Whether the edge leads to a triangle of the core.
    bool leads_on(const Triangulation& triangles, Index edge) const {
        return triangles.is_open(edge) && roles_[triangle_of(triangles.twin(edge))] >= passage;
    }
    /// The edge by which to leave the passage that `edge` leads into.
    Index onward(const Triangulation& triangles, Index edge) const {
        const Index entry = triangles.twin(edge);
        return leads_on(triangles, next(entry)) ? next(entry) : previous(entry);
    }
    /// The link out of a junction by this edge.
    Index link_at(Index edge) const { return members_[triangle_of(edge)] * 3 + edge % 3; }
    /// A link that runs through the passage, or `ring`.
    Index link_through(Index triangle) const { return members_[triangle]; }

    /// A number that two free triangles share exactly if edges of at least `width` join them.
    Index region(const Triangulation& triangles, Index triangle, double width) const;

    std::size_t memory_used() const;

private:
    /// 0 to 2 are dead ends, by their way out.
    enum Role : std::uint8_t { root = 3, solid, passage, junction };

    struct Bridge {
        double width;
        Index link;
        Index back;
    };
    struct Branch {
        double width = -1;  ///< At which the junction joins its parent.
        Index parent = none;
        Index size = 1;
    };

    void unlink(Index link);
    void reopen(Index triangle);
    void restore_dead_ends(const Mesh& mesh, std::span<const Index> changed);
    void peel(const Triangulation& triangles);
    void connect(const Triangulation& triangles, Index link);
    void record_steps(const Triangulation& triangles, Link& link);
    void compact_steps();
    void span_forest(std::size_t sorted_bridges);
    Index region_of_junction(Index index, double width) const;

    std::vector<std::uint8_t> roles_;
    std::vector<Index> members_;  ///< By triangle: a junction's number, or a passage's link.
    std::vector<Link> links_;
    std::vector<Index> unused_junctions_;
    std::vector<Index> steps_;
    std::size_t unused_steps_ = 0;
    std::vector<Bridge> bridges_;  ///< Each pair of links, the widest first.
    std::vector<Branch> forest_;

    // Working memory of an update.
    std::vector<Index> reopened_;  ///< Triangles whose role is in doubt.
    std::vector<Index> loose_;     ///< Links to connect.
    std::vector<Index> row_;
    Posts posts_;
};

}  // namespace veer::detail::planner
