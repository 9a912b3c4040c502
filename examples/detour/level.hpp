#pragma once

#include <DetourNavMesh.h>

/// Fills `mesh` with a winding floor from (0, 0, 0) to (30, 0, 22), whose way from corner to corner
/// crosses 85 polygons. A game would load one baked by Recast.
bool load_level(dtNavMesh& mesh);
