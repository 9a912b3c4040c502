#include <bit>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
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

TEST(Json, ReadsUtf32) {
    std::string bytes;
    for (const char32_t code : std::u32string_view(U"\uFEFF[\"é魚🐟\"]")) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes += static_cast<char>(code >> shift);
        }
    }
    EXPECT_EQ(reprinted(bytes), "[\"é魚🐟\"]");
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
        {R"(["C:\dir"])", "1:6: this character cannot follow a backslash"},
        {"{\"é\": {\"b\": 1,\n\"b\": 2}}", "2:1: é.b is given twice, first on line 1"},
        {"[\"é\", \"\xE9\"]", "1:8: this character is not UTF-8; save the file as UTF-8"},
        {utf16(u"\uFEFF[1]", false) + "x", "not valid UTF-16"},
        {utf16(u"\uFEFF[\"", true) + "\xD8\x3D" + utf16(u"\"]", true),
         "1:3: this character is not valid UTF-16"},
        {utf16(u"[1]\0[2]"s, false), "1:4: this character is not valid UTF-16"},
        {"\xFF\xFE\0\0"s, "the text is empty"},
        {"[\xE9]", "1:2: this character is not UTF-8"},
        {"[1.8e308]", "1:2: this number is too large"},
        {"[1.]", "1:2: \"1.\" is not JSON; write a number like"},
        {"[1.2.3]", "1:2: \"1.2.3\" is not JSON"},
        {"[trueish]", "1:2: \"trueish\" is not JSON; put text in double quotes"},
        {"[5 m]", "1:4: \"m\" is not JSON"},
        {"{\"a\": 1,000,000}", "1:7: the number 1,000,000 has a comma in it"},
        {"{\"a\": }", "1:7: the key before this has no value"},
        {"{\"a\": , \"b\": 1}", "1:7: this comma follows no item; give a value"},
        {"[\"a\": 1]", "1:5: this colon follows no key"},
        {"{{}}", "1:2: a key is missing before this bracket"},
        {"{}}", "1:3: this } closes nothing"},
        {"[\"a\tb\"]", "1:4: text holds a control character"},
        {R"(["\u12"])", "1:3: \\u must be followed by 4 hexadecimal digits"},
        {R"(["\uD83D"])", "half of a surrogate pair"},
        {R"(["\uDC1F"])", "half of a surrogate pair"},
        {R"({"a": 1, "\u0061": 2})", "1:10: a is given twice"},
    };
    for (const auto& [text, expected] : cases) {
        EXPECT_TRUE(fails_with(from_json(text), expected)) << text;
    }
}

TEST(Json, ListsEverySlipOfSyntax) {
    const Scene scene = load_scene("{\n“a”: 1,\n\"b\": 2,5,\n\"c\": None\n\"d\": 1}");
    EXPECT_EQ(lines_of(scene), (std::vector<std::uint32_t>{2, 3, 4, 4})) << messages(scene);
}

TEST(Json, GoesOnAfterASlipAtAnyDepth) {
    const Scene scene =
        load_scene("{\"a\": [{\"b\": [1\n2,\n,3]},\n{c: 'd'}],\n\"e\": {\"f\":},\n\"g\": [NaN]}");
    EXPECT_EQ(lines_of(scene), (std::vector<std::uint32_t>{1, 3, 4, 4, 5, 6})) << messages(scene);
}

/// Takes each closer out in turn, and expects the first error within `slack` lines of it.
void expect_missing_closers_to_be_found(const std::string& intact, int slack) {
    int line = 1;
    bool is_in_text = false;
    for (std::size_t index = 0; index < intact.size(); ++index) {
        if (intact[index] == '\n') ++line;
        if (intact[index] == '"') is_in_text = !is_in_text;
        if (is_in_text || (intact[index] != '}' && intact[index] != ']')) continue;
        const Scene scene = load_scene(std::string(intact).erase(index, 1));
        ASSERT_FALSE(scene.world);
        EXPECT_NEAR(scene.diagnostics.at(0).line, line, slack) << messages(scene) << intact.substr(0, 120);
    }
}

