#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "io/output.hpp"
#include "picture/drawing.hpp"

namespace veer::cli {

/// A drawing as pixels, row by row. Each is 0x??RRGGBB.
std::vector<std::uint32_t> rasterize(const Drawing& drawing);

/// Lets a C library write to an Output, through which no exception may pass.
class CallbackSink {
public:
    explicit CallbackSink(Output& output) : output_(output) {}

    /// False once any write has failed.
    bool write(const unsigned char* bytes, std::size_t count) noexcept {
        try {
            if (!failure_) output_.write({reinterpret_cast<const char*>(bytes), count});
        } catch (...) {
            failure_ = std::current_exception();
        }
        return !failure_;
    }

    void throw_if_failed() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    Output& output_;
    std::exception_ptr failure_;
};

}  // namespace veer::cli
