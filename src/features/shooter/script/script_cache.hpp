#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "features/shooter/script/script.hpp"

namespace veer::detail {

/// A BulletPattern, packed and compiled.
struct KnownScript {
    std::span<const std::byte> row;
    Script script;
    std::uint64_t last_used = 0;

    /// A missile of this step that has the row, for others to share.
    std::optional<std::uint32_t> holder;
};

/// Compiles each distinct BulletPattern once. The state holds only their sources.
class ScriptCache {
public:
    /// Forgets the rows' numbers, and once they are many, the scripts that the last step did not use.
    void begin_step() {
        if (known_.size() > 64 + 2 * used_)
            std::erase_if(known_, [this](const auto& entry) { return entry.second.last_used != step_; });
        ++step_;
        used_ = 0;
        recent_.fill({});
    }

    /// Null unless the row with this number, which is not 0, has been looked up lately in this step.
    KnownScript* find(std::uint32_t number) const {
        const Recent& recent = recent_[number % recent_.size()];
        return recent.number == number ? recent.known : nullptr;
    }

    /// `row` is a packed BulletPattern that has passed its check.
    KnownScript& look_up(std::uint32_t number, std::span<const std::byte> row, const Record& settings) {
        const std::string_view bytes(reinterpret_cast<const char*>(row.data()), row.size());
        auto found = known_.find(bytes);
        if (found == known_.end()) {
            Result<Script> script = compile_script(as<BulletPattern>(row.data()), settings);
            found = known_.try_emplace(std::string(bytes)).first;
            found->second.row = std::as_bytes(std::span(found->first));
            if (script) found->second.script = std::move(*script);
        }
        KnownScript& known = found->second;
        if (std::exchange(known.last_used, step_) != step_) ++used_;
        known.holder.reset();
        recent_[number % recent_.size()] = {number, &known};
        return known;
    }

private:
    struct Recent {
        std::uint32_t number = 0;
        KnownScript* known = nullptr;
    };

    std::map<std::string, KnownScript, std::less<>> known_;
    std::array<Recent, 127> recent_;
    std::uint64_t step_ = 0;
    std::size_t used_ = 0;
};

}  // namespace veer::detail
