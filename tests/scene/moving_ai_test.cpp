#include "veer/moving_ai.hpp"

#include <string>

#include "support/result.hpp"

namespace veer::test {
namespace {

TEST(MovingAi, AMapIsReadAlikeHoweverItWasSaved) {
    for (const std::string_view text :
         {"type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n",
          "\xEF\xBB\xBFtype octile\r\nwidth\t3\r\nheight 2 \r\nmap\r\n.@T \r\nGSW\r\n\r\n",
          "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW",
          "type octile\rheight 2\rwidth 3\rmap\r\r\n.@T\rGSW\r"}) {
        const Result<MovingAiMap> map = read_moving_ai_map(text);
        ASSERT_TRUE(succeeds(map));
        EXPECT_EQ(map->grid.columns, 3U);
        EXPECT_EQ(map->tiles, (std::vector<std::uint8_t>{1, 1, 0, 1, 0, 0}));
    }
}

TEST(MovingAi, AWrongMapIsRefusedAtItsLine) {
    const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
    const std::pair<std::string, std::string_view> cases[] = {
        {"", "1: a Moving AI map begins with"},
        {"type octile\nheight 2\nheight 2\n", "3: expected \"width\""},
        {"type octile\nheight -2\n", "2: the height must be a whole number"},
        {"type octile\nheight 99999999999999999999\n", "2: the height must be a whole number"},
        {"type octile\nheight 2049\nwidth 2048\n", "3: a map may have"},
        {"type octile\nheight 2\nwidth 2\n..\n", "4: expected \"map\""},
        {header + "..\n", "the file ends after 1 of the rows"},
        {header + "..\n...\n", "6: the width is 2, but this row has 3"},
        {header + ".\x01\n", "5:2: byte 1 is no terrain"},
        {header + "..\n..\n..\n", "7: the height is 2, but there are more rows"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_TRUE(fails_with(read_moving_ai_map(text), message));
    }
}

TEST(MovingAi, QueriesGoFromCenterToCenter) {
    const auto queries = read_moving_ai_queries(
        "version 1.0\r\n3\tmy maps/a.map\t5\t4\t0\t0\t4\t3\t5.25\r\n\r\n", {.columns = 5, .rows = 4});
    ASSERT_TRUE(succeeds(queries));
    ASSERT_EQ(queries->size(), 1U);
    EXPECT_EQ(queries->front().from, (Vec2{0.5F, 3.5F}));
    EXPECT_EQ(queries->front().to, (Vec2{4.5F, 0.5F}));
    EXPECT_EQ(queries->front().grid_length, 5.25);
}

TEST(MovingAi, AWrongQueryIsRefusedAtItsLine) {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"type octile", "1: Moving AI queries begin with"},
        {"version 2", "1: only version 1"},
        {"version 1\n0 a 5 4 0 0 1 1", "2: expected a bucket"},
        {"version 1\n\n0 a 4 5 0 0 1 1 1", "3: the width is 4, but the map is 5 wide"},
        {"version 1\n0 a 5 4 0 0 5 1 1", "2: the goal column is 5"},
        {"version 1\n0 a 5 4 0.5 0 1 1 1", "2: the start column must be a whole number"},
        {"version 1\n0 a 5 4 0 0 1 1 1,5", "2: the length must be a number"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_TRUE(fails_with(read_moving_ai_queries(text, {.columns = 5, .rows = 4}), message));
    }
}

}  // namespace
}  // namespace veer::test
