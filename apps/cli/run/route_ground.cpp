#include "run/route_ground.hpp"

#include "failure.hpp"
#include "io/input.hpp"

namespace veer::cli {
namespace {

template <class T>
T value_or_blame_file(Result<T> result, const std::string& path) {
    if (result) return *std::move(result);
    if (result.error().code() == ErrorCode::out_of_memory) throw run_failed("out of memory");
    throw bad_input(input_name(path).append(":").append(result.error().message()));
}

}  // namespace

MovingAiMap parse_map(const std::string& path, std::string_view text) {
    return value_or_blame_file(read_moving_ai_map(text), path);
}

RouteGround open_ground(const std::string& path) {
    MovingAiMap read = parse_map(path, read_input(path));
    RouteMap map = value_or_blame_file(RouteMap::make(read.grid, read.tiles, true), path);
    return {.map = std::move(map), .grid = read.grid, .tiles = std::move(read.tiles)};
}

std::vector<MovingAiQuery> open_queries(const std::string& path, const CellGrid& grid) {
    return value_or_blame_file(read_moving_ai_queries(read_input(path), grid), path);
}

}  // namespace veer::cli
