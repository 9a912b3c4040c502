#pragma once

#include <span>

#include "features/flock/flock_job.hpp"

namespace veer::detail {

/// Checks each of `species`, and writes its form for the kernel to the same place in `out`.
Status prepare_species(std::span<const Species> species, SpeciesParameters* out) noexcept;

/// The largest radius of its rules.
float reach_of(const SpeciesParameters& species) noexcept;

}  // namespace veer::detail
