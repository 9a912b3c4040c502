#include <gtest/gtest.h>

#include <string>

#include "veer/result.hpp"

namespace veer {
namespace {

TEST(Error, JoinsPlaceAndCause) {
    const Error error(ErrorCode::invalid_argument, {"Agent", ".", "maxSpeed"}, {"must be ", "finite"});
    EXPECT_EQ(error.place(), "Agent.maxSpeed");
    EXPECT_EQ(error.cause(), "must be finite");
    EXPECT_STREQ(error.message(), "Agent.maxSpeed: must be finite");
}

TEST(Error, CutsALongPlaceBetweenCharactersAndKeepsTheCause) {
    std::string place;
    for (int i = 0; i < 200; ++i) {
        place += "é";
    }
    const Error error(ErrorCode::not_found, place, "is unknown");
    EXPECT_EQ(error.place(), place.substr(0, 96) + "...");
    EXPECT_EQ(error.cause(), "is unknown");
}

TEST(Result, HoldsAValueOrAnError) {
    const Result<int> good = 3;
    const Result<int> bad = Error(ErrorCode::out_of_range, "sum", "overflows");
    EXPECT_EQ(*good, 3);
    EXPECT_FALSE(bad);
    EXPECT_EQ(bad.value_or(7), 7);
    EXPECT_EQ(bad.error().code(), ErrorCode::out_of_range);
}

}  // namespace
}  // namespace veer
