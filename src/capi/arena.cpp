#include "capi/arena.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace veer::capi {
namespace {

using Loans = std::map<const char*, Arena>;

/// A plain pointer, since the destructors of a host's globals may call after the thread's own have run.
thread_local Loans* loans = nullptr;

struct LoansOwner {
    ~LoansOwner() { delete std::exchange(loans, nullptr); }
};

}  // namespace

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
    if (loans == nullptr) {
        loans = new Loans;
        // WASI has no destructors for a thread's objects, and MinGW runs them after it has freed their
        // memory.
#if !defined(__wasm__) && !defined(__MINGW32__)
        thread_local const LoansOwner owner;
#endif
    }
    Arena& loan = (*loans)[function];
    loan.clear();
    return loan;
}

}  // namespace veer::capi
