#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "veer/veer.h"

namespace veer::fuzz {

/// Turns an input into arguments for the C interface: mostly ordinary ones, and the extremes of each range.
class Choices {
public:
    explicit Choices(std::span<const std::byte> input)
        : data_(reinterpret_cast<const std::uint8_t*>(input.data()), input.size()) {}

    bool is_spent() { return data_.remaining_bytes() == 0; }
    std::uint32_t below(std::size_t end) {
        return data_.ConsumeIntegralInRange<std::uint32_t>(0, static_cast<std::uint32_t>(end - 1));
    }

    template <class Items>
    auto& one_of(Items& items) {
        return items[below(std::size(items))];
    }

    double number();
    float real();
    veer_vec vector() { return {number(), number(), number()}; }
    std::vector<float> reals(std::size_t count);

    /// One of a few ids, which also serve as tags and as names of prefabs.
    const char* name();

    /// These stay valid as long as this does.
    veer_value value_for(const veer_field_info& field);
    veer_value record_for(std::span<const veer_field_info> fields, std::vector<veer_value> members = {});

private:
    veer_value item_for(const veer_field_info& field);
    veer_value keep(veer_value_kind kind, std::vector<veer_value> items);

    FuzzedDataProvider data_;
    std::deque<std::vector<veer_value>> kept_;
};

inline veer_value text_value(const char* text, const char* key = nullptr) {
    return {.kind = VEER_VALUE_TEXT, .text = text, .key = key};
}

}  // namespace veer::fuzz
