#pragma once

#include <string>
#include <vector>

#include "veer/random.hpp"
#include "veer/world.hpp"

namespace veer::test {

/// Sends a world random commands: edits of any field, shots, and spawns that it later removes.
class Meddler {
public:
    explicit Meddler(World& world);

    /// Call it before each step.
    void meddle();

    /// How many commands the world has taken.
    std::size_t accepted() const { return accepted_; }

private:
    /// A field of one of the scene's entities, as the scene gave it.
    struct Original {
        std::string id;
        std::string_view component;
        std::string field;
        Value value;
    };

    std::size_t below(std::size_t end) { return static_cast<std::size_t>(random_.next_bits() % end); }
    Value varied(const Value& value);
    void send(const Command& command);
    void replace_guest();

    World& world_;
    Random random_{1};
    std::vector<Original> originals_;
    std::size_t accepted_ = 0;
};

}  // namespace veer::test
