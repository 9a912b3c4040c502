#include "capi/call.hpp"

#include <cstring>
#include <exception>
#include <string>

#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "veer/float_guard.hpp"
#include "veer/self_test.hpp"
#include "veer/version.hpp"

namespace veer::capi {
namespace {

using detail::NumberText;

static_assert(VEER_INVALID_ARGUMENT == static_cast<int>(ErrorCode::invalid_argument));
static_assert(VEER_UNSUPPORTED == static_cast<int>(ErrorCode::unsupported));

thread_local std::array<char, sizeof(Error)> last_error{};
thread_local std::uint64_t failures = 0;

/// Such as "pitch.target_goals[2]". Only the innermost steps are given, so that the cause always fits.
std::string path_text(const Path& path, int steps = 8) {
    if (steps == 0) return "...";
    std::string text = path.parent == nullptr ? "" : path_text(*path.parent, steps - 1);
    if (path.name == nullptr) return text.append("[").append(NumberText(path.index)).append("]");
    return text.append(path.parent == nullptr ? "" : ".").append(path.name);
}

}  // namespace

Call::Call() noexcept : scratch_({&first_scratch_[0], sizeof first_scratch_}) {}

Call::~Call() {
    for (std::size_t index = 0; index < held_count_; ++index) {
        release_object(held_[index]);
    }
}

bool Call::fail(const Error& error) noexcept {
    if (ok()) status_ = refuse(error);
    return false;
}

bool Call::fail(const Path& path, std::initializer_list<std::string_view> cause, ErrorCode code) {
    return fail(Error(code, {path_text(path)}, cause));
}

bool Call::require(const Path& path, bool is_given) {
    return is_given ? ok() : fail(path, {"must not be null"});
}

bool Call::check_items(const Path& path, const void* items, std::size_t count, ItemLayout layout) {
    // No array is this large, and the size of a converted copy of a smaller one cannot overflow.
    constexpr std::size_t most_bytes = PTRDIFF_MAX / 4;
    if (count == 0 || !require(path, items != nullptr)) return ok();
    if (!is_usable(items, layout.alignment)) {
        return fail(path, {"must be aligned to ", NumberText(layout.alignment), " bytes"});
    }
    if (count == 1 || count <= most_bytes / layout.size) return true;
    return fail(path, {"cannot have ", NumberText(count), " items"});
}

bool Call::check_enum(const Path& path, std::int32_t value, std::int32_t last) {
    if (value >= 0 && value <= last) return ok();
    return fail(path, {"must be from 0 to ", NumberText(last), ", but is ", NumberText(value)});
}

bool Call::check_size(const Path& path, std::size_t size, ItemLayout newest) {
    if (size == newest.size) return ok();
    const Path field{"size", &path};
    if (size > newest.size) {
        return fail(field,
                    {"is ", NumberText(size), ", but this release knows only ", NumberText(newest.size),
                     " bytes; call the struct's defaults function, or use a newer library"},
                    ErrorCode::unsupported);
    }
    if (size == sizeof(std::uint32_t) || (size != 0 && size % newest.alignment == 0)) return ok();
    return fail(field, {"cannot be ", NumberText(size), "; call the struct's defaults function first"});
}

bool Call::check_length(const Path& path, std::size_t count, std::size_t needed) {
    if (count >= needed) return ok();
    return fail(path, {"must have at least ", NumberText(needed), " items, but has ", NumberText(count)});
}

Object* Call::hold(const ObjectRequest& request, Use use) noexcept {
    if (!ok()) return nullptr;
    const Result<Object*> object = acquire_object(request, use);
    if (!check(object)) return nullptr;
    held_[held_count_++] = request.id;
    return *object;
}

[[gnu::flatten]] veer_status enter(FunctionRef<void(Call&)> body) noexcept {
    const FloatGuard guard;
    Call call;
#if defined(__cpp_exceptions)
    try {
        body(call);
    } catch (const std::exception&) {  // Only the standard containers throw.
        call.fail(detail::out_of_memory("call"));
    }
#else
    body(call);
#endif
    return call.status();
}

veer_status refuse(const Error& error) noexcept {
    std::memcpy(last_error.data(), error.message(), std::strlen(error.message()) + 1);
    ++failures;
    return static_cast<veer_status>(error.code());
}

std::uint64_t failure_count() noexcept {
    return failures;
}

veer_status destroy(const ObjectRequest& request) noexcept {
    return enter([&](Call& call) { call.check(destroy_object(request)); });
}

}  // namespace veer::capi

const char* veer_last_error() {
    return veer::capi::last_error.data();
}

const char* veer_version() {
    return veer::version.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
}

uint32_t veer_simulation_version() {
    return veer::simulation_version;
}

veer_status veer_self_test() {
    return veer::capi::enter([](veer::capi::Call& call) { call.check(veer::self_test()); });
}
