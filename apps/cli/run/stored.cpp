#include "run/stored.hpp"

#include "failure.hpp"
#include "veer/save.hpp"

namespace veer::cli {
namespace {

template <class T>
T value_or_fail(Result<T> result) {
    if (!result) throw run_failed(result.error().message());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

void write_bytes(Output& output, const std::vector<std::byte>& bytes) {
    output.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

Parameters stored_parameters() {
    return {
        {"--save", "FILE", "Write the last state, to be run on as a SCENE"},
        {"--record", "FILE", "Write a recording for \"veer replay\""},
        {"--hash-every", "K", "Record hashes every K-th tick (default 1) and at the last"},
    };
}

StoredOutputs::StoredOutputs(const Arguments& arguments, Outputs& outputs, bool input_is_save)
    : options_{.hash_every = arguments.whole("--hash-every", 1, most_ticks).value_or(1)} {
    if (const auto path = arguments.text("--save")) save_ = &outputs.open("--save", *path, input_is_save);
    if (const auto path = arguments.text("--record")) recording_ = &outputs.open("--record", *path);
    if (recording_ == nullptr && arguments.has("--hash-every"))
        throw bad_input("--hash-every: needs --record");
}

void StoredOutputs::begin(const World& world, std::uint64_t /*last_tick*/) {
    if (recording_ != nullptr) recorder_ = value_or_fail(Recorder::start(world, options_));
}

void StoredOutputs::after_step(const World& world) {
    if (recorder_) value_or_fail(recorder_->after_step(world));
}

void StoredOutputs::finish(const World& world) {
    if (save_ != nullptr) write_bytes(*save_, value_or_fail(save_world(world)));
    if (recorder_) write_bytes(*recording_, value_or_fail(recorder_->bytes(world)));
}

}  // namespace veer::cli
