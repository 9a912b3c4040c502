#include "capi/arrays.hpp"

#include "math/number_text.hpp"

namespace veer::capi {

HostArrays::HostArrays(Call& call, veer_space space, std::size_t count) : call_(call), count_(count) {
    Load{call}("space", space, space_);
}

VectorsIn HostArrays::vectors(const Path& path, const float* floats, std::size_t length,
                              std::size_t stride) const {
    return vectors(path, const_cast<float*>(floats), length, stride);
}

VectorsOut HostArrays::vectors(const Path& path, float* floats, std::size_t length,
                               std::size_t stride) const {
    using detail::NumberText;
    const std::size_t width = space_ == Space::xy ? 2 : 3;
    if (stride == 0) stride = width;
    if (stride < width) {
        call_.fail(path, {"needs a stride of 0 or at least ", NumberText(width), " floats, but it is ",
                          NumberText(stride)});
    }
    if (!call_.check_pointer(path, floats, length) || count_ == 0) return {};
    if (length < width || (length - width) / stride < count_ - 1) {
        call_.fail(path, {"has ", NumberText(length), " floats, too few for ", NumberText(count_),
                          " vectors ", NumberText(stride), " floats apart"});
        return {};
    }
    float* second = floats + (space_ == Space::xz ? 2 : 1);
    float* third = space_ == Space::xyz ? floats + 2 : nullptr;
    return {floats, second, third, count_, stride * sizeof(float)};
}

BatchOptions load_batch_options(Call& call, const veer_batch_options* options) {
    BatchOptions loaded;
    if (options == nullptr) return loaded;
    const veer_batch_options whole = load_whole(call, "options", options);
    Load{call}("options.simd", whole.simd, loaded.simd);
    if (whole.executor == 0) return loaded;
    const auto* shared = call.object<const SharedExecutor>("options.executor", whole.executor);
    if (shared != nullptr) loaded.executor = shared->executor;
    return loaded;
}

}  // namespace veer::capi

VEER_DEFAULTS(veer_batch_options, veer_batch_options{})
