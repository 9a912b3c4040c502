// Bullet scripts. An input is an expression, and if it is JSON also a script and a BulletML document.

#include "features/shooter/script/expression.hpp"
#include "fuzz/targets.hpp"
#include "veer/bulletml.hpp"
#include "veer/components/shooter.hpp"
#include "veer/scene.hpp"

namespace veer::fuzz {
namespace {

void read_expression(std::string_view text) {
    std::vector<detail::Term> terms;
    const Status parsed = detail::parse_expression(text, terms);
    if (!parsed) return require(!parsed.error().cause().empty(), "an error has a cause");
    const double parameters[] = {0, -1e9, 0.25};
    const double value = detail::evaluate(terms, {parameters, 1, 7, [] { return 0.5; }});
    require(value >= -1e9 && value <= 1e9, "an expression stays within its range");
}

void play_script(const Value& source) {
    const Result<List<char>> script = bullet_script(source);
    if (!script) return;
    World world = *World::make({.space = Space::xy, .tick_rate = 10});
    require(world.emplace(*world.create(), BulletPattern{*script}).has_value(),
            "a script that is read can be stored");
    for (int tick = 0; tick < 8 && world.size() < 200; ++tick) {
        require(world.step().has_value(), "a script fails no step");
    }
    if (world.size() < 20) exercise(world);
}

void read_script(std::span<const std::byte> input) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    read_expression(text);
    const Result<Value> value = from_json(text);
    if (!value) return;
    play_script(*value);
    if (const Result<Value> scene = bulletml_scene(*value))
        require(load_scene(to_json(*scene)).world.has_value(), "an imported scene loads");
}

std::vector<Bytes> script_seeds() {
    constexpr std::string_view texts[] = {
        "-(2 + $1) * 0.3 / $rank % max($rand, sin($index - .5))",
        R"({"top": [{"repeat": "2+$rank", "do": [{"call": "a", "with": ["$index"]}, {"wait": 0.1}]}, "vanish"],
            "a": [{"fire": {"bullet": "b", "with": ["$1"], "direction": {"sequence": 9}}}],
            "b": {"speed": {"relative": "$1"}, "missile": {"angularVelocity": 1, "acceleration": -9}, "do": [
              {"changeSpeed": 1, "over": 0.2}, {"changeDirection": {"aim": 0}}, {"accelerate": {"x": 1}}]}})",
        R"(["bulletml", {"type": "horizontal"}, ["action", {"label": "top"}, ["repeat", ["times", "2"],
            ["actionRef", {"label": "a"}, ["param", "$1"]]]], ["action", {"label": "a"}, ["wait", "$2"], ["vanish"],
            ["fire", ["direction", {"type": "absolute"}, "$rand"], ["bullet", ["speed", "1"], ["action"],
            ["action", ["accel", ["vertical", "1"], ["term", "3"]]]]]]])"};
    std::vector<Bytes> seeds;
    for (const std::string_view text : texts) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
        seeds.emplace_back(bytes.begin(), bytes.end());
    }
    return seeds;
}

}  // namespace

const Target script_target = {"script", read_script, script_seeds};

}  // namespace veer::fuzz
