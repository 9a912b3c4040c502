#include <algorithm>

#include "features/routes/planner/map_data.hpp"
#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail::planner {
namespace {

static_assert(RouteMap::max_cells == map_reach);

Status check_map_grid(const CellGrid& grid, bool enclosed) {
    VEER_TRY(check_finite("grid.origin", grid.origin));
    VEER_TRY(check_in_range("grid.cell_size", grid.cell_size, 1e-6F, 1e6F));
    const std::uint64_t cells = std::uint64_t{grid.columns} * grid.rows;
    if (cells > CellGrid::max_cells || max(grid.columns, grid.rows) > map_reach) {
        return Error(ErrorCode::limit_exceeded, {"grid"},
                     {"may have ", NumberText(CellGrid::max_cells), " cells and ", NumberText(map_reach),
                      " a side, but has ", NumberText(grid.columns), " by ", NumberText(grid.rows)});
    }
    if (cells == 0 && enclosed)
        return Error(ErrorCode::invalid_argument, "grid", "must have cells to be enclosed");
    return {};
}

Status check_tile_costs(std::span<const std::uint8_t> tiles) {
    const auto bad = std::find_if(tiles.begin(), tiles.end(), [](std::uint8_t cost) { return cost > 9; });
    if (bad == tiles.end()) return {};
    return Error(ErrorCode::invalid_argument, {"tiles[", NumberText(bad - tiles.begin()), "]"},
                 {"must be 0 for solid or a cost from 1 to 9, but is ", NumberText(*bad)});
}

double area_of(const Box& box) {
    return box.empty() ? 0 : (box.high.x - box.low.x + 8) * (box.high.y - box.low.y + 8);
}

/// An edit costs about as much as its box is large. Says whether one for all of `boxes` beats one for each.
bool is_better_joined(std::span<const Box> boxes, Box& whole) {
    double sum = 0;
    for (const Box& box : boxes) {
        whole.cover(box);
        sum += area_of(box);
    }
    return area_of(whole) <= 4 * sum;
}

}  // namespace
}  // namespace detail::planner

namespace planner = detail::planner;

Status detail::RouteMapData::check_made(const std::unique_ptr<RouteMapData>& data) {
    if (data) return {};
    return Error(ErrorCode::invalid_argument, "map",
                 "is not made, or an edit ran out of memory; make it anew");
}

Status detail::RouteMapData::check_point(std::string_view place, Vec2 point) const {
    VEER_TRY(detail::check_finite(place, point));
    if (detail::largest_component(in_cells(point)) <= RouteMap::max_cells) return {};
    return Error(ErrorCode::limit_exceeded, {place},
                 {"must be within ", detail::NumberText(RouteMap::max_cells), " cells of the grid's origin"});
}

Status detail::RouteMapData::check_radius(std::string_view place, float radius) const {
    return detail::check_in_range(place, radius, 0, 1e4F * grid.cell_size);
}

Status detail::RouteMapData::check_outline(std::string_view place, const RouteOutline& outline) const {
    using detail::NumberText;
    const std::size_t count = outline.points.size();
    if (count == 0 || count > RouteOutline::max_points) {
        return Error(count == 0 ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded, {place, ".points"},
                     {"must have from 1 to ", NumberText(RouteOutline::max_points), " items, but has ",
                      NumberText(count)});
    }
    if (const Status radius = check_radius("", outline.radius); !radius)
        return Error(radius.error().code(), {place, ".radius"}, {radius.error().cause()});
    double length = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (const Status point = check_point("", outline.points[i]); !point) {
            return Error(point.error().code(), {place, ".points[", NumberText(i), "]"},
                         {point.error().cause()});
        }
        if (i > 0) length += planner::span_of(in_cells(outline.points[i - 1]), in_cells(outline.points[i]));
        length += 6 * in_cells(outline.radius);
    }
    if (length <= RouteOutline::max_length) return {};
    return Error(ErrorCode::limit_exceeded, {place},
                 {"may have a rim of ", NumberText(RouteOutline::max_length), " cells; use larger cells"});
}

template <class Change>
void detail::RouteMapData::edit(const planner::Box& box, const Change& change) {
    const planner::Box around = box.grown(4.0 / planner::coarse_steps);
    Segments walls;
    terrain.list_walls(around, walls);
    for (planner::Segment& wall : walls) {
        wall = {wall.a, wall.b, -wall.winding, -wall.count};
    }
    change();
    terrain.list_walls(around, walls);
    planner::sum_up(walls);
    map.mesh.apply(walls);
}

template <class Edits>
Status detail::RouteMapData::commit(std::unique_ptr<RouteMapData>& data, const Edits& edits) {
    const Status done = detail::allocating("map", [&]() -> Status {
        edits();
        data->map.junctions.update(data->map.mesh, data->map.mesh.take_changed());
        return {};
    });
    if (!done) data.reset();
    return done;
}