TEST(Json, AMissingCloserIsReportedWhereItBelongs) {
    std::string text = "{\n  \"entities\": {\n";
    for (int line = 3; line <= 30; ++line) {
        text += "    \"E" + std::to_string(line) + R"(": {"components": {"Agent": {}})" +
                (line == 15 ? ",\n" : "},\n");
    }
    EXPECT_EQ(messages(load_scene(text + "  }\n}\n")),
              "scene:15:40: error: the bracket on line 15 is never closed; add }, which by the indentation "
              "belongs here\n");

    for (const BuiltinScene& builtin : builtin_scenes()) {
        expect_missing_closers_to_be_found(std::string(builtin.text), 2);
    }
    expect_missing_closers_to_be_found(
        to_json(*from_json(find_builtin_scene("shooter")->text), {.indent = 4}), 2);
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

TEST(Json, StopsReadingAfterTenThousandErrors) {
    std::string text = "{";
    for (int repeat = 0; repeat < 30'000; ++repeat) {
        text += "\"a\":0,";
    }
    const Scene scene = load_scene(text + "}");
    ASSERT_EQ(scene.diagnostics.size(), 1002U);
    EXPECT_EQ(scene.diagnostics[0].cause, "is given twice, first on line 1");
    EXPECT_EQ(scene.diagnostics[1000].cause, "9000 more errors are not listed");
    EXPECT_EQ(scene.diagnostics[1001].cause, "reading stopped after so many errors");
}

TEST(Json, LimitsTheKeysOfAnObject) {
    std::string text = "{";
    for (std::size_t key = 0; key <= detail::most_object_keys; ++key) {
        text.append("\"").append(std::to_string(key)).append("\":0,");
    }
    EXPECT_TRUE(fails_with(from_json(text + "}"), "an object has more than 2000000 keys"));
}

TEST(Json, ReadsTheNearestDouble) {
    const std::pair<std::string, double> cases[] = {
        {"-0", 0.0},
        {"-0.0", -0.0},
        {"-1e-999", -0.0},
        {"1e-99999999999999999999", 0.0},
        {"4.9e-324", 0x1p-1074},
        {"2.2250738585072011e-308", 0x0.fffffffffffffp-1022},
        {"1.7976931348623157E+308", 0x1.fffffffffffffp1023},
        {"9007199254740993", 0x1p53},
        {"9007199254740993." + std::string(900, '0') + "1", 0x1p53 + 2},
        {"18446744073709551616", 0x1p64},
        {"0." + std::string(400, '0') + "5e401", 5.0},
        {"1e23", 0x1.52d02c7e14af6p76},
    };
    for (const auto& [text, expected] : cases) {
        const Result<Value> value = from_json(text);
        ASSERT_TRUE(succeeds(value)) << text;
        EXPECT_EQ(std::bit_cast<std::uint64_t>(*value->number()), std::bit_cast<std::uint64_t>(expected))
            << text;
    }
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

#ifdef __cpp_lib_to_chars
TEST(Json, WritesFractionsAsToCharsDoes) {
    const auto expect_alike = [](auto number) {
        if (!std::isfinite(number) || std::floor(number) == number) return;
        char text[32];
        const std::string expected(text, std::to_chars(text, std::end(text), number).ptr);
        EXPECT_EQ(to_json(number, {.exact_doubles = sizeof(number) == sizeof(double)}), expected);
    };
    for (std::uint64_t draw = 0; draw < 4000; ++draw) {
        const std::uint64_t bits = detail::mix64(draw);
        const double ordinary = std::ldexp(static_cast<double>(bits), -static_cast<int>(draw % 110));
        expect_alike(ordinary);
        expect_alike(static_cast<float>(ordinary));
        expect_alike(std::bit_cast<double>(bits));
        expect_alike(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    expect_alike(2097152.25F);  // Halfway between two texts that are as short.
    expect_alike(2097152.75F);
}
#endif

TEST(Json, Indents) {
    EXPECT_EQ(to_json(*from_json(R"({"a":[1,2],"b":[{}]})"), {.indent = 2}),
              "{\n  \"a\": [1, 2],\n  \"b\": [\n    {}\n  ]\n}");
}

TEST(Json, IgnoresTheLocale) {
#ifndef VEER_LOCALES
    GTEST_SKIP() << "this build has no localedef and locale sources";
#else
    setenv("LOCPATH", VEER_LOCALES, 1);
    for (const auto& [name, mark] : {std::pair{"de_DE.UTF-8", ","}, std::pair{"ps_AF.UTF-8", "٫"}}) {
        ASSERT_NE(std::setlocale(LC_NUMERIC, name), nullptr) << name;
        EXPECT_STREQ(std::localeconv()->decimal_point, mark);
        EXPECT_EQ(reprinted("[1.5, 1234567.25e-1]"), "[1.5,123456.725]");
        EXPECT_TRUE(refuses(entity_with(R"("Agent": {"maxSpeed": -1234.5})"), "but is -1234.5"));
        std::setlocale(LC_NUMERIC, "C");
    }
    unsetenv("LOCPATH");
#endif
}

}  // namespace
}  // namespace veer::test
