#include "features/shooter/script/expression.hpp"

#include <gtest/gtest.h>

#include <string>

namespace veer::detail {
namespace {

/// With $1 = 6, $2 = 7, $rank = 0.5 and $index = 3; $rand counts 1, 2, 3.
double value_of(std::string_view text) {
    std::vector<Term> terms;
    EXPECT_TRUE(parse_expression(text, terms)) << text;
    const double parameters[] = {6, 7};
    double draws = 0;
    return evaluate(terms, {parameters, 0.5, 3, [&] { return ++draws; }});
}

std::string fault_in(const std::string& text) {
    std::vector<Term> terms;
    const Status parsed = parse_expression(text, terms);
    return parsed ? "" : std::string(parsed.error().cause());
}

TEST(Expression, FollowsTheRulesOfArithmetic) {
    EXPECT_EQ(value_of("2 + 3*4 - -1"), 15);
    EXPECT_EQ(value_of("8/2/2 - (8-2-2)"), -2);
    EXPECT_EQ(value_of("-7 % 4 + .5 + 1."), -1.5);
    EXPECT_EQ(value_of("0.1"), 0.1);
    EXPECT_EQ(value_of("$1*$2 + $rank\n+ $index"), 45.5);
    EXPECT_EQ(value_of("$rand*10 + $rand"), 12);
    EXPECT_EQ(value_of("max(1, min(5, $1))"), 5);
    EXPECT_NEAR(value_of("sin(30) + cos(180)"), -0.5, 1e-15);
}

TEST(Expression, IsAlwaysFinite) {
    EXPECT_EQ(value_of("1/0"), 1e9);
    EXPECT_EQ(value_of("0/0"), 0);
    EXPECT_EQ(value_of("5 % 0"), 5);
    EXPECT_EQ(value_of("-1000000 * 1000000"), -1e9);
}

TEST(Expression, NamesItsFault) {
    EXPECT_EQ(fault_in("1 +"), "needs a number, a $variable or ( at its end");
    EXPECT_EQ(fault_in("1,5"), "needs one of + - * / % at character 2");
    EXPECT_EQ(fault_in("(1"), "needs ) at its end");
    EXPECT_EQ(fault_in("2*$random"), "needs $rand, $rank, $index or $1 to $32 at character 3");
    EXPECT_EQ(fault_in("rank"), "needs a number, a $variable, sin, cos, min or max at character 1");
}

TEST(Expression, TheDeepestFitsItsStack) {
    std::string text = "1+1*1";
    for (int depth = 0; depth < 20; ++depth) {
        text.insert(0, "1+1*max(0,").append(")");
    }
    EXPECT_EQ(value_of(text), 22);
    EXPECT_EQ(fault_in("(" + text + ")"), "may have at most 20 brackets within each other");
}

}  // namespace
}  // namespace veer::detail
