#pragma once

#include <cstdint>
#include <string_view>

namespace veer {

/// The release of the library, as "major.minor.patch".
inline constexpr std::string_view version = "0.2.0";

/// Rises whenever a release changes the bits of any result. Peers, recordings and stored hashes agree
/// only within one simulation version.
inline constexpr std::uint32_t simulation_version = 2;

}  // namespace veer
