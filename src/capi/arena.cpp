#include "capi/arena.hpp"

#include <algorithm>
#include <map>

namespace veer::capi {

Arena::~Arena() = default;

void* Arena::allocate(std::size_t bytes) {
    constexpr std::size_t smallest_block = 1024;
    bytes += (alignment - bytes % alignment) % alignment;
    if (bytes > room_.size()) {
        const std::size_t grown = blocks_.empty() ? smallest_block : blocks_.back().size() * 2;
        room_ = blocks_.emplace_back(std::max(bytes, grown));
    }
    void* memory = room_.data();
    room_ = room_.subspan(bytes);
    return memory;
}

const char* Arena::copy(std::string_view text) {
    char* letters = make<char>(text.size() + 1).data();
    std::copy(text.begin(), text.end(), letters);
    return letters;
}

void Arena::clear() noexcept {
    if (blocks_.empty()) return;
    blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    room_ = blocks_.back();
}

Arena& renew_loan(const char* function) {
    using Loans = std::map<const char*, Arena>;
#if defined(__wasm__) || defined(__MINGW32__)
    // WASI has no destructors for a thread's objects, and MinGW runs them after it has freed their memory.
    thread_local Loans& loans = *new Loans;
#else
    thread_local Loans loans;
#endif
    Arena& loan = loans[function];
    loan.clear();
    return loan;
}

}  // namespace veer::capi
