#include <bit>
#include <clocale>
#include <limits>

#include "math/hash.hpp"
#include "math/scalar.hpp"
#include "scene/limits.hpp"
#include "scene/scenes.hpp"
#include "support/result.hpp"

namespace veer::test {
namespace {

using namespace std::string_literals;

std::string reprinted(std::string_view text) {
    const Result<Value> value = from_json(text);
    return value ? to_json(*value) : value.error().message();
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const auto high = static_cast<char>(unit >> 8);
        const auto low = static_cast<char>(unit & 0xFF);
        bytes += big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

TEST(Json, OrdinaryFormsReadAsCleanOnes) {
    for (const std::string_view text : {
             "\xEF\xBB\xBF{\"a\": [1000, 0.5]}",
             "{\r\n\t\"a\": [1e3, 5E-1]\r\n}\r\n",
             "// first\r{\"a\": /* \" [ */ [1000.0, 0.50] // ]\n}",
             "{\"a\": [1000, 0.5, /* last */ ],}",
             "{\xC2\xA0\"a\":\xC2\xA0[1000\xC2\xA0, 0.5]}",
         }) {
        EXPECT_EQ(reprinted(text), R"({"a":[1000,0.5]})") << text;
    }
}

TEST(Json, TextIsLeftAlone) {
    const std::string text = R"(["http://a/*b*/",",]","“q”","\"\\","1,5","\n\u0001"])";
    EXPECT_EQ(reprinted(text), text);
    EXPECT_EQ(to_json("a\xFF"), R"("a\ufffd")");
}

TEST(Json, ReadsUtf16WithAndWithoutAMark) {
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(reprinted(utf16(u"\uFEFF[\"é魚🐟\"]", big_endian)), "[\"é魚🐟\"]");
        EXPECT_EQ(reprinted(utf16(u"[\"é魚🐟\"]", big_endian)), "[\"é魚🐟\"]");
    }
}

TEST(Json, SlipsGetTheirPlaceCauseAndFix) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"", "1:1: the text is empty"},
        {"{\n \"a\": 1,5\n}", "2:7: the number 1,5 has a comma in it; write a decimal point"},
        {"{“a”: 1}", "1:2: curly quotes are not JSON; use straight double quotes"},
        {"{'a': 1}", "1:2: single quotes"},
        {"{\"a”: 1\n}", "1:2: this text is not closed on its line"},
        {"{a: 1}", "1:2: \"a\" is not JSON; put text in double quotes"},
        {"[True]", "write true"},
        {"[NaN]", "write a finite number"},
        {"[.5]", "write a number like"},
        {"[01]", "write a number like"},
        {"[−1]", "plain minus sign"},
        {"[1, 1e999]", "1:5: this number is too large"},
        {"{\"a\": 1\r\n \"b\": 2}", "1:8: a comma is missing"},
        {"{\"a\" 1}", "1:5: a colon is missing"},
        {"[1,,2]", "1:4: this comma follows no item"},
        {"[,]", "1:2: this comma follows no item"},
        {"{\"a\": [1\n}", "2:1: this } does not match the bracket on line 1"},
        {"{\"a\": {", "1:7: this bracket is never closed"},
        {"{} {}", "1:4: there is more text after the end"},
        {"{}\0{}"s, "1:3:"},
        {"[1] /* a", "1:5: this comment is never closed"},
        {"# a\n{}", "begin a comment with //"},
        {R"(["C:\dir"])", "1:6: invalid string: forbidden character after backslash"},
        {"{\"é\": {\"b\": 1,\n\"b\": 2}}", "2:1: é.b is given twice, first on line 1"},
        {"[\"é\", \"\xE9\"]", "1:8: this character is not UTF-8; save the file as UTF-8"},
        {utf16(u"\uFEFF[1]", false) + "x", "not valid UTF-16"},
        {"\xFF\xFE\0\0"s, "UTF-32"},
    };
    for (const auto& [text, expected] : cases) {
        EXPECT_TRUE(fails_with(from_json(text), expected)) << text;
    }
}

TEST(Json, ListsEverySlipOfSyntax) {
    const Scene scene = load_scene("{\n“a”: 1,\n\"b\": 2,5,\n\"c\": None\n\"d\": 1}");
    EXPECT_EQ(lines_of(scene), (std::vector<std::uint32_t>{2, 3, 4, 4})) << messages(scene);
}

TEST(Json, FindsPlacesFarIntoTheText) {
    const std::string text = "[" + std::string(9000, '\n') + std::string(9000, ' ') + "oops]";
    EXPECT_TRUE(fails_with(from_json(text), "9001:9001:"));
}

TEST(Json, EnforcesItsLimits) {
    EXPECT_TRUE(succeeds(from_json(std::string(64, '[') + std::string(64, ']'))));
    EXPECT_TRUE(fails_with(from_json(std::string(100'000, '[')), "1:65: brackets are nested more than 64"));
    EXPECT_TRUE(fails_with(from_json(std::string(max_scene_bytes + 1, ' ')), "larger than 128 MiB"));

    std::string zeros(2 * detail::most_json_values + 1, ',');
    for (std::size_t index = 1; index < zeros.size(); index += 2) {
        zeros[index] = '0';
    }
    zeros.front() = '[';
    zeros.back() = ']';
    EXPECT_TRUE(fails_with(from_json(zeros), "more than 8000000 values"));
}

TEST(Json, WritesShortNumbers) {
    const Value numbers = Value::Items{0.1F, 0.1, 100'000, 123'456'792, -0.0, 1e-7F, 1e300};
    EXPECT_EQ(to_json(numbers), "[0.1,0.1,100000,123456792,-0.0,1e-07,1e+300]");
    EXPECT_EQ(to_json(0.1F, {.exact_doubles = true}), "0.10000000149011612");
    EXPECT_EQ(to_json(std::numeric_limits<double>::infinity()), "null");
}

TEST(Json, NumbersRoundTrip) {
    for (std::uint64_t draw = 0; draw < 5000; ++draw) {
        const std::uint64_t bits = draw == 0 ? 0x15AE43FD : detail::mix64(draw);
        const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        const auto wide = std::bit_cast<double>(bits);
        if (!detail::is_finite(narrow) || !detail::is_finite(wide)) continue;
        ASSERT_EQ(static_cast<float>(*from_json(to_json(narrow))->number()), narrow);
        ASSERT_EQ(*from_json(to_json(wide, {.exact_doubles = true}))->number(), wide);
    }
}

TEST(Json, Indents) {
    EXPECT_EQ(to_json(*from_json(R"({"a":[1,2],"b":[{}]})"), {.indent = 2}),
              "{\n  \"a\": [1, 2],\n  \"b\": [\n    {}\n  ]\n}");
}

TEST(Json, IgnoresTheLocale) {
    if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "no German locale is installed";
    const std::string text = reprinted("[1.5, 1234567.25e-1]");
    std::setlocale(LC_NUMERIC, "C");
    EXPECT_EQ(text, "[1.5,123456.725]");
}

}  // namespace
}  // namespace veer::test
