#include <algorithm>
#include <cmath>
#include <sstream>

#include "cli/program.hpp"
#include "veer/scene.hpp"

namespace veer::test {
namespace {

class Render : public Program {
protected:
    std::string svg_of(std::string_view scene, const std::string& options = "") const {
        write("a.json", scene);
        return output_of("veer render a.json -o - " + options);
    }
};

/// Whether every tag is closed in order, quotes pair up, and no number went astray.
testing::AssertionResult is_well_formed(std::string_view svg) {
    std::vector<std::string_view> open;
    for (auto start = svg.find('<'); start != std::string_view::npos; start = svg.find('<', start + 1)) {
        const std::string_view tag = svg.substr(start + 1, svg.find('>', start) - start - 1);
        const bool stray = occurrences(tag, "<") + occurrences(tag, "nan") + occurrences(tag, "inf") > 0;
        if (stray || occurrences(tag, "\"") % 2 != 0) return testing::AssertionFailure() << tag;
        if (tag.starts_with('/')) {
            if (open.empty() || open.back() != tag.substr(1)) return testing::AssertionFailure() << tag;
            open.pop_back();
        } else if (!tag.ends_with('/')) {
            open.push_back(tag.substr(0, tag.find(' ')));
        }
    }
    return testing::AssertionResult(open.empty() && svg.starts_with("<svg ")) << "not one whole <svg>";
}

/// The points of each path whose tag holds `attribute`.
std::vector<std::vector<Vec2d>> paths_with(const std::string& svg, std::string_view attribute) {
    constexpr std::string_view start = "<path d=\"M";
    std::vector<std::vector<Vec2d>> paths;
    std::istringstream lines(svg);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(start) || occurrences(line, attribute) == 0) continue;
        std::istringstream numbers(line.substr(start.size()));
        paths.emplace_back();
        char comma = 0;
        for (Vec2d point; numbers >> point.x >> comma >> point.y;) {
            paths.back().push_back(point);
        }
    }
    return paths;
}

Vec2d middle_of(const std::vector<Vec2d>& points) {
    Vec2d sum;
    for (const Vec2d point : points) {
        sum = sum + point;
    }
    return sum * (1 / static_cast<double>(points.size()));
}

/// The middle of the first path that is filled with `color`.
Vec2d place_of(const std::string& svg, const std::string& color) {
    return middle_of(paths_with(svg, "fill=\"" + color).at(0));
}

TEST_F(Render, DrawsAWallWhileItStands) {
    const std::string scene = R"({"entities": {"A": {"components": {"Agent": {}}},
        "W": {"components": {"Wall": {"points": [[1, 1], [2, 1], [2, 2]], "solid": true}}}},
        "timeline": [{"tick": 5, "command": "despawn", "entityId": "W"}]})";
    const auto walls = paths_with(svg_of(scene, "--ticks 4"), "#68768f");
    ASSERT_EQ(walls.size(), 1U);
    EXPECT_EQ(walls[0].size(), 3U);
    EXPECT_TRUE(paths_with(svg_of(scene, "--ticks 5"), "#68768f").empty());
}

TEST_F(Render, EveryBuiltInSceneGivesAWellFormedPictureWithItsTitleAndScale) {
    for (const BuiltinScene& scene : builtin_scenes()) {
        const std::string name(scene.name);
        EXPECT_TRUE(contains(output_of("veer render " + name + " --ticks 30 -o a.SVG"), "a.SVG"));
        const std::string svg = read("a.SVG");
        EXPECT_TRUE(is_well_formed(svg)) << name;
        EXPECT_TRUE(contains(svg, ">" + name + "</text>"));
        EXPECT_TRUE(contains(svg, " unit"));
    }
}

