// What looks for others: the cost for each of 10,000 against that for each of 1,000, at one density.

#include <cmath>

#include "benchmarks.hpp"
#include "stepper.hpp"

namespace veer::bench {
namespace {

/// Two scatters with these members, and whatever `others` adds.
struct Pairing {
    const char* name;
    const char* first;
    const char* second;
    const char* others = "";
};

constexpr Pairing pairings[] = {
    {"balls among wanderers", R"("components": {"Ball": {}})", R"("components": {"Wander": {}})"},
    {"monsters and their targets", R"("components": {"MonsterAI": {"targetTag": "prey"}})",
     R"("tags": ["prey"], "components": {"Wander": {}})"},
    {"two ball teams",
     R"("components": {"Agent": {}, "BallTeam": {}, "AIGoalSeek": {"ballEntity": "Ball", "targetGoals": [{"entityId": "E"}]}})",
     R"("components": {"Agent": {}, "BallTeam": {}, "AIGoalSeek": {"ballEntity": "Ball", "targetGoals": [{"entityId": "W"}]}})",
     R"(, "Ball": {"components": {"Ball": {}}}, "E": {"components": {"Transform": {"position": [50, 0]}}},
        "W": {"components": {"Transform": {"position": [-50, 0]}}})"},
};

Contender paired(const Pairing& pairing, std::size_t count) {
    const std::string scatter = R"({"scatter": {"count": )" + std::to_string(count) +
                                R"(, "region": {"radius": )" +
                                with_decimals(3 * std::sqrt(static_cast<double>(count)), 0) + "}}, ";
    const std::string scene = R"({"entities": {"A": )" + scatter + pairing.first + R"(}, "B": )" + scatter +
                              pairing.second + "}" + pairing.others + "}}";
    return stepping(grouped(count) + " of each", step_world(load_world(scene)), 20);
}

}  // namespace

void growth(const Settings& settings) {
    for (const Pairing& pairing : pairings) {
        std::vector contenders{paired(pairing, 1000), paired(pairing, 10000)};
        contenders.back().target = 1.3;
        compare(pairing.name, Ratio::cost, contenders, settings.rounds());
    }
}

}  // namespace veer::bench
