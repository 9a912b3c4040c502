#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "scene/save/clues.hpp"
#include "scene/save/entry.hpp"
#include "scene/save/envelope.hpp"
#include "veer/recording.hpp"
#include "veer/version.hpp"
#include "world/access.hpp"

namespace veer {

using namespace detail;

struct Recorder::Tape {
    explicit Tape(const World& world) : catalog(WorldAccess::of(world).catalog), clues(*catalog) {}

    std::shared_ptr<const Catalog> catalog;
    ByteWriter writer;
    Clues clues;
    std::uint64_t hash_every = 1;
    std::uint64_t tick = 0;
    bool ends_in_check = true;
    bool is_torn = false;  // Memory ran out within an entry.

    Status expect_tick(const World& world, std::uint64_t expected) const {
        if (is_torn) return out_of_memory("recording");
        VEER_TRY(WorldAccess::of(world).check_between_steps("recording"));
        if (WorldAccess::of(world).catalog->layout() != catalog->layout())
            return Error(ErrorCode::invalid_argument, "world",
                         "has another registry than the one being recorded");
        if (world.tick() == expected) return {};
        return Error(ErrorCode::invalid_argument, {"world"},
                     {"is at tick ", NumberText(world.tick()), ", but the recorder expects ",
                      NumberText(expected), "; call after_step() once after each step"});
    }

    void begin_entry(EntryKind kind) {
        writer.number(static_cast<std::uint64_t>(kind));
        ends_in_check = kind == EntryKind::check;
    }

    void check(const World& world) {
        begin_entry(EntryKind::check);
        writer.fixed(world.hash(), 8);
        clues.write_changes(writer, WorldAccess::of(world).entities);
    }

    Error tear() {
        is_torn = true;
        return out_of_memory("recording");
    }

    std::vector<std::byte> sealed() const {
        return seal(
            {.kind = StoredKind::recording, .content = writer.bytes, .simulation = simulation_version});
    }
};

Result<Recorder> Recorder::start(const World& world, const RecorderOptions& options) noexcept try {
    if (options.hash_every == 0)
        return Error(ErrorCode::invalid_argument, "options.hash_every", "must be at least 1");
    const Result<std::vector<std::byte>> save = save_world(world);
    VEER_TRY(save);
    auto tape = std::make_unique<Tape>(world);
    tape->hash_every = options.hash_every;
    tape->tick = world.tick();
    tape->writer.number(save->size());
    tape->writer.append(*save);
    return Recorder(std::move(tape));
} catch (const std::exception&) {
    return out_of_memory("recording");
}

Recorder::Recorder(std::unique_ptr<Tape> tape) noexcept : tape_(std::move(tape)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Status Recorder::send(World& world, const Command& command) noexcept {
    return schedule(world, world.tick() + 1, command);
}

Status Recorder::schedule(World& world, std::uint64_t tick, const Command& command) noexcept try {
    VEER_TRY(tape_->expect_tick(world, tape_->tick));
    VEER_TRY(world.schedule(tick, command));
    tape_->begin_entry(EntryKind::command);
    tape_->writer.number(tick);
    tape_->writer.value(command.record());
    return {};
} catch (const std::exception&) {
    return tape_->tear();
}

Status Recorder::after_step(const World& world) noexcept try {
    VEER_TRY(tape_->expect_tick(world, tape_->tick + 1));
    tape_->begin_entry(EntryKind::step);
    if (++tape_->tick % tape_->hash_every == 0) tape_->check(world);
    return {};
} catch (const std::exception&) {
    return tape_->tear();
}

Result<std::vector<std::byte>> Recorder::bytes(const World& world) const noexcept try {
    VEER_TRY(tape_->expect_tick(world, tape_->tick));
    if (tape_->ends_in_check) return tape_->sealed();
    Tape finished = *tape_;
    finished.check(world);
    return finished.sealed();
} catch (const std::exception&) {
    return out_of_memory("recording");
}

}  // namespace veer
