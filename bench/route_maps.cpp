#include "route_maps.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <queue>
#include <sstream>

#include "measure.hpp"
#include "veer/random.hpp"

namespace veer::bench {
namespace {

constexpr std::size_t most_queries = 1000;

/// Paints a square map.
class Painter {
public:
    Painter(const std::string& name, int side) : side_(side) {
        const auto size = static_cast<std::uint32_t>(side);
        made_ = {name,
                 {{.columns = size, .rows = size}, std::vector<std::uint8_t>(std::size_t{size} * size, 1)}};
    }

    int below(int end) { return static_cast<int>(random_() * end); }

    /// Fills the cells within `reach` of a point of which `covers(x, y)`, relative to that point, is true.
    template <class Covers>
    void paint(int column, int row, int reach, std::uint8_t tile, const Covers& covers) {
        for (int y = std::max(row - reach, 0); y <= std::min(row + reach, side_ - 1); ++y) {
            for (int x = std::max(column - reach, 0); x <= std::min(column + reach, side_ - 1); ++x) {
                if (covers(x - column, y - row)) made_.map.tiles[y * side_ + x] = tile;
            }
        }
    }

    /// Adds queries between the cells of the first area that has a fifth of the map.
    RouteWorkload finish() {
        std::vector<int> area;
        while (area.size() * 5 < made_.map.tiles.size()) {
            area = area_around(below(side_ * side_));
        }
        const auto place = [&] {
            const std::div_t cell = std::div(area[below(static_cast<int>(area.size()))], side_);
            return Vec2{static_cast<float>(cell.rem) + 0.5F, static_cast<float>(cell.quot) + 0.5F};
        };
        while (made_.queries.size() < most_queries) {
            made_.queries.push_back({place(), place()});
        }
        return made_;
    }

private:
    std::vector<int> area_around(int first) const {
        std::vector<std::uint8_t> open = made_.map.tiles;
        std::vector<int> area;
        const auto add = [&](int x, int y) {
            if (!made_.is_solid(x, y) && std::exchange(open[y * side_ + x], 0) != 0)
                area.push_back(y * side_ + x);
        };
        add(first % side_, first / side_);
        for (std::size_t i = 0; i < area.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
            const auto [y, x] = std::div(area[i], side_);
            add(x - 1, y);
            add(x + 1, y);
            add(x, y - 1);
            add(x, y + 1);
        }
        return area;
    }

    int side_;
    Random random_{1};
    RouteWorkload made_;
};

/// Winding tunnels with ragged sides.
RouteWorkload caves(int side) {
    Painter painter("caves", side);
    painter.paint(0, 0, side, 0, [](int, int) { return true; });
    for (int tunnel = 0; tunnel < side * side / 4000; ++tunnel) {
        Vec2d at{1.0 * painter.below(side), 1.0 * painter.below(side)};
        double heading = painter.below(628) * 0.01;
        for (int step = 0; step < 70; ++step) {
            const int radius = 3 + painter.below(6);
            painter.paint(static_cast<int>(at.x), static_cast<int>(at.y), radius, 1,
                          [&](int x, int y) { return x * x + y * y < radius * radius; });
            heading += (painter.below(101) - 50) * 0.01;
            at = at + Vec2d{std::cos(heading), std::sin(heading)} * 3.0;
        }
    }
    return painter.finish();
}

/// Rooms of 15 by 15. Four walls in five have a door.
RouteWorkload rooms(int side) {
    Painter painter("rooms", side);
    for (int row = 0; row < side; row += 16) {
        for (int column = 0; column < side; column += 16) {
            const int south = painter.below(5) == 0 ? -9 : 1 + painter.below(14);
            const int west = painter.below(5) == 0 ? -9 : 1 + painter.below(14);
            painter.paint(column, row, 15, 0, [&](int x, int y) {
                return (y == 0 && x >= 0 && x != south && x != south + 1) ||
                       (x == 0 && y >= 0 && y != west && y != west + 1);
            });
        }
    }
    return painter.finish();
}

/// Rectangles at any angle, which may overlap.
RouteWorkload town(int side) {
    Painter painter("town", side);
    for (int house = 0; house < side * side / 1100; ++house) {
        const int column = painter.below(side);
        const int row = painter.below(side);
        const int length = 6 + painter.below(14);
        const int width = 4 + painter.below(8);
        const double angle = painter.below(314) * 0.01;
        const Vec2d along{std::cos(angle), std::sin(angle)};
        painter.paint(column, row, length + width, 0, [&](int x, int y) {
            return std::abs(x * along.x + y * along.y) < length &&
                   std::abs(y * along.x - x * along.y) < width;
        });
    }
    return painter.finish();
}

template <class Read>
auto read_file(const std::string& path, const Read& read) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    const auto result = read(text.str());
    require(result.has_value(), result ? "" : path + ":" + result.error().message());
    return *result;
}

/// A corner of one solid tile among three open ones.
struct Corner {
    Vec2 at;
    float diagonal;  ///< 1 if the tile lies along (1, 1) from it, either way, and -1 if along (1, -1).
    std::vector<std::pair<std::size_t, double>> seen;

