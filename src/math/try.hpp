#pragma once

#include "veer/result.hpp"

/// Returns from the enclosing function with the error of a failed Result.
#define VEER_TRY(expression)                                                   \
    do {                                                                       \
        if (const auto& tried_ = (expression); !tried_) return tried_.error(); \
    } while (false)