void detail::RouteMapData::put_tiles(int column, int row, int columns, std::span<const std::uint8_t> tiles) {
    constexpr int block = planner::longest_segment;
    const int rows = static_cast<int>(tiles.size()) / columns;
    const auto given = [&](int x, int y) {
        return tiles[static_cast<std::size_t>(y - row) * columns + (x - column)];
    };
    const auto for_each_tile = [](const planner::Box& box, const auto& visit) {
        for (auto y = static_cast<int>(box.low.y); y < box.high.y; ++y) {
            for (auto x = static_cast<int>(box.low.x); x < box.high.x; ++x) {
                visit(x, y);
            }
        }
    };
    // Costs change no wall. What turns solid or open is gathered by blocks.
    std::vector<planner::Box> boxes;
    for (int bottom = row; bottom < row + rows; bottom += block) {
        for (int left = column; left < column + columns; left += block) {
            const Point low{1.0 * left, 1.0 * bottom};
            planner::Box box;
            for_each_tile({low,
                           {1.0 * detail::min(left + block, column + columns),
                            1.0 * detail::min(bottom + block, row + rows)}},
                          [&](int x, int y) {
                              if (given(x, y) == terrain.tile(x, y)) return;
                              if (given(x, y) != 0 && terrain.tile(x, y) != 0)
                                  return terrain.set_tile(x, y, given(x, y));
                              box.add({1.0 * x, 1.0 * y});
                              box.add({x + 1.0, y + 1.0});
                          });
            if (!box.empty()) boxes.push_back(box);
        }
    }
    if (planner::Box whole; !boxes.empty() && planner::is_better_joined(boxes, whole)) boxes.assign(1, whole);
    for (const planner::Box& box : boxes) {
        edit(box, [&] { for_each_tile(box, [&](int x, int y) { terrain.set_tile(x, y, given(x, y)); }); });
    }
}

void detail::RouteMapData::put_outline(const RouteOutline& outline, std::vector<Swap>& swaps) {
    Outline& stored = outlines[outline.id];
    if (stored.radius == outline.radius && stored.closed == outline.closed &&
        std::ranges::equal(stored.points, outline.points))
        return;
    std::vector<Point> points;
    for (const Vec2 point : outline.points) {
        points.push_back(in_cells(point));
    }
    Swap& swap = swaps.emplace_back(Swap{std::move(stored.rim), {}});
    planner::trace_outline(points, in_cells(outline.radius), outline.closed, swap.after);
    stored = {{outline.points.begin(), outline.points.end()}, outline.radius, outline.closed, swap.after};
}

void detail::RouteMapData::swap_rims(std::span<const Swap> swaps) {
    std::vector<planner::Box> boxes(swaps.size());
    for (std::size_t i = 0; i < swaps.size(); ++i) {
        for (const Segments* rim : {&swaps[i].before, &swaps[i].after}) {
            for (const planner::Segment& segment : *rim) {
                boxes[i].add(segment.a.point());
                boxes[i].add(segment.b.point());
            }
        }
    }
    const auto swap_within = [&](const planner::Box& box, std::span<const Swap> some) {
        edit(box, [&] {
            for (const Swap& swap : some) {
                std::ranges::for_each(swap.before, [&](const auto& segment) { terrain.remove(segment); });
                std::ranges::for_each(swap.after, [&](const auto& segment) { terrain.add(segment); });
            }
        });
    };
    if (planner::Box whole; !swaps.empty() && (planner::is_better_joined(boxes, whole) ||
                                               swaps.size() * 2 > outlines.size() + 16))
        return swap_within(whole, swaps);
    for (std::size_t i = 0; i < swaps.size(); ++i) {
        swap_within(boxes[i], swaps.subspan(i, 1));
    }
}

RouteMap::RouteMap() noexcept = default;
RouteMap::RouteMap(RouteMap&& other) noexcept = default;
RouteMap& RouteMap::operator=(RouteMap&& other) noexcept = default;
RouteMap::~RouteMap() = default;

Result<RouteMap> RouteMap::make(const CellGrid& grid, std::span<const std::uint8_t> tiles,
                                bool enclosed) noexcept {
    const FloatGuard guard;
    VEER_TRY(planner::check_map_grid(grid, enclosed));
    const std::size_t cells = std::size_t{grid.columns} * grid.rows;
    if (!tiles.empty() && tiles.size() != cells) {
        return Error(ErrorCode::invalid_argument, {"tiles"},
                     {"must have ", detail::NumberText(cells), " items, one a cell, but has ",
                      detail::NumberText(tiles.size())});
    }
    VEER_TRY(planner::check_tile_costs(tiles));
    RouteMap made;
    VEER_TRY(Data::commit(made.data_, [&] {
        made.data_ = std::make_unique<Data>(grid, enclosed);
        const std::vector<std::uint8_t> open(tiles.empty() ? cells : 0, 1);
        if (cells > 0)
            made.data_->put_tiles(0, 0, static_cast<int>(grid.columns), tiles.empty() ? open : tiles);
    }));
    return made;
}

