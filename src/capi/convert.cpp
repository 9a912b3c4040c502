#include "capi/convert.hpp"

#include "capi/entry.hpp"
#include "math/number_text.hpp"

namespace veer::capi {

using detail::NumberText;

veer_status give_struct(const char* name, void* target, std::size_t size, const void* whole,
                        ItemLayout layout, bool is_sized) noexcept {
    if (size != layout.size || !is_usable(target, layout.alignment)) {
        const veer_status status = enter([&](Call& call) {
            if (is_sized) call.check_size({name}, size, layout);
            if (!is_sized && size != layout.size) {
                call.fail({"size"}, {"must be ", NumberText(layout.size), ", but is ", NumberText(size)});
            }
            call.check_items({name}, target, 1, is_sized ? layout_of<std::uint32_t> : layout);
        });
        if (status != VEER_OK) return status;
    }
    std::memcpy(target, whole, size);
    if (is_sized) *static_cast<std::uint32_t*>(target) = static_cast<std::uint32_t>(size);
    return VEER_OK;
}

veer_status refuse_dimensions(std::int32_t dimensions, std::string_view allowed) noexcept {
    return refuse(Error(ErrorCode::invalid_argument, {"dimensions"},
                        {"must be ", allowed, ", but is ", NumberText(dimensions)}));
}

}  // namespace veer::capi