TEST_F(Render, OddScenesStillGiveAPicture) {
    for (const std::string_view scene : {
             R"({"entities": {}})",
             R"({"entities": {"Nowhere": {}}})",
             R"({"settings": {"space": "xyz"}, "entities": {"A": {"components": {"Agent": {"radius": 0}}}}})",
             R"({"entities": {"A": {"components": {"Transform": {"position": [900000, 0, 0]}}}}})",
         }) {
        EXPECT_TRUE(is_well_formed(svg_of(scene, "--ticks 0"))) << scene;
        EXPECT_TRUE(is_well_formed(svg_of(scene, "--ticks 5 --width 128"))) << scene;
    }
}

TEST_F(Render, NamesAreEscaped) {
    const std::string svg =
        svg_of(R"({"description": "\u0001]]>", "entities": {"<b>&\"é": {"components": {"Agent": {}}}}})");
    EXPECT_TRUE(is_well_formed(svg));
    EXPECT_TRUE(contains(svg, ">&#60;b&#62;&#38;&#34;é</text>"));
    EXPECT_TRUE(contains(svg, ">?]]&#62;</text>"));
}

TEST_F(Render, AShapeHasItsColorAndRotation) {
    const std::string svg = svg_of(R"({"entities": {"Wall": {"components": {"MeshPrimitive":
        {"width": 10, "depth": 0.01, "rotation": [0, 0.785398, 0], "color": "#123456"}}}}})");
    const std::vector<Vec2d> wall = paths_with(svg, R"(fill="#123456")").at(0);
    const auto [left, right] =
        std::minmax_element(wall.begin(), wall.end(), [](Vec2d a, Vec2d b) { return a.x < b.x; });
    // A yaw takes +x toward -z, which is down the picture.
    EXPECT_GT(right->x - left->x, 300);
    EXPECT_NEAR(right->y - left->y, right->x - left->x, 3);
}

TEST_F(Render, TheScaleBarIsTrueToThePicture) {
    const std::string svg = svg_of(R"({"entities": {
        "A": {"components": {"MeshPrimitive": {"color": "#111111"}}},
        "B": {"components": {"MeshPrimitive": {"position": [50, 0, 0], "color": "#222222"}}}}})");
    EXPECT_TRUE(contains(svg, ">5 units</text>"));
    const std::vector<Vec2d> bar = paths_with(svg, R"(stroke="#8f9eb6")").at(0);
    EXPECT_NEAR(10 * (bar.back().x - bar.front().x), place_of(svg, "#222222").x - place_of(svg, "#111111").x,
                2);
}

TEST_F(Render, AnArrowheadPointsAlongTheHeading) {
    const std::string svg =
        svg_of(R"({"entities": {"A": {"components": {"Agent": {"velocity": [-3, 0, 4]}}}}})", "--trail 0");
    const std::vector<Vec2d> dart = paths_with(svg, R"(fill="#63c3f5")").at(0);
    const Vec2d ahead = dart[0] - dart[2];
    EXPECT_NEAR(ahead.x / std::hypot(ahead.x, ahead.y), -0.6, 0.01);
    EXPECT_NEAR(ahead.y / std::hypot(ahead.x, ahead.y), -0.8, 0.01);
}

TEST_F(Render, InSpaceBothHeightAndDepthShow) {
    const std::string svg = svg_of(R"({"settings": {"space": "xyz"}, "entities": {
        "Origin": {"components": {"Transform": {}}},
        "High": {"components": {"Transform": {"position": [0, 10, 0]}}},
        "Far": {"components": {"Transform": {"position": [0, 0, 10]}}}}})");
    // Each is a cross of two lines, and they are drawn from the farthest: Far, Origin, High.
    const auto arms = paths_with(svg, R"(stroke-width="1.9")");
    ASSERT_EQ(arms.size(), 6U);
    const Vec2d up = middle_of(arms[4]) - middle_of(arms[2]);
    const Vec2d away = middle_of(arms[0]) - middle_of(arms[2]);
    // The view is pitched by 0.55 and yawed by 0.3.
    const double scale = -up.y / std::cos(0.55);
    EXPECT_NEAR(up.x, 0, 0.2);
    EXPECT_NEAR(away.x, scale * std::sin(0.3), 1);
    EXPECT_NEAR(-away.y, scale * std::cos(0.3) * std::sin(0.55), 1);
}

