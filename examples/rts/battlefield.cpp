#include "battlefield.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <veer/moving_ai.hpp>
#include <veer/random.hpp>
#include <veer/route_map.hpp>
#include <veer/throwing.hpp>

namespace rts {
namespace {

using veer::or_throw;

constexpr int side = 256;

/// Draws on a map in whole numbers, so that every platform gets the same one.
class Landscaper {
public:
    explicit Landscaper(std::uint64_t seed) : random_(seed) {}

    void add_rock() {
        int x = between(0, side);
        int y = between(0, side);
        for (int lump = between(1, 6); lump > 0; --lump) {
            const int radius = between(2, 6);
            for (int dy = -radius; dy <= radius; ++dy) {
                for (int dx = -radius; dx <= radius; ++dx) {
                    if (dx * dx + dy * dy < radius * radius) fill(x + dx, y + dy, 1, 1, solid);
                }
            }
            x += between(-4, 5);
            y += between(-4, 5);
        }
    }

    /// A yard whose gate is too narrow for the largest units.
    void add_ruin(int x) {
        const int y = between(40, side - 60);
        fill(x, y, 18, 18, solid);
        fill(x + 1, y + 1, 16, 16, open);
        fill(x + 8, y, 1, 1, open);
        fill(x + 8, y + 17, 1, 1, open);
    }

    /// Across the whole map, with a pass of 2 to 11 cells in every 50.
    void add_ridge(int y) {
        for (int x = 0; x < side; ++x) {
            y += between(-1, 2);
            fill(x, y, 1, 5, solid);
            if (x % 50 != 35) continue;
            const int width = between(2, 12);
            fill(x - width, y - 12, width, 29, open);
        }
    }

    veer::MovingAiMap map{{.columns = side, .rows = side},
                          std::vector<std::uint8_t>(std::size_t{side} * side, open)};

private:
    static constexpr std::uint8_t solid = 0;
    static constexpr std::uint8_t open = 1;

    int between(int least, int end) { return least + static_cast<int>(random_.next() * (end - least)); }

    void fill(int x, int y, int width, int height, std::uint8_t tile) {
        for (int row = std::max(y, 0); row < std::min(y + height, side); ++row) {
            for (int column = std::max(x, 0); column < std::min(x + width, side); ++column) {
                map.tiles[row * side + column] = tile;
            }
        }
    }

    veer::Random random_;
};

std::vector<veer::Vec3> find_places(const veer::MovingAiMap& map) {
    const veer::RouteMap routes = or_throw(veer::RouteMap::make(map.grid, map.tiles, true));
    std::vector<veer::Vec3> rest;
    for (std::uint32_t row = 1; row < map.grid.rows; row += 2) {
        for (std::uint32_t column = 1; column < map.grid.columns; column += 2) {
            const veer::Vec2 place{static_cast<float>(column), static_cast<float>(row)};
            if (or_throw(routes.is_free(place, 1))) rest.push_back({place.x, 0, place.y});
        }
    }
    std::vector<veer::Vec3> largest;
    while (rest.size() > largest.size()) {
        const veer::Vec2 from{rest.front().x, rest.front().z};
        const auto region = std::ranges::stable_partition(rest, [&](veer::Vec3 place) {
            return !or_throw(routes.is_reachable(from, {place.x, place.z}, 0.25F));
        });
        if (region.size() > largest.size()) largest.assign(region.begin(), region.end());
        rest.erase(region.begin(), region.end());
    }
    std::ranges::stable_sort(largest, {}, [](veer::Vec3 place) { return place.x + place.z; });
    return largest;
}

/// Beyond a TileMap the ground is open, so this adds a rim.
Battlefield survey(const veer::MovingAiMap& map) {
    const std::string rim(map.grid.columns + 2, '#');
    std::string tiles = rim + '\n';
    for (std::size_t row = map.grid.rows; row-- > 0;) {
        tiles += '#';
        for (std::size_t column = 0; column < map.grid.columns; ++column) {
            tiles += map.tiles[row * map.grid.columns + column] == 0 ? '#' : '.';
        }
        tiles += "#\n";
    }
    return {.origin = {-1, 0, -1}, .tiles = tiles + rim, .places = find_places(map)};
}

}  // namespace

Battlefield generate_battlefield(std::uint64_t seed) {
    Landscaper landscaper(seed);
    for (int rock = 0; rock < 90; ++rock) {
        landscaper.add_rock();
    }
    for (int x = 20; x < side; x += 50) {
        landscaper.add_ruin(x);
    }
    landscaper.add_ridge(side / 3);
    landscaper.add_ridge(2 * side / 3);
    return survey(landscaper.map);
}

Battlefield load_battlefield(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path);
    std::ostringstream text;
    text << file.rdbuf();
    return survey(or_throw(veer::read_moving_ai_map(text.str())));
}

}  // namespace rts
