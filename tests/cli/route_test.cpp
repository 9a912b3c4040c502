#include "cli/program.hpp"

namespace veer::test {
namespace {

class RouteCommand : public Program {
protected:
    void SetUp() override {
        Program::SetUp();
        write("a.map", "type octile\nheight 3\nwidth 5\nmap\n..G@S\n.T.O.\n.W.@.\n");
        write("a.scen", "version 1\n0\ta.map\t5\t3\t0\t2\t2\t2\t6\n0\ta.map\t5\t3\t0\t2\t4\t0\t0\n");
    }
};

TEST_F(RouteCommand, ImportPrintsOneTileMapWithTheTopRowFirst) {
    std::string scene = output_of("veer import - < a.map");
    std::erase_if(scene, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_EQ(scene, R"({"entities":{"Map":{"components":{"TileMap":{"origin":[0,0,0],"cellSize":1,)"
                     R"("map":["...#.",".#.#.",".#.#."]},)"
                     R"("Wall":{"points":[[0,0],[5,0],[5,3],[0,3],[0,0]]}}}}})");
}

TEST_F(RouteCommand, AnImportedMapKeepsItsEdge) {
    write("a.json", output_of("veer import a.map"));
    EXPECT_TRUE(
        output_of("veer route a.json --from 0.5,0.5 --to 4.5,0.5 --radius 0").starts_with("Unreachable"));
}

TEST_F(RouteCommand, PrintsARouteAsTextOrJson) {
    const std::string command = "veer route a.map --from 0.5,0.5 --to '2.5, 0.5'";
    EXPECT_EQ(output_of(command + " --radius 0"), "Reached, length 4.162278: 0.5,0.5 1,2 2,2 2.5,0.5\n");
    EXPECT_EQ(output_of(command + " --radius 2"), "No room for the radius, length 0: 0.5,0.5\n");
    EXPECT_TRUE(contains(output_of(command + " --radius 0 --json"),
                         R"("points":[[0.5,0,0.5],[1,0,2],[2,0,2],[2.5,0,0.5]],"seconds":0.)"));
    EXPECT_NEAR(*member(json_lines(output_of(command + " --json")).at(0), "length").number(), 5.57, 0.05);
    EXPECT_EQ(output_of("veer route a.map --from 0.5,2 --to -3,1"), "Unreachable, length 1: 0.5,2 0.5,1\n");
}

TEST_F(RouteCommand, GoesRoundTheSolidsOfAScene) {
    write("a.json", R"({"settings": {"space": "xy"},
        "entities": {"W": {"components": {"Wall": {"points": [[4, -9], [4, 3]]}}}}})");
    const std::string command = "veer route a.json --from 0,0 --to 8,0 --radius 0";
    EXPECT_EQ(output_of(command), "Reached, length 10: 0,0 4,3 8,0\n");
    EXPECT_TRUE(contains(output_of(command + " --json"), "[4,3,0]"));
    EXPECT_EQ(output_of(command + " -o a.svg"), "Drew a.svg (1280 x 720, 1 route)\n");
    expect_refusal("veer route school --from 0,0 --to 8,0", {"routes need the space xz or xy"});
}

TEST_F(RouteCommand, APictureOfASceneShowsItsTiles) {
    write("a.json", output_of("veer import a.map"));
    write("b.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n.@.@.\n");
    write("b.json", output_of("veer import b.map"));
    output_of("veer render a.json --seconds 1 -o a.svg");
    output_of("veer render b.json --seconds 1 -o b.svg");
    EXPECT_EQ(occurrences(read("a.svg"), "<path"), occurrences(read("b.svg"), "<path") + 1);
}

TEST_F(RouteCommand, QueriesCountRowsFromTheTop) {
    const std::string lines = output_of("veer route a.map --queries a.scen --radius 0 --json");
    EXPECT_EQ(json_lines(lines).size(), 2U);
    EXPECT_TRUE(lines.starts_with(R"({"reached":true,"length":4.162277)")) << lines;
    EXPECT_TRUE(contains(lines, "\n{\"reached\":false,"));
}

TEST_F(RouteCommand, DrawsEachRoute) {
    EXPECT_EQ(output_of("veer route a.map --queries a.scen -o a.svg --width 320"),
              "Drew a.svg (320 x 180, 2 routes)\n");
    EXPECT_EQ(occurrences(read("a.svg"), "<circle"), 4U);
    EXPECT_EQ(json_lines(output_of("veer route a.map --queries a.scen --json -o b.svg")).size(), 2U);
    expect_refusal("veer route a.map --queries a.scen -o a.gif", {"--output"});
}

TEST_F(RouteCommand, RefusesBadOptionsByName) {
    expect_refusal("veer route a.map --from 1,1", {"--to: is required"});
    expect_refusal("veer route a.map --from 1,1 --queries a.scen", {"--from: cannot"});
    for (const std::string point : {"1", "1,", ",1", "1,2,3", "nan,1", "1e30,1"}) {
        expect_refusal("veer route a.map --to 1,1 --from " + point, {"--from: must be two numbers"});
    }
    expect_refusal("veer route a.map --from 1,1 --to 2e6,1", {"--to: must be within"});
    expect_refusal("veer route a.map --queries a.scen --radius 1e5", {"--radius: "});
}

TEST_F(RouteCommand, NamesThePlaceInAWrongFile) {
    write("bad.map", "type octile\nheight 1\nwidth 2\nmap\n.x\n");
    write("huge.map", "type octile\nheight 90000\nwidth 90000\nmap\n");
    write("bad.scen", "version 1\n0 a.map 5 3 0 3 0 0 1\n");
    expect_refusal("veer import bad.map", {"bad.map:5:2: \"x\" is no terrain"});
    expect_refusal("veer route huge.map --queries a.scen", {"huge.map:3: a map may have"});
    expect_refusal("veer route a.map --queries bad.scen", {"bad.scen:2: the start row is 3"});
    expect_refusal("veer import missing.map", {"cannot read missing.map"});
}

}  // namespace
}  // namespace veer::test
