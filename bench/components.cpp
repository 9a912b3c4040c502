// Every registered component at ten times the count and the same density, to catch a cost that grows with the
// square. Each entity that has it stands beside a wanderer of its own.

#include <cmath>
#include <map>
#include <regex>

#include "benchmarks.hpp"
#include "stepper.hpp"
#include "veer/scene.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

/// Fields for the components that do nothing, or are refused, at their defaults. PAL is the wanderer's id,
/// and HERE and NEAR are points.
struct Example {
    const char* fields = "{}";
    const char* pal_has = "";  ///< Further components of the wanderer.
};

Example example_of(const std::string& component) {
    constexpr Example aimed{R"({"target": PAL})"};
    static const std::map<std::string, Example> examples = {
        {"Transform", {R"({"position": HERE})"}},
        {"Wall", {R"({"points": [HERE, NEAR]})"}},
        {"TileMap", {R"({"origin": HERE, "map": ["#."]})"}},
        {"FlowField", {R"({"origin": HERE, "map": ["#."], "goals": [PAL]})"}},
        {"Face", aimed},
        {"Seek", aimed},
        {"Flee", aimed},
        {"Arrive", aimed},
        {"Pursuit", aimed},
        {"Evade", aimed},
        {"Navigate", aimed},
        {"MatchVelocity", aimed},
        {"OffsetPursuit", aimed},
        {"Hide", {aimed.fields, R"(, "Collider": {})"}},
        {"AvoidObstacles", {"{}", R"(, "Collider": {})"}},
        {"ObstacleRepulsion", {"{}", R"(, "Collider": {})"}},
        {"Interpose", {R"({"first": PAL, "second": NEAR})"}},
        {"FollowPath", {R"({"points": [HERE, NEAR], "mode": "loop"})"}},
        {"FollowFlowField", {R"({"field": PAL})", R"(, "FlowField": {"goals": [NEAR]})"}},
        {"ContextSteering", {R"({"interests": [{"target": PAL}]})"}},
        {"PredatorFlee", {R"({"predators": [{"entityId": PAL}]})"}},
        {"LeaderFollow", {R"({"entityId": PAL})"}},
        {"FormationMember", {R"({"leader": PAL})", R"(, "Formation": {})"}},
        {"AIGoalSeek", {R"({"targetGoals": [{"entityId": PAL}]})"}},
        {"MonsterAI", {R"({"targetTag": "pal", "shootInterval": 0.2})"}},
        {"Missile", {R"({"velocity": [1, 0], "target": PAL, "turnRate": 1})"}},
    };
    const auto found = examples.find(component);
    return found == examples.end() ? Example{} : found->second;
}

std::string scene_of(const std::string& component, int pairs) {
    const Example example = example_of(component);
    const std::string placed = component == "Transform" ? "" : R"("Transform": {"position": HERE}, )";
    const std::string pair = R"(, OWN: {"components": {)" + placed + '"' + component + R"(": )" +
                             example.fields +
                             R"(}}, PAL: {"tags": ["pal"], "components": {"Transform": {"position": NEAR},
                             "Wander": {}, "Hitbox": {"radius": 0.5, "team": "player"})" +
                             example.pal_has + "}}";
    const std::regex holes("OWN|PAL|HERE|NEAR");
    const std::vector<std::string> parts(std::sregex_token_iterator(pair.begin(), pair.end(), holes, {-1, 0}),
                                         {});

    const auto side = static_cast<int>(std::sqrt(pairs));
    std::string scene = R"({"entities": {"Ball": {"components": {"Ball": {}}})";
    for (int index = 0; index < pairs; ++index) {
        const auto point = [&](int shift) {
            return '[' + std::to_string(index % side * 8 + shift) + ',' + std::to_string(index / side * 8) +
                   ']';
        };
        const std::map<std::string, std::string> fillings = {{"OWN", "\"Own" + std::to_string(index) + '"'},
                                                             {"PAL", "\"Pal" + std::to_string(index) + '"'},
                                                             {"HERE", point(0)},
                                                             {"NEAR", point(4)}};
        for (const std::string& part : parts) {
            const auto found = fillings.find(part);
            scene += found == fillings.end() ? part : found->second;
        }
    }
    return scene + "}}";
}

}  // namespace

void components(const Settings& settings) {
    const Value schema = or_throw(scene_schema());
    for (const Value::Member& component :
         *schema.find("definitions")->find("components")->find("properties")->members()) {
        std::vector<Contender> contenders;
        for (const int pairs : {1000, 10000}) {
            contenders.push_back(stepping(grouped(static_cast<std::size_t>(pairs)),
                                          step_world(load_world(scene_of(component.key, pairs))), 10));
        }
        contenders.back().target = 1.3;
        compare(component.key, Ratio::cost, contenders, settings.rounds());
    }
}

}  // namespace veer::bench
