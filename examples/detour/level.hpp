#pragma once

#include <DetourNavMesh.h>

/// Fills `mesh` with a winding floor from (0, 0, 0) to (14, 0, 10). A game would load one baked by Recast.
bool load_level(dtNavMesh& mesh);
