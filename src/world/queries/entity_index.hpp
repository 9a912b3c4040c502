#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "spatial/ball_tree.hpp"
#include "world/catalog.hpp"

namespace veer::detail {

/// Which entities a query is about, wherever they are.
struct EntityFilter {
    Name tag;
    std::optional<Team> team;
    ComponentId component = ComponentId::none;

    friend bool operator==(const EntityFilter&, const EntityFilter&) = default;
};

/// The world's index of where entities are: a tree for each filter that is asked for more than once between
/// two moves. Entities that were edited since are listed beside the trees, and those that are gone stay in
/// them. It never changes a result.
class EntityIndex {
public:
    /// The tree of the filter's entities. Null the first time, since one search is cheaper without.
    const BallTree* tree_of(const Simulation& simulation, const EntityFilter& filter);

    /// The entities that have `tag` and a position, in slot order. For a system that edits no entity.
    std::span<const std::uint32_t> tagged(const Simulation& simulation, Name tag);

    /// What the trees say of these does not hold.
    std::span<const std::uint32_t> edited() const { return edited_; }
    bool is_edited(std::uint32_t slot) const { return !edited_.empty() && marks_[slot] != 0; }

    /// Neither allocates.
    void note_edit(std::uint32_t slot) noexcept;
    void clear() noexcept;

    // For World::destroy_all().
    std::vector<std::uint64_t> doomed;
    std::vector<Found> nearest;

private:
    struct Selection {
        EntityFilter filter;
        bool was_searched = false;
        bool has_tree = false;
        bool has_slots = false;
        BallTree tree;
        std::vector<std::uint32_t> slots;
    };

    Selection& selection_of(const EntityFilter& filter);

    std::vector<std::unique_ptr<Selection>> selections_;  // The first `used_`; the others keep their memory.
    std::size_t used_ = 0;
    std::size_t most_edited_ = 0;  // 0 while there is no tree.
    std::vector<std::uint32_t> edited_;
    std::vector<std::uint8_t> marks_;  // By slot.
};

}  // namespace veer::detail
