#include "veer/rollback.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "reflect/digest.hpp"
#include "world/access.hpp"
#include "world/commands/command_codec.hpp"
#include "world/rollback/keep.hpp"

namespace veer {

using namespace detail;

namespace {

/// Equal for events of one kind about the same ids, those that their table calls incidental apart.
std::uint64_t subject_of(const Event& event) {
    const Record& record = *record_of(event);
    Digest digest;
    digest.add(record.key);
    for (const Field& field : record.fields) {
        if (field.type != FieldType::identity || field.is_incidental) continue;
        const Items items = field.items(payload_of(event));
        for (const Identity& identity :
             std::span(reinterpret_cast<const Identity*>(items.data), items.count)) {
            digest.add(identity.id);
        }
    }
    return digest.value();
}

/// Pairs the events of a tick that was run again with those of its last run.
class EventMatcher {
public:
    /// Appends those that were cancelled, and then all of `now`.
    void report(std::uint64_t tick, std::span<const Event> before, std::span<const Event> now,
                std::vector<RollbackEvent>& reports) {
        occurrences_.assign(now.size(), Occurrence::fresh);
        happens_again_.assign(before.size(), 0);
        if (!before.empty()) match(before, now);
        for (std::size_t index = 0; index < before.size(); ++index) {
            if (happens_again_[index] == 0) reports.push_back({tick, Occurrence::cancelled, before[index]});
        }
        for (std::size_t index = 0; index < now.size(); ++index) {
            reports.push_back({tick, occurrences_[index], now[index]});
        }
    }

private:
    using Subjects = std::vector<std::pair<std::uint64_t, std::size_t>>;  // With each event's index.

    static void sort_subjects(std::span<const Event> events, Subjects& subjects) {
        subjects.clear();
        for (const Event& event : events) {
            subjects.emplace_back(subject_of(event), subjects.size());
        }
        std::sort(subjects.begin(), subjects.end());
    }

    void match(std::span<const Event> before, std::span<const Event> now) {
        sort_subjects(before, old_subjects_);
        sort_subjects(now, new_subjects_);
        auto old = old_subjects_.begin();
        for (const auto& [subject, index] : new_subjects_) {
            while (old != old_subjects_.end() && old->first < subject) {
                ++old;
            }
            if (old == old_subjects_.end() || old->first != subject) continue;
            occurrences_[index] = Occurrence::repeated;
            happens_again_[old->second] = 1;
            ++old;
        }
    }

    Subjects old_subjects_;
    Subjects new_subjects_;
    std::vector<Occurrence> occurrences_;
    std::vector<std::uint8_t> happens_again_;
};

}  // namespace

class Rollback::History {
public:
    History(World& world, std::size_t ticks)
        : world_(world),
          frames_(ticks),
          present_(world.tick()),
          world_tick_(present_),
          oldest_(present_ + 1),
          first_stale_(oldest_) {}

    Status set_commands(std::uint64_t tick, std::uint32_t player, std::span<const Command> commands) {
        VEER_TRY(WorldAccess::of(world_).check_between_steps("commands"));
        if (tick < oldest_) {
            return Error(ErrorCode::limit_exceeded, {"tick"},
                         {NumberText(tick), " is no longer kept; the oldest is ", NumberText(oldest_)});
        }
        for (const Command& command : commands) {
            VEER_TRY(check_command(WorldAccess::of(world_), command.record()));
        }
        std::vector<Command>& kept = inputs_[{tick, player}];
        if (std::equal(kept.begin(), kept.end(), commands.begin(), commands.end(), is_same_command))
            return {};
        kept = std::vector<Command>(commands.begin(), commands.end());
        first_stale_ = std::min(first_stale_, tick);
        return {};
    }

    Status resimulate() {
        VEER_TRY(WorldAccess::of(world_).check_idle("rollback"));
        if (world_.tick() != world_tick_) {
            return Error(ErrorCode::invalid_argument, "world",
                         "was stepped or restored other than by this Rollback");
        }
        events.clear();
        warnings.clear();
        reported_names().clear();
        if (first_stale_ <= world_tick_) VEER_TRY(rewind_before(first_stale_));
        while (world_.tick() < present_) {
            VEER_TRY(run_tick());
        }
        return {};
    }

    Status step() {
        VEER_TRY(resimulate());
        if (present_ + 1 - oldest_ == frames_.size()) ++oldest_;  // Its frame is about to be used again.
        frame_of(present_ + 1).events.clear();
        frame_of(present_ + 1).names.clear();
        VEER_TRY(run_tick());
        ++present_;
        inputs_.erase(inputs_.begin(), inputs_.lower_bound({oldest_, 0}));
        return {};
    }

    std::uint64_t oldest_tick() const { return oldest_; }

    Result<std::span<const std::byte>> snapshot(std::uint64_t tick) {
        if (tick >= present_ || tick + 1 < oldest_) {
            return Error(ErrorCode::not_found, {"tick"}, {NumberText(tick), " has no snapshot"});
        }
        if (tick >= first_stale_ || tick >= world_tick_) {
            return Error(ErrorCode::invalid_argument, {"tick"},
                         {NumberText(tick), " was corrected; resimulate() first"});
        }
        return frame_of(tick + 1).snapshot;
    }

    std::vector<RollbackEvent> events;
    std::vector<Error> warnings;

private:
    struct Frame {
        std::vector<std::byte> snapshot;  // From before the tick's commands were sent.
        std::vector<Event> events;
        NameTable names;  // Of the events. A rewind may take the world to where it never knew them.
    };

