// World: snapshots. One is a Header and then the parts of State in turn, each vector after its length.

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "math/hash.hpp"
#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/field.hpp"
#include "simd/checksum.hpp"
#include "world/access.hpp"

namespace veer {

using namespace detail;

namespace {

constexpr std::uint64_t snapshot_mark = text_hash("Veer snapshot");

struct Header {
    std::uint64_t mark = snapshot_mark;
    std::uint64_t layout = 0;
    std::uint64_t size = 0;      // With this header.
    std::uint64_t checksum = 0;  // Of what follows.
};

/// Hands each part of a State to `Sink::add` as bytes.
template <class Sink>
struct Flattener {
    template <class Plain>
    void operator()(const Plain& plain) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        sink.add(std::as_bytes(std::span(&plain, 1)));
    }

    template <class Item>
    void operator()(const std::vector<Item>& items) {
        static_assert(std::is_trivially_copyable_v<Item>);
        (*this)(std::uint64_t{items.size()});
        sink.add(std::as_bytes(std::span(items)));
    }

    /// Its padding is whatever the host left there, and must not reach the checksum.
    void operator()(const WorldSettings& settings) {
        std::array<std::byte, sizeof(WorldSettings)> bytes{};
        std::memcpy(&bytes[offsetof(WorldSettings, space)], &settings.space, sizeof(settings.space));
        std::memcpy(&bytes[offsetof(WorldSettings, tick_rate)], &settings.tick_rate,
                    sizeof(settings.tick_rate));
        std::memcpy(&bytes[offsetof(WorldSettings, seed)], &settings.seed, sizeof(settings.seed));
        static_assert(sizeof(WorldSettings) <= 3 * sizeof(std::uint64_t), "copy the new setting too");
        sink.add(bytes);
    }

    Sink sink;
};

struct Counter {
    void add(std::span<const std::byte> bytes) { size += bytes.size(); }

    std::size_t size = 0;
};

/// The checksum goes block by block, each seeded with the last, so a copy is summed while it is in the cache.
constexpr std::size_t checksum_block = 16384;

std::uint64_t checksum_of(std::span<const std::byte> bytes, std::uint64_t so_far = 0) {
    const Simd simd = best_simd();
    for (std::size_t at = 0; at < bytes.size(); at += checksum_block) {
        const std::size_t size = std::min(checksum_block, bytes.size() - at);
        so_far = VEER_KERNEL(simd, checksum)(bytes.subspan(at, size), so_far);
    }
    return so_far;
}

/// Copies and sums in one pass. The bytes that do not yet make a whole block lie from `summed_` to `end_`.
class Copier {
public:
    explicit Copier(std::byte* start) : end_(start), summed_(start) {}

    void add(std::span<const std::byte> bytes) {
        while (!bytes.empty()) {
            const std::size_t missing = checksum_block - static_cast<std::size_t>(end_ - summed_);
            const std::size_t count = std::min(missing, bytes.size());
            end_ = std::copy_n(bytes.data(), count, end_);
            bytes = bytes.subspan(count);
            if (count == missing) checksum_ = checksum_of({std::exchange(summed_, end_), end_}, checksum_);
        }
    }

    std::uint64_t finish() const { return checksum_of({summed_, end_}, checksum_); }

private:
    std::byte* end_;
    std::byte* summed_;
    std::uint64_t checksum_ = 0;
};

/// Walks the parts of a snapshot. It fills those of a State, and only measures those of a const State.
class Unflattener {
public:
    explicit Unflattener(std::span<const std::byte> parts) : rest_(parts) {}

    template <class Plain>
    void operator()(const Plain& /*plain*/) {
        take(1, sizeof(Plain));
    }

    template <class Item>
    void operator()(const std::vector<Item>& /*items*/) {
        take(take_length(), sizeof(Item));
    }

    template <class Plain>
    void operator()(Plain& plain) {
        std::memcpy(&plain, take(1, sizeof(Plain)), sizeof(Plain));
    }

    template <class Item>
    void operator()(std::vector<Item>& items) {
        items.resize(static_cast<std::size_t>(take_length()));
        if (items.empty()) return;
        std::memcpy(items.data(), take(items.size(), sizeof(Item)), items.size() * sizeof(Item));
    }