TEST_F(Render, TheLegendNamesOnlyWhatIsInThePicture) {
    const std::string scene = R"({"entities": {
        "Ant": {"components": {"Agent": {}}, "scatter": {"count": 7, "region": {"type": "sphere", "radius": 9}}},
        "Bee": {"components": {"Agent": {}}}},
        "timeline": [{"tick": 5, "command": "despawn", "entityId": "Bee"}]})";
    EXPECT_TRUE(contains(svg_of(scene, "--ticks 4"), ">Bee</text>"));
    const std::string later = svg_of(scene, "--seconds 30");
    EXPECT_TRUE(contains(later, ">Ant ×7</text>"));
    EXPECT_EQ(occurrences(later, "Bee"), 0U);
}

TEST_F(Render, ARunThatEndsAtRestShowsItsWholeWay) {
    const std::string scene = R"({"entities": {"A": {"components": {
        "MeshPrimitive": {"primitive": "sphere", "color": "#123456"}, "Arrive": {"target": [40, 0]}}}}})";
    const auto trail = paths_with(svg_of(scene, "--seconds 60"), R"(stroke="#123456")");
    ASSERT_FALSE(trail.empty());
    EXPECT_GT(trail.back().back().x - trail.front().front().x, 1100);
    EXPECT_TRUE(paths_with(svg_of(scene, "--seconds 60 --trail 20"), R"(stroke="#123456")").empty());
}

TEST_F(Render, ArrivalsAreRingedUnlessTheRingsWouldHideTheGroup) {
    const std::string scene = R"({"entities": {"A": {"components": {"Arrive": {"target": [0, 0]}},
        "scatter": {"count": 20, "region": {"type": "sphere", "radius": 9}}}}})";
    EXPECT_EQ(occurrences(svg_of(scene), R"(stroke="#ffd666")"), 20U);
    EXPECT_EQ(occurrences(svg_of(scene, "--set A.scatter.count=21"), R"(stroke="#ffd666")"), 0U);
}

TEST_F(Render, WallsNearTheActionAreInView) {
    const std::string svg = svg_of(R"({"entities": {"A": {"components": {"Agent": {"radius": 2}}},
        "W": {"components": {"Wall": {"points": [[-9, -5], [-9, 5]]}}}}})");
    const std::vector<Vec2d> wall = paths_with(svg, "#68768f").at(0);
    for (const Vec2d end : wall) {
        EXPECT_TRUE(end.x > 0 && end.x < 1280 && end.y > 0 && end.y < 720) << end.x << ", " << end.y;
    }
}

TEST_F(Render, ABoundaryIsDrawnAsItIsAtTheEnd) {
    const std::string scene = R"({"entities": {"A": {"components": {"Agent": {}, "Boundary": {"radius": 1}}}},
        "timeline": [{"tick": 5, "command": "set", "entityId": "A", "component": "Boundary", "field": "mode", "value": "wrap"}]})";
    EXPECT_EQ(occurrences(svg_of(scene, "--ticks 4"), "dasharray"), 0U);
    EXPECT_EQ(occurrences(svg_of(scene, "--ticks 5"), "dasharray"), 1U);
}

TEST_F(Render, AFloorIsDrawnBeforeWhatStandsOnItsFarSide) {
    const std::string svg = svg_of(R"({"settings": {"space": "xyz"}, "entities": {
        "Crate": {"components": {"MeshPrimitive": {"position": [0, 1, 8]}}},
        "Floor": {"components": {"MeshPrimitive": {"width": 20, "depth": 20}}}}})");
    const auto shapes = paths_with(svg, "fill=");
    const auto span = [](const std::vector<Vec2d>& points) {
        const auto [left, right] =
            std::minmax_element(points.begin(), points.end(), [](Vec2d a, Vec2d b) { return a.x < b.x; });
        return right->x - left->x;
    };
    EXPECT_GT(span(shapes.at(0)), 500);
}

