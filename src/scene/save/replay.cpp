#include "math/memory.hpp"
#include "math/scalar.hpp"
#include "math/try.hpp"
#include "scene/save/clues.hpp"
#include "scene/save/entry.hpp"
#include "scene/save/envelope.hpp"
#include "veer/recording.hpp"
#include "veer/version.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"

namespace veer {

using namespace detail;

namespace {

EntryKind read_kind(ByteReader& reader) {
    return static_cast<EntryKind>(reader.number(static_cast<std::uint64_t>(EntryKind::check)));
}

/// Checks the entries without playing them, and returns the last tick.
Result<std::uint64_t> survey(ByteReader reader, const World& world) {
    Clues clues(*WorldAccess::of(world).catalog);
    std::uint64_t tick = world.tick();
    while (!reader.at_end()) {
        const EntryKind kind = read_kind(reader);
        if (kind == EntryKind::step) {
            ++tick;
        } else if (kind == EntryKind::command) {
            if (reader.number(largest_whole_number) <= tick)
                reader.fail({"is malformed: a command is for a past tick"});
            reader.require(check_command(WorldAccess::of(world), reader.value()), "a command");
        } else {
            reader.fixed(8);
            clues.read_changes(reader);
        }
    }
    VEER_TRY(reader.status());
    return tick;
}

}  // namespace

class Replay::Player {
public:
    Player(World start, std::span<const std::byte> entries, std::uint64_t last, std::uint32_t recorded_by)
        : world(std::move(start)),
          last_tick(last),
          simulation_version(recorded_by),
          entries_(entries.begin(), entries.end()),
          reader_(entries_, "recording"),
          clues_(*WorldAccess::of(world).catalog),
          last_agreed_tick_(world.tick()) {}

    Result<std::optional<Desync>> step() {
        if (world.tick() >= last_tick)
            return Error(ErrorCode::out_of_range, "recording", "has no more ticks");
        std::optional<Desync> desync;
        while (next_kind() != EntryKind::step) {
            VEER_TRY(play_entry(desync));
        }
        read_kind(reader_);
        VEER_TRY(reader_.status());
        VEER_TRY(world.step());
        // The commands that follow belong to the next step, if there is one.
        while (!reader_.at_end() && (next_kind() == EntryKind::check ||
                                     (world.tick() == last_tick && next_kind() != EntryKind::step))) {
            VEER_TRY(play_entry(desync));
        }
        return desync;
    }

    bool hashes_apply() const { return simulation_version == veer::simulation_version; }

    World world;
    std::uint64_t last_tick;
    std::uint32_t simulation_version;

private:
    EntryKind next_kind() const {
        ByteReader ahead = reader_;
        return read_kind(ahead);
    }

    Status play_entry(std::optional<Desync>& desync) {
        if (read_kind(reader_) == EntryKind::command) {
            const std::uint64_t tick = reader_.number(largest_whole_number);
            return world.schedule(tick, Command(reader_.value()));
        }
        const std::uint64_t recorded = reader_.fixed(8);
        clues_.read_changes(reader_);
        if (!hashes_apply() || desync) return {};
        if (const std::uint64_t replayed = world.hash(); replayed != recorded) {
            desync = Desync{world.tick(), last_agreed_tick_, recorded, replayed};
            clues_.locate(WorldAccess::of(world), *desync);
        } else {
            last_agreed_tick_ = world.tick();
        }
        return {};
    }

    std::vector<std::byte> entries_;
    ByteReader reader_;
    Clues clues_;
    std::uint64_t last_agreed_tick_;
};

Result<Replay> Replay::open(std::span<const std::byte> bytes, const Registry& registry) noexcept try {
    const Result<Envelope> envelope = unseal(bytes, StoredKind::recording);
    VEER_TRY(envelope);
    ByteReader reader(envelope->content, "recording");
    const std::span<const std::byte> save = reader.take(reader.count());
    VEER_TRY(reader.status());
    Result<LoadedWorld> start = load_world(save, registry);
    if (!start) return Error(start.error().code(), "recording", start.error().cause());

    const Result<std::uint64_t> last_tick = survey(reader, start->world);
    VEER_TRY(last_tick);
    const std::span<const std::byte> entries = reader.take(reader.remaining());
    return Replay(
        std::make_unique<Player>(std::move(start->world), entries, *last_tick, envelope->simulation));
} catch (const std::exception&) {
    return out_of_memory("recording");
}

Replay::Replay(std::unique_ptr<Player> player) noexcept : player_(std::move(player)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

World& Replay::world() noexcept {
    return player_->world;
}

std::uint64_t Replay::last_tick() const noexcept {
    return player_->last_tick;
}

std::uint32_t Replay::simulation_version() const noexcept {
    return player_->simulation_version;
}

bool Replay::hashes_apply() const noexcept {
    return player_->hashes_apply();
}

Result<std::optional<Desync>> Replay::step() noexcept try {
    return player_->step();
} catch (const std::exception&) {
    return out_of_memory("recording");
}

}  // namespace veer