    std::size_t next_length() const { return static_cast<std::size_t>(Unflattener(*this).take_length()); }
    bool fitted_exactly() const { return fits_ && rest_.empty(); }

private:
    const std::byte* take(std::uint64_t count, std::size_t item_size) {
        const std::byte* start = rest_.data();
        fits_ = fits_ && count <= rest_.size() / item_size;
        if (fits_) rest_ = rest_.subspan(static_cast<std::size_t>(count) * item_size);
        return start;
    }

    std::uint64_t take_length() {
        std::uint64_t length = 0;
        const std::byte* start = take(1, sizeof(length));
        if (fits_) std::memcpy(&length, start, sizeof(length));
        return length;
    }

    std::span<const std::byte> rest_;
    bool fits_ = true;
};

/// Gives each part of a State room for that of a snapshot, so that filling it cannot fail halfway.
struct Enlarger {
    template <class Plain>
    void operator()(const Plain& plain) {
        measurer(plain);
    }

    template <class Item>
    void operator()(std::vector<Item>& items) {
        make_room(items, measurer.next_length());
        measurer(std::as_const(items));
    }

    Unflattener measurer;
};

Error truncated(std::size_t size, std::uint64_t needed) {
    return {ErrorCode::corrupt_data,
            {"snapshot"},
            {"is truncated: it has ", NumberText(size), " bytes and needs ", NumberText(needed)}};
}

/// What follows the header, if it is fit to be copied into a State.
Result<std::span<const std::byte>> checked_parts(const State& state, std::span<const std::byte> buffer) {
    Header header;
    if (buffer.size() < sizeof(header)) return truncated(buffer.size(), sizeof(header));
    std::memcpy(&header, buffer.data(), sizeof(header));
    if (header.mark != snapshot_mark || header.size < sizeof(header)) {
        return Error(ErrorCode::corrupt_data, "snapshot",
                     "is no snapshot; the bytes of a save file are loaded, not restored");
    }
    if (header.layout != state.catalog->layout()) {
        return Error(ErrorCode::unsupported, "snapshot",
                     "is from another build or registry; carry a world over with save_world()");
    }
    if (header.size > buffer.size()) return truncated(buffer.size(), header.size);

    const auto parts = buffer.first(static_cast<std::size_t>(header.size)).subspan(sizeof(header));
    Unflattener measurer(parts);
    State::visit(measurer, state);
    if (!measurer.fitted_exactly() || checksum_of(parts) != header.checksum) {
        return Error(ErrorCode::corrupt_data, "snapshot", "was altered after it was made");
    }
    return parts;
}

}  // namespace

std::size_t World::snapshot_size() const noexcept {
    Flattener<Counter> counter{};
    State::visit(counter, std::as_const(*state_));
    return sizeof(Header) + counter.sink.size;
}

Result<std::size_t> World::snapshot(std::span<std::byte> buffer) const noexcept {
    VEER_TRY(state_->check_between_steps("snapshot"));
    const std::size_t size = snapshot_size();
    if (buffer.size() < size) {
        return Error(
            ErrorCode::limit_exceeded, {"buffer"},
            {"has ", NumberText(buffer.size()), " bytes, but the snapshot needs ", NumberText(size)});
    }
    Flattener<Copier> copier{Copier(buffer.data() + sizeof(Header))};
    State::visit(copier, std::as_const(*state_));
    const Header header{.layout = state_->catalog->layout(), .size = size, .checksum = copier.sink.finish()};
    std::memcpy(buffer.data(), &header, sizeof(header));
    return size;
}

Status World::restore(std::span<const std::byte> buffer) noexcept {
    Simulation& simulation = *state_;
    VEER_TRY(simulation.check_idle("restore"));
    const Result<std::span<const std::byte>> parts = checked_parts(simulation, buffer);
    VEER_TRY(parts);
    VEER_TRY(allocating("snapshot", [&]() -> Status {
        Enlarger enlarger{Unflattener(*parts)};
        State::visit(enlarger, simulation);
        return {};
    }));
    Unflattener filler(*parts);
    State::visit(filler, simulation);

    simulation.invalidate_indexes();
    simulation.events.clear();
    simulation.warnings.clear();
    simulation.drives.clear();
    simulation.former_poses.generations.clear();
    return {};
}

}  // namespace veer
