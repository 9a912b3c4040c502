#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "veer/result.hpp"

namespace veer::test {

/// For EXPECT_TRUE: prints the error of a failed call.
template <class T>
testing::AssertionResult succeeds(const Result<T>& result) {
    if (result) return testing::AssertionSuccess();
    return testing::AssertionFailure() << result.error().message();
}

/// For EXPECT_TRUE: the call failed, and its message contains `text`.
template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view text) {
    if (result) return testing::AssertionFailure() << "the call succeeded";
    const std::string_view message = result.error().message();
    if (message.find(text) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << message;
}

}  // namespace veer::test
