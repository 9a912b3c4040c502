#include "world/queries/entity_index.hpp"

#include "math/memory.hpp"
#include "world/queries/sieve.hpp"

namespace veer::detail {

const BallTree* EntityIndex::tree_of(const Simulation& simulation, const EntityFilter& filter) {
    Selection& selection = selection_of(filter);
    if (selection.has_tree) return &selection.tree;
    if (!std::exchange(selection.was_searched, true)) return nullptr;

    if (most_edited_ == 0) {
        // Each search reads this many more, which balances the cost of building the trees again.
        const std::uint32_t slots = simulation.entities.slot_count();
        const std::size_t most = 16 + 4 * static_cast<std::size_t>(sqrt(static_cast<double>(slots)));
        make_room(edited_, most);
        marks_.resize(max(marks_.size(), slots + most));
        most_edited_ = most;
    }
    selection.tree.clear();
    Sieve(simulation, filter).for_each([&](const IndexedBall& ball) { selection.tree.add(ball); });
    selection.tree.build(simulation.entities.keys());
    selection.has_tree = true;
    return &selection.tree;
}

std::span<const std::uint32_t> EntityIndex::tagged(const Simulation& simulation, Name tag) {
    if (tag.empty()) return {};
    Selection& selection = selection_of({.tag = tag});
    if (selection.has_slots) return selection.slots;
    selection.slots.clear();
    Sieve(simulation, selection.filter).for_each([&](const IndexedBall& ball) {
        selection.slots.push_back(ball.index);
    });
    selection.has_slots = true;
    return selection.slots;
}

void EntityIndex::note_edit(std::uint32_t slot) noexcept {
    if (most_edited_ == 0 || (slot < marks_.size() && marks_[slot] != 0)) return;
    if (edited_.size() == most_edited_ || slot >= marks_.size()) return clear();
    marks_[slot] = 1;
    edited_.push_back(slot);
}

void EntityIndex::clear() noexcept {
    for (const std::uint32_t slot : edited_) {
        marks_[slot] = 0;
    }
    edited_.clear();
    used_ = most_edited_ = 0;
}

EntityIndex::Selection& EntityIndex::selection_of(const EntityFilter& filter) {
    for (const std::unique_ptr<Selection>& selection : std::span(selections_).first(used_)) {
        if (selection->filter == filter) return *selection;
    }
    if (used_ == selections_.size()) selections_.push_back(std::make_unique<Selection>());
    Selection& selection = *selections_[used_++];
    selection.filter = filter;
    selection.was_searched = selection.has_tree = selection.has_slots = false;
    return selection;
}

}  // namespace veer::detail
