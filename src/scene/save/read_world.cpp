// load_world(). What it builds obeys every rule that a world's own calls keep.

#include <algorithm>
#include <bit>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "reflect/validation.hpp"
#include "scene/save/envelope.hpp"
#include "scene/save/remainders.hpp"
#include "scene/save/rows.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/entities/editing.hpp"
#include "world/plane.hpp"

namespace veer {

using namespace detail;

namespace {

Status check_motion(const Storage& storage, std::uint32_t slot, Space space) {
    constexpr Field vector{.type = FieldType::vector};
    // Rounding can leave a velocity a little above the largest speed.
    constexpr Field velocity = vector.between(-2 * largest_number, 2 * largest_number);
    VEER_TRY(check_item(vector, &storage.positions[slot], "position"));
    VEER_TRY(check_item(vector, &storage.rotations[slot], "rotation"));
    VEER_TRY(check_item(velocity, &storage.velocities[slot], "velocity"));
    VEER_TRY(check_item(vector, &storage.forwards[slot], "forward"));
    if (in_space(storage.velocities[slot], space) != storage.velocities[slot]) {
        return Error(ErrorCode::corrupt_data, "velocity", "must lie in the world's plane");
    }
    const Vec3 forward = storage.forwards[slot];
    if (in_space(forward, space) != forward || abs(length(forward) - 1) > 0.01F) {
        return Error(ErrorCode::corrupt_data, "forward", "must be a unit vector in the world's space");
    }
    return {};
}

/// Fills the entities or the prefabs of a new world.
class StorageReader {
public:
    StorageReader(ByteReader& reader, Simulation& simulation, Storage& storage)
        : reader_(reader),
          simulation_(simulation),
          storage_(storage),
          room_(std::min(most_room, least_room + std::uint64_t{reader.remaining()} * room_a_byte)) {}

    void read() {
        const std::uint32_t slots = reader_.word(most_entities);
        for (std::uint32_t slot = 0; slot < slots && reader_.ok(); ++slot) {
            read_slot(slot);
        }
        for (std::string_view name = reader_.text(); !name.empty(); name = reader_.text()) {
            read_pool(name);
        }
        if (reader_.ok()) add_companions();
        for (const ComponentId id : simulation_.catalog->ids()) {
            if (reader_.ok()) check_company(id);
        }
    }

private:
    // A small file must not unpack into all the memory there is.
    static constexpr std::uint64_t least_room = 1U << 24U;
    static constexpr std::uint64_t room_a_byte = 512;
    static constexpr std::uint64_t most_room = std::uint64_t{1} << 33U;

    NameText id_at(std::uint32_t slot) const { return simulation_.names.brief(storage_.id(slot)); }

    void require(const Status& status, std::uint32_t slot) {
        if (!status) reader_.require(status, id_at(slot));
    }

    void read_slot(std::uint32_t slot) {
        const std::uint32_t generation = reader_.word();
        if (generation % 2 == 0) return storage_.revive(slot, generation, {});

        const Name id = reader_.name();
        if (id.empty() || id.suffix > largest_name_number + 1 || storage_.slot_of(id) != no_slot) {
            return reader_.fail(
                {"is malformed: the id \"", simulation_.names.brief(id), "\" is invalid or used twice"});
        }
        storage_.revive(slot, generation, id);
        for (auto* column :
             {&storage_.positions, &storage_.rotations, &storage_.velocities, &storage_.forwards}) {
            column->edit(slot) = reader_.vector();
        }
        require(check_motion(storage_, slot, simulation_.space()), slot);
    }

    /// Moves `slot` on to the next user of the component `name`. False if the save is malformed.
    bool read_user(std::string_view name, std::uint32_t& slot) {
        slot += reader_.word(most_entities);
        if (slot < storage_.slot_count() && storage_.is_alive(slot)) return true;
        reader_.fail({"is malformed: it gives ", name, " to a free slot"});
        return false;
    }

    void read_remainders() {
        const Record& record = saved_remainder_record;
        const SavedTable table = read_table(reader_, record);
        std::uint32_t slot = 0;
        for (std::size_t left = reader_.count(); left > 0 && reader_.ok(); --left, ++slot) {
            if (!read_user(record.name, slot)) return;
            reader_.number(0);  // Its rows are never shared.
            SavedRemainder row;
            read_row(reader_, table, &row);
            require(check_record(record, &row, record.name), slot);
            storage_.remainders.edit(slot) = row.remainder;
        }
    }

    void read_pool(std::string_view name) {
        if (name == saved_remainder_record.name) return read_remainders();
        const ComponentId id = simulation_.catalog->with_key(text_hash(name));
        if (simulation_.spec(id).record.name != name) {
            return reader_.fail(
                {"has the component \"", name,
                 "\", which is not registered; load it with the game's registry, or use a newer release"},
                ErrorCode::unsupported);
        }
        if (!storage_.pool(id).empty()) return reader_.fail({"is malformed: it lists ", name, " twice"});

        const SavedTable table = read_table(reader_, simulation_.spec(id).record);
        std::vector<std::uint32_t> first_users;  // Of each row.
        std::uint32_t slot = 0;
        for (std::size_t left = reader_.count(); left > 0 && reader_.ok(); --left, ++slot) {
            if (!read_user(name, slot)) return;
            if (const std::uint64_t row = reader_.number(first_users.size()); row != 0) {
                repeat_row(id, slot, first_users[static_cast<std::size_t>(row - 1)]);
            } else {
                read_new_row(id, slot, table);
                first_users.push_back(slot);
            }
        }
    }

