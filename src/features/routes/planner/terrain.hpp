#pragma once

#include <map>
#include <utility>
#include <vector>

#include "features/routes/planner/segments.hpp"

namespace veer::detail::planner {

/// What a map is made from: tiles, and the segments of outlines. Tile (0, 0) is the unit square.
class Terrain {
public:
    /// Every tile starts as the outside is: solid if `enclosed`, else of cost 1.
    Terrain(int columns, int rows, bool enclosed);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    bool is_enclosed() const { return outside_ == 0; }
    bool has_costs() const { return dear_tiles_ > 0; }

    /// 0 is solid. Any column and row may be asked for.
    std::uint8_t tile(int column, int row) const {
        if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return outside_;
        return tiles_[static_cast<std::size_t>(row) * columns_ + column];
    }
    void set_tile(int column, int row, std::uint8_t cost);

    void add(const Segment& segment);
    void remove(const Segment& segment);

    /// Holds the grid and, unless that is enclosed, every outline.
    Box extent() const;

    /// Appends the walls that come of the rims that meet `box`. Walls do not cross.
    void list_walls(const Box& box, std::vector<Segment>& out) const;

    std::size_t memory_used() const;

private:
    void list_tile_rims(const Box& box, std::vector<Segment>& out) const;
    void list_outline_rims(const Box& box, std::vector<Segment>& out) const;

    int columns_;
    int rows_;
    std::uint8_t outside_;
    std::vector<std::uint8_t> tiles_;
    std::size_t dear_tiles_ = 0;
    /// Each segment is in every square that its box meets.
    std::map<std::pair<int, int>, std::vector<Segment>> squares_;
};

}  // namespace veer::detail::planner