TEST_F(Render, ATrailBreaksWhereItsAgentWraps) {
    const std::string svg = svg_of(R"({"entities": {"A": {"components": {
        "MeshPrimitive": {"primitive": "sphere", "color": "#123456"}, "Agent": {"velocity": [5, 0, 0]},
        "Boundary": {"type": "box", "min": [-10, -2], "max": [10, 2], "mode": "wrap"}}}}})");
    const auto trail = paths_with(svg, R"(stroke="#123456")");
    ASSERT_GT(trail.size(), 5U);
    for (const std::vector<Vec2d>& stretch : trail) {
        EXPECT_TRUE(
            std::is_sorted(stretch.begin(), stretch.end(), [](Vec2d a, Vec2d b) { return a.x < b.x; }));
    }
    EXPECT_TRUE(paths_with(output_of("veer render a.json -o - --trail 0"), R"(stroke="#123456")").empty());
}

TEST_F(Render, ALargeGroupIsThinnedAndSaysSoWhileASmallOneStaysWhole) {
    const std::string svg = svg_of(R"({"entities": {
        "Ant": {"components": {"Agent": {}}, "scatter": {"count": 30000, "region": {"type": "sphere", "radius": 99}}},
        "Queen": {"components": {"Agent": {}}}}})",
                                   "--ticks 0");
    EXPECT_TRUE(contains(svg, "Ant ×30,000 (1 in 3 drawn)"));
    EXPECT_NEAR(static_cast<double>(occurrences(svg, "<path")), 10'000, 100);
    EXPECT_EQ(occurrences(svg, ">Queen</text>"), 2U);  // Its label, and the legend.
}

TEST_F(Render, SkippedSecondsLeaveNoTrailButCountOnTheClock) {
    const std::string scene = R"({"entities": {"A": {"components": {
        "MeshPrimitive": {"color": "#123456"}, "Agent": {"velocity": [5, 0, 0]}}}}})";
    EXPECT_FALSE(paths_with(svg_of(scene, "--seconds 3 --skip 2"), R"(stroke="#123456")").empty());
    const std::string svg = svg_of(scene, "--seconds 3 --skip 3");
    EXPECT_TRUE(paths_with(svg, R"(stroke="#123456")").empty());
    EXPECT_TRUE(contains(svg, ">3.0 s</text>"));
}

TEST_F(Render, OneSideGivesTheOther) {
    EXPECT_TRUE(contains(svg_of(drifter), R"(width="1280" height="720")"));
    EXPECT_TRUE(contains(svg_of(drifter, "--height 180"), R"(width="320" height="180")"));
    EXPECT_TRUE(contains(svg_of(drifter, "--width 200 --height 900"), R"(width="200" height="900")"));
}

TEST_F(Render, BadRequestsAreRefusedBeforeTheRun) {
    const std::string render = "veer render school --ticks 1e9 ";
    expect_refusal(render, {"--output"});
    expect_refusal(render + "-o a.jpg", {"a.jpg", ".svg"});
    expect_refusal(render + "-o svg", {".svg"});
    expect_refusal(render + "-o a.svg --format bmp", {"--format", "bmp"});
    expect_refusal(render + "-o nowhere/a.svg", {"nowhere/a.svg"});
    expect_refusal(render + "-o a.svg --width 8193", {"--width", "8,192"});
    expect_refusal(render + "-o a.svg --height 0", {"--height"});
    expect_refusal(render + "-o a.svg --trail -1", {"--trail"});
    expect_refusal(render + "-o a.svg --fps nan", {"--fps"});
    expect_refusal("veer render school --seconds 2 --skip 3 -o a.svg", {"--skip", "2 seconds"});
    EXPECT_TRUE(files().empty());
}

}  // namespace
}  // namespace veer::test