Status RouteMap::set_tiles(std::uint32_t column, std::uint32_t row, std::uint32_t columns,
                           std::span<const std::uint8_t> tiles) noexcept {
    using detail::NumberText;
    const FloatGuard guard;
    VEER_TRY(Data::check_made(data_));
    if (tiles.empty()) return {};
    if (columns == 0 || tiles.size() % columns != 0) {
        return Error(ErrorCode::invalid_argument, {"tiles"},
                     {"must fill whole rows of ", NumberText(columns), ", but has ", NumberText(tiles.size()),
                      " items"});
    }
    const std::uint64_t rows = tiles.size() / columns;
    if (std::uint64_t{column} + columns > data_->grid.columns || row + rows > data_->grid.rows) {
        return Error(ErrorCode::invalid_argument, {"tiles"},
                     {"a block of ", NumberText(columns), " by ", NumberText(rows), " at column ",
                      NumberText(column), ", row ", NumberText(row), " does not fit the grid of ",
                      NumberText(data_->grid.columns), " by ", NumberText(data_->grid.rows)});
    }
    VEER_TRY(planner::check_tile_costs(tiles));
    return Data::commit(data_, [&] {
        data_->put_tiles(static_cast<int>(column), static_cast<int>(row), static_cast<int>(columns), tiles);
    });
}

Status RouteMap::set_outline(const RouteOutline& outline) noexcept {
    const FloatGuard guard;
    VEER_TRY(Data::check_made(data_));
    VEER_TRY(data_->check_outline("outline", outline));
    return Data::commit(data_, [&] {
        std::vector<Data::Swap> swaps;
        data_->put_outline(outline, swaps);
        data_->swap_rims(swaps);
    });
}

Status RouteMap::remove_outline(std::uint64_t id) noexcept {
    const FloatGuard guard;
    VEER_TRY(Data::check_made(data_));
    const auto found = data_->outlines.find(id);
    if (found == data_->outlines.end())
        return Error(ErrorCode::not_found, {"id"}, {"there is no outline ", detail::NumberText(id)});
    return Data::commit(data_, [&] {
        const Data::Swap swap{std::move(found->second.rim), {}};
        data_->outlines.erase(found);
        data_->swap_rims({&swap, 1});
    });
}

Status RouteMap::set_outlines(std::span<const RouteOutline> outlines) noexcept {
    using detail::NumberText;
    const FloatGuard guard;
    VEER_TRY(Data::check_made(data_));
    std::vector<std::uint64_t> ids;
    VEER_TRY(detail::allocating("outlines", [&]() -> Status {
        for (const RouteOutline& outline : outlines) {
            if (const Status checked = data_->check_outline("", outline); !checked) {
                const Error& error = checked.error();
                return Error(error.code(), {"outlines[", NumberText(ids.size()), "]", error.place()},
                             {error.cause()});
            }
            ids.push_back(outline.id);
        }
        return {};
    }));
    std::sort(ids.begin(), ids.end());
    if (const auto twice = std::adjacent_find(ids.begin(), ids.end()); twice != ids.end()) {
        return Error(ErrorCode::already_exists, {"outlines"}, {"two have the id ", NumberText(*twice)});
    }
    return Data::commit(data_, [&] {
        std::vector<Data::Swap> swaps;
        for (auto stored = data_->outlines.begin(); stored != data_->outlines.end();) {
            const bool stays = std::binary_search(ids.begin(), ids.end(), stored->first);
            if (!stays) swaps.push_back({std::move(stored->second.rim), {}});
            stored = stays ? std::next(stored) : data_->outlines.erase(stored);
        }
        for (const RouteOutline& outline : outlines) {
            data_->put_outline(outline, swaps);
        }
        data_->swap_rims(swaps);
    });
}

std::size_t RouteMap::memory_used() const noexcept {
    if (!data_) return 0;
    std::size_t bytes = sizeof(Data) + data_->terrain.memory_used() + data_->map.mesh.memory_used() +
                        data_->map.junctions.memory_used();
    for (const auto& entry : data_->outlines) {
        bytes += sizeof(entry) + planner::bytes_of(entry.second.points, entry.second.rim);
    }
    return bytes;
}

}  // namespace veer
