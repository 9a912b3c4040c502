#include "level.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace {

constexpr int columns = 15;
constexpr int rows = 11;
constexpr float tile_size = 2;
constexpr std::string_view tiles =
    ".#...#...#....."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    ".#.#.#.#.#.##.."
    "...#...#...##..";

using Index = unsigned short;

/// Each floor tile is one polygon, numbered in reading order. Detour takes 0xFFFF for none.
Index polygon_at(int column, int row) {
    if (column < 0 || column >= columns || row < 0 || row >= rows) return 0xFFFF;
    const int tile = row * columns + column;
    if (tiles[tile] == '#') return 0xFFFF;
    return static_cast<Index>(std::count(tiles.begin(), tiles.begin() + tile, '.'));
}

Index vertex_at(int column, int row) {
    return static_cast<Index>(row * (columns + 1) + column);
}

}  // namespace

bool load_level(dtNavMesh& mesh) {
    std::vector<Index> vertices;
    std::vector<Index> polygons;  // Four corners, then the neighbor across each edge.
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            vertices.insert(vertices.end(), {static_cast<Index>(column), 0, static_cast<Index>(row)});
            if (polygon_at(column, row) == 0xFFFF) continue;
            polygons.insert(polygons.end(), {vertex_at(column, row), vertex_at(column, row + 1),
                                             vertex_at(column + 1, row + 1), vertex_at(column + 1, row)});
            polygons.insert(polygons.end(), {polygon_at(column - 1, row), polygon_at(column, row + 1),
                                             polygon_at(column + 1, row), polygon_at(column, row - 1)});
        }
    }
    const std::vector<Index> flags(polygons.size() / 8, 1);
    const std::vector<unsigned char> areas(flags.size(), 0);

    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = static_cast<int>(vertices.size() / 3);
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(flags.size());
    params.nvp = 4;
    params.bmax[0] = columns * tile_size;
    params.bmax[1] = 1;
    params.bmax[2] = rows * tile_size;
    params.cs = tile_size;
    params.ch = 1;

    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}