    bool is_grazed_towards(Vec2 point) const { return (point.x - at.x) * (point.y - at.y) * diagonal <= 0; }
};

double apart(Vec2 a, Vec2 b) {
    return std::sqrt(double{a.x - b.x} * (a.x - b.x) + double{a.y - b.y} * (a.y - b.y));
}

std::vector<Corner> corners_of(const RouteWorkload& workload) {
    std::vector<Corner> corners;
    for (int y = 0; y < static_cast<int>(workload.map.grid.rows); ++y) {
        for (int x = 0; x < static_cast<int>(workload.map.grid.columns); ++x) {
            const int rising = int{workload.is_solid(x, y)} + int{workload.is_solid(x - 1, y - 1)};
            const int falling = int{workload.is_solid(x - 1, y)} + int{workload.is_solid(x, y - 1)};
            if (rising + falling == 1)
                corners.push_back(
                    {{static_cast<float>(x), static_cast<float>(y)}, rising == 1 ? 1.0F : -1.0F});
        }
    }
    return corners;
}

double true_length(const RouteWorkload& workload, const std::vector<Corner>& corners,
                   const MovingAiQuery& query) {
    if (is_straight_way(workload, query.from, query.to)) return apart(query.from, query.to);
    std::vector<double> lengths(corners.size(), HUGE_VAL);
    std::priority_queue<std::pair<double, std::size_t>> open;  // Keys are negated.
    const auto key = [&](std::size_t corner) {
        return -lengths[corner] - apart(corners[corner].at, query.to);
    };
    const auto reach = [&](std::size_t corner, double length) {
        if (length >= lengths[corner]) return;
        lengths[corner] = length;
        open.emplace(key(corner), corner);
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (is_straight_way(workload, query.from, corners[i].at)) reach(i, apart(query.from, corners[i].at));
    }
    while (!open.empty()) {
        const auto [whole, corner] = open.top();
        open.pop();
        if (whole < key(corner)) continue;
        if (is_straight_way(workload, corners[corner].at, query.to)) return -whole;
        for (const auto& [other, length] : corners[corner].seen) {
            reach(other, lengths[corner] + length);
        }
    }
    throw std::runtime_error("a query on " + workload.name + " has no way");
}

}  // namespace

std::vector<RouteWorkload> generated_maps(int side) {
    return {caves(side), rooms(side), town(side)};
}

std::vector<RouteWorkload> maps_in(const std::string& folder) {
    std::vector<RouteWorkload> workloads;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string path = entry.path().string();
        if (!path.ends_with(".map") || !std::filesystem::exists(path + ".scen")) continue;
        RouteWorkload workload{entry.path().stem().string(), read_file(path, read_moving_ai_map)};
        const auto all = read_file(path + ".scen", [&](std::string_view text) {
            return read_moving_ai_queries(text, workload.map.grid);
        });
        const std::size_t count = std::min(all.size(), most_queries);
        for (std::size_t i = 0; i < count; ++i) {
            const MovingAiQuery& query = all[i * all.size() / count];
            if (query.grid_length > 0) workload.queries.push_back(query);
        }
        if (!workload.queries.empty()) workloads.push_back(workload);
    }
    require(!workloads.empty(), folder + " has no NAME.map with queries in NAME.map.scen");
    std::ranges::sort(workloads, {}, &RouteWorkload::name);
    return workloads;
}

bool is_straight_way(const RouteWorkload& workload, Vec2 from, Vec2 to) {
    // In halves of a cell, mirrored so that the line rises to the right.
    const int right = to.x < from.x ? -1 : 1;
    const int up = to.y < from.y ? -1 : 1;
    const int left = static_cast<int>(from.x * 2) * right;
    const int bottom = static_cast<int>(from.y * 2) * up;
    const std::int64_t width = static_cast<int>(to.x * 2) * right - left;
    const std::int64_t height = static_cast<int>(to.y * 2) * up - bottom;
    const auto solid = [&](int x, int y) {
        return workload.is_solid((right < 0 ? ~(left + x) : left + x) >> 1,
                                 (up < 0 ? ~(bottom + y) : bottom + y) >> 1);
    };
    if (width == 0 || height == 0) {
        const auto beside = [&](int step, int side) {
            return height == 0 ? solid(step, side) : solid(side, step);
        };
        for (int step = 0; step < width + height; ++step) {
            const int last = std::max(step - 1, 0);
            if ((beside(step, 0) || beside(last, 0)) && (beside(step, -1) || beside(last, -1))) return false;
        }
        return true;
    }
    for (int x = 0, y = 0; x < width;) {
        const std::int64_t lead = (x + 1) * height - (y + 1) * width;
        if (solid(x, y) || (lead == 0 && x + 1 < width && solid(x + 1, y) && solid(x, y + 1))) return false;
        x += int{lead <= 0};
        y += int{lead >= 0};
    }
    return true;
}

std::optional<std::vector<double>> true_lengths(const RouteWorkload& workload) {
    std::vector<Corner> corners = corners_of(workload);
    if (corners.size() > 30000) return {};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            Corner& a = corners[i];
            Corner& b = corners[j];
            if (!a.is_grazed_towards(b.at) || !b.is_grazed_towards(a.at) ||
                !is_straight_way(workload, a.at, b.at))
                continue;
            a.seen.emplace_back(j, apart(a.at, b.at));
            b.seen.emplace_back(i, apart(a.at, b.at));
        }
    }
    std::vector<double> lengths;
    lengths.reserve(workload.queries.size());
    for (const MovingAiQuery& query : workload.queries) {
        lengths.push_back(true_length(workload, corners, query));
    }
    return lengths;
}

}  // namespace veer::bench
