#pragma once

// A BulletML document, checked against the language's grammar.

#include <cstdint>
#include <string_view>
#include <vector>

#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer::detail::bulletml {

/// Its views are into the document.
struct Element {
    std::string_view name;
    std::string_view label;
    std::string_view type;
    std::string_view stray;   ///< The first attribute that BulletML lacks.
    std::string_view within;  ///< The nearest label round it.
    const Value* line = nullptr;
    Value value;                   ///< Of an element with a number: that, or an expression.
    std::uint32_t parameters = 0;  ///< The highest that it or a child uses.
    std::vector<Element> children;

    /// The first of that name, or null.
    const Element* child(std::string_view wanted) const;

    Error error(std::initializer_list<std::string_view> cause,
                ErrorCode code = ErrorCode::invalid_argument) const;
};

/// `document` is the root in the form of JsonML.
Result<Element> read_elements(const Value& document);

}  // namespace veer::detail::bulletml