    /// Values compare 0 and -0 as equal, but a world tells them apart.
    static bool has_same_bits(const Value& a, const Value& b) {
        if (a.number() != nullptr)
            return std::bit_cast<std::uint64_t>(*a.number()) == std::bit_cast<std::uint64_t>(*b.number());
        if (a.items() != nullptr)
            return std::equal(a.items()->begin(), a.items()->end(), b.items()->begin(), has_same_bits);
        if (a.members() == nullptr) return true;
        return std::equal(a.members()->begin(), a.members()->end(), b.members()->begin(),
                          [](const auto& x, const auto& y) { return has_same_bits(x.value, y.value); });
    }

    static bool is_same_command(const Command& a, const Command& b) {
        return a == b && has_same_bits(a.record(), b.record());
    }

    Frame& frame_of(std::uint64_t tick) { return frames_[static_cast<std::size_t>(tick % frames_.size())]; }

    NameTable& reported_names() { return WorldAccess::of(world_).former_names.reported; }

    /// Leaves the names of the world's events in `spare_names_`, and reports them with those of `frame`.
    void report_names(const Frame& frame) {
        const NameTable& known = WorldAccess::of(world_).names;
        spare_names_.clear();
        for (const Event& event : world_.events()) {
            for_each_name(event, [&](Name name) { spare_names_.learn_from(known, name); });
        }
        for (const NameTable* names : {&frame.names, &std::as_const(spare_names_)}) {
            for (std::size_t index = 0; index < names->stem_count(); ++index) {
                reported_names().learn_stem(names->stem(index));
            }
        }
    }

    Status rewind_before(std::uint64_t tick) {
        VEER_TRY(world_.restore(frame_of(tick).snapshot));
        world_tick_ = tick - 1;
        return {};
    }

    Status send_commands(std::uint64_t tick) {
        const auto end = inputs_.lower_bound({tick + 1, 0});
        for (auto input = inputs_.lower_bound({tick, 0}); input != end; ++input) {
            for (const Command& command : input->second) {
                const Status sent = world_.send(command);
                if (sent) continue;
                if (sent.error().code() == ErrorCode::out_of_memory) return sent;
                // It was valid when it was set, so the host has changed the prefabs.
                warnings.push_back(sent.error());
            }
        }
        return {};
    }

    Status run_tick() {
        const std::uint64_t tick = world_.tick() + 1;
        Frame& frame = frame_of(tick);
        VEER_TRY(keep_snapshot(world_, frame.snapshot));
        Undo half_done([&, reported = events.size()] {
            // The world has held this snapshot, so restoring it needs no memory.
            static_cast<void>(rewind_before(tick));
            events.erase(events.begin() + static_cast<std::ptrdiff_t>(reported), events.end());
        });
        VEER_TRY(send_commands(tick));
        VEER_TRY(world_.step());

        warnings.insert(warnings.end(), world_.warnings().begin(), world_.warnings().end());
        matcher_.report(tick, frame.events, world_.events(), events);
        report_names(frame);
        frame.events.assign(world_.events().begin(), world_.events().end());
        std::swap(frame.names, spare_names_);
        half_done.keep();
        world_tick_ = tick;
        first_stale_ = tick + 1;
        return {};
    }

    World& world_;
    std::vector<Frame> frames_;                                                       // A ring, by tick.
    std::map<std::pair<std::uint64_t, std::uint32_t>, std::vector<Command>> inputs_;  // By tick and player.
    EventMatcher matcher_;
    NameTable spare_names_;
    std::uint64_t present_;
    std::uint64_t world_tick_;  // Behind the present only after memory ran out on the way there.
    std::uint64_t oldest_;
    std::uint64_t first_stale_;  // The first tick that has not run with its current commands.
};

Result<Rollback> Rollback::make(World& world, std::size_t ticks) noexcept {
    constexpr std::size_t most_ticks = 10'000;
    if (ticks < 1 || ticks > most_ticks) {
        return Error(ErrorCode::invalid_argument, {"ticks"},
                     {"must be from 1 to ", NumberText(most_ticks), ", but is ", NumberText(ticks)});
    }
    return allocating(
        "rollback", [&]() -> Result<Rollback> { return Rollback(std::make_unique<History>(world, ticks)); });
}

Rollback::Rollback(std::unique_ptr<History> history) noexcept : history_(std::move(history)) {}
Rollback::Rollback(Rollback&& other) noexcept = default;
Rollback& Rollback::operator=(Rollback&& other) noexcept = default;
Rollback::~Rollback() = default;

Status Rollback::set_commands(std::uint64_t tick, std::uint32_t player,
                              std::span<const Command> commands) noexcept {
    return allocating("commands", [&] { return history_->set_commands(tick, player, commands); });
}

Status Rollback::resimulate() noexcept {
    return allocating("rollback", [&] { return history_->resimulate(); });
}

Status Rollback::step() noexcept {
    return allocating("rollback", [&] { return history_->step(); });
}

std::span<const RollbackEvent> Rollback::events() const noexcept {
    return history_->events;
}

std::span<const Error> Rollback::warnings() const noexcept {
    return history_->warnings;
}

std::uint64_t Rollback::oldest_tick() const noexcept {
    return history_->oldest_tick();
}

Result<std::span<const std::byte>> Rollback::snapshot(std::uint64_t tick) const noexcept {
    return history_->snapshot(tick);
}

}  // namespace veer
