#pragma once

// Loops over all slots on the host's threads. A set of slots has a bit each, in *words* of 64.

#include <cstdint>
#include <vector>

#include "math/set_bits.hpp"
#include "simd/parallel.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

inline std::size_t word_count(const Simulation& simulation) {
    return (std::size_t{simulation.entities.slot_count()} + 63) / 64;
}

/// Those that have the component, and do not sleep in this step.
inline std::uint64_t awake_in(const Simulation& simulation, ComponentId id, std::size_t word) {
    return simulation.entities.pool(id).members(word) & ~simulation.drives.sleepers_in(word);
}

/// Calls `visit(word)` on any thread, so that must not allocate.
template <class Visit>
void for_each_word(const Simulation& simulation, const Visit& visit) {
    constexpr std::size_t words_a_task = 2;
    parallel_ranges(simulation.machine.executor, word_count(simulation), words_a_task,
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t word = begin; word < end; ++word) {
                            visit(word);
                        }
                    });
}

/// Calls `choose(word)` in the same way, and then `finish(slot)` for each bit that it has returned: on one
/// thread and in order, as events need.
template <class Choose, class Finish>
void sift_slots(Simulation& simulation, const Choose& choose, const Finish& finish) {
    std::vector<std::uint64_t>& chosen = simulation.sifted;
    chosen.resize(word_count(simulation));
    for_each_word(simulation, [&](std::size_t word) { chosen[word] = choose(word); });
    for (std::size_t word = 0; word < chosen.size(); ++word) {
        for (const std::uint32_t slot : SetBits(chosen[word], word)) {
            finish(slot);
        }
    }
}

}  // namespace veer::detail