    void read_new_row(ComponentId id, std::uint32_t slot, const SavedTable& table) {
        const ComponentSpec& spec = simulation_.spec(id);
        Draft component(spec.record);
        read_row(reader_, table, component.data());
        require(check_record(spec.record, component.data(), spec.record.name), slot);
        if (reader_.ok() && spec.check != nullptr)
            require(spec.check(component.data(), simulation_.space()), slot);
        if (!reader_.ok()) return;
        pack(spec.record, component.data(), packed_, Aliases::leave_out);
        put_packed(id, slot);
    }

    void repeat_row(ComponentId id, std::uint32_t slot, std::uint32_t first_user) {
        if (!simulation_.spec(id).is_written) return storage_.pool(id).share(slot, first_user);
        const std::span<const std::byte> row = storage_.pool(id).packed(first_user);
        packed_.assign(row.begin(), row.end());
        put_packed(id, slot);
    }

    void put_packed(ComponentId id, std::uint32_t slot) {
        if (packed_.size() > room_) {
            return reader_.fail({"unpacks into more memory than its size can account for"},
                                ErrorCode::limit_exceeded);
        }
        room_ -= packed_.size();
        storage_.pool(id).put(slot, packed_, !simulation_.spec(id).is_written);
    }

    /// An older release may not have had what a component now needs or remembers.
    void add_companions() {
        for (const ComponentId id : simulation_.catalog->ids()) {
            for (const std::optional<ComponentId> companion :
                 {simulation_.spec(id).needs, simulation_.spec(id).state}) {
                if (!companion) continue;
                for (const std::uint32_t slot : storage_.pool(id).slots()) {
                    ensure_component(simulation_, {storage_, slot}, *companion);
                }
            }
        }
    }

    void check_company(ComponentId id) {
        const std::string_view name = simulation_.spec(id).record.name;
        const std::optional<ComponentId> state = simulation_.spec(id).state;
        if (state && storage_.pool(*state).size() != storage_.pool(id).size()) {
            return reader_.fail(
                {"is malformed: an entity has the state of ", name, " without the component"});
        }
        for (const ComponentId other : simulation_.spec(id).excludes) {
            for (const std::uint32_t slot : storage_.pool(id).slots()) {
                if (storage_.pool(other).row(slot) == 0) continue;
                return reader_.fail({"is malformed: ", id_at(slot), " has both ", name, " and ",
                                     simulation_.spec(other).record.name});
            }
        }
    }

    ByteReader& reader_;
    Simulation& simulation_;
    Storage& storage_;
    std::uint64_t room_;  // In bytes, for rows.
    std::vector<std::byte> packed_;
};

Space read_space(ByteReader& reader) {
    const std::string_view name = reader.text();
    const auto found = std::ranges::find(space_names, name);
    if (found != space_names.end()) return static_cast<Space>(found - space_names.begin());
    reader.fail_as_newer("space", name);
    return {};
}

WorldSettings read_settings(ByteReader& reader) {
    WorldSettings settings;
    settings.space = read_space(reader);
    settings.tick_rate = std::bit_cast<double>(reader.fixed(8));
    settings.seed = reader.number(largest_whole_number);
    return settings;
}

void read_names(ByteReader& reader, NameTable& names) {
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        const std::string_view stem = reader.text();
        if (!check_name_length("name", stem)) return reader.fail({"is malformed: a name is too long"});
        names.learn_stem(stem);
    }
}

void read_timeline(ByteReader& reader, World& world) {
    std::uint64_t last_tick = 0;
    for (std::uint64_t tick = reader.number(largest_whole_number); tick != 0;
         tick = reader.number(largest_whole_number)) {
        if (tick < last_tick) return reader.fail({"is malformed: its timeline is out of order"});
        last_tick = tick;
        Reader fields(world.settings().space);
        fields.reads_state = true;
        schedule_command(world, tick, reader.value(), fields);
        reader.require(fields.status(), "its timeline");
    }
}

Result<World> read_world(ByteReader& reader, const Registry& registry) {
    Result<World> world = World::make(read_settings(reader), registry);
    if (!world) reader.require(world.error(), "its settings");
    VEER_TRY(reader.status());

    Simulation& simulation = WorldAccess::of(*world);
    simulation.clock.tick = reader.number(largest_whole_number);
    simulation.clock.next_number = reader.number(largest_whole_number);
    read_names(reader, simulation.names);
    StorageReader(reader, simulation, simulation.prefabs).read();
    StorageReader(reader, simulation, simulation.entities).read();
    read_timeline(reader, *world);
    if (!reader.at_end()) reader.fail({"is malformed: bytes follow its last part"});
    VEER_TRY(reader.status());
    simulation.names = names_in_use(simulation);  // A file may list others too.
    return world;
}

}  // namespace

Result<LoadedWorld> load_world(std::span<const std::byte> bytes, const Registry& registry) noexcept try {
    const FloatGuard guard;
    const Result<Envelope> envelope = unseal(bytes, StoredKind::save);
    VEER_TRY(envelope);
    ByteReader reader(envelope->content, "save");
    Result<World> world = read_world(reader, registry);
    VEER_TRY(world);
    return LoadedWorld{std::move(*world), envelope->simulation};
} catch (const std::exception&) {
    return out_of_memory("save");
}

}  // namespace veer
