// Sequences of C calls: on a world, with handles and objects that may have gone stale, and on the batch
// calls.

#include <algorithm>
#include <cmath>
#include <utility>

#include "fuzz/choices.hpp"
#include "fuzz/targets.hpp"
#include "veer/random.hpp"

namespace veer::fuzz {
namespace {

using Records = std::span<const veer_record_info>;

Records listed(veer_status (*list)(const veer_record_info**, std::size_t*)) {
    const veer_record_info* records = nullptr;
    std::size_t count = 0;
    require(list(&records, &count) == VEER_OK, "the tables are listed");
    return {records, count};
}

bool are_finite(std::span<const float> values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
}

class WorldCalls {
public:
    explicit WorldCalls(Choices& choices) : choose_(choices) {
        static constexpr double tick_rates[] = {60, 1, 10'000};
        const veer_world_settings settings{.size = sizeof(settings),
                                           .space = static_cast<veer_space>(choose_.below(3)),
                                           .tick_rate = choose_.one_of(tick_rates),
                                           .seed = 1};
        require(veer_world_create(&settings, &world_) == VEER_OK, "a world is made");
        for (const char* id : {"A", "B", "Ball"}) {
            veer_world_create_entity(world_, id, &entities_.emplace_back());
        }
        veer_world_create_prefab(world_, "A", &entities_.emplace_back());
        last_hash_ = hash();
    }
    WorldCalls(const WorldCalls&) = delete;
    WorldCalls& operator=(const WorldCalls&) = delete;
    ~WorldCalls() {
        veer_world_destroy(world_);
        veer_rollback_destroy(rollback_);
    }

    /// False once the world is too large for another call to be quick.
    bool make_one() {
        static constexpr veer_status (WorldCalls::* calls[])() = {
            &WorldCalls::step, &WorldCalls::add,     &WorldCalls::add,      &WorldCalls::add,
            &WorldCalls::edit, &WorldCalls::command, &WorldCalls::populate, &WorldCalls::inspect,
            &WorldCalls::copy, &WorldCalls::rewind,  &WorldCalls::roll_back};
        const auto call = choose_.one_of(calls);
        const veer_status status = (this->*call)();
        const std::uint64_t before = std::exchange(last_hash_, hash());
        const bool is_unchanged = last_hash_ == before;
        require(is_unchanged || status == VEER_OK, "a failed call changes nothing");
        require(is_unchanged || call != &WorldCalls::inspect, "looking changes nothing");
        require(is_unchanged || call != &WorldCalls::copy, "a save keeps the hash");
        std::size_t size = 0;
        return veer_world_size(world_, &size) == VEER_OK && size < 300;
    }

private:
    std::uint64_t hash() const {
        std::uint64_t digest = 0;
        veer_world_hash(world_, &digest);
        return digest;
    }

    veer_entity entity() { return choose_.one_of(entities_); }

    const veer_record_info& component() {
        static const Records components = listed(veer_list_components);
        return choose_.one_of(components);
    }

    veer_value any_command() {
        static const Records commands = listed(veer_list_commands);
        const veer_record_info& kind = choose_.one_of(commands);
        const veer_record_info& edited = component();
        if (std::string_view(kind.name) != "set" || edited.fields_count == 0) {
            return choose_.record_for({kind.fields, kind.fields_count}, {text_value(kind.name, "command")});
        }
        const veer_field_info& field = edited.fields[choose_.below(edited.fields_count)];
        veer_value value = choose_.value_for(field);
        value.key = "value";
        return choose_.record_for(
            {}, {text_value("set", "command"), text_value(choose_.name(), "entityId"),
                 text_value(edited.name, "component"), text_value(field.name, "field"), value});
    }

    veer_status step() {
        require(veer_world_step(world_) == VEER_OK, "a step succeeds");
        for (veer_column column = VEER_COLUMN_POSITIONS; column <= VEER_COLUMN_ACCELERATIONS; ++column) {
            const float* values = nullptr;
            std::size_t count = 0;
            veer_world_column(world_, column, &values, &count);
            require(are_finite({values, count}), "motion is finite");
        }
        const veer_event* events = nullptr;
        std::size_t count = 0;
        return veer_world_events(world_, nullptr, &events, &count);
    }

    veer_status add() {
        const veer_record_info& added = component();
        const veer_value fields = choose_.record_for({added.fields, added.fields_count});
        return veer_world_add(world_, entity(), added.name, &fields);
    }

    veer_status edit() {
        const veer_vec vector = choose_.vector();
        const veer_entity subject = entity();
        switch (choose_.below(5)) {
            case 0:
                return veer_world_set_position(world_, subject, &vector);
            case 1:
                return veer_world_set_velocity(world_, subject, &vector);
            case 2:
                return veer_world_add_tag(world_, subject, choose_.name());
            case 3:
                return veer_world_remove_tag(world_, subject, choose_.name());
            default:
                return veer_world_remove(world_, subject, component().name);
        }
    }

    veer_status command() {
        const veer_value record = any_command();
        return veer_world_send(world_, &record);
    }

    veer_status populate() {
        const veer_entity subject = entity();
        if (choose_.below(4) == 3) return veer_world_destroy_entity(world_, subject);
        return veer_world_spawn(world_, subject, choose_.name(), &entities_.emplace_back());
    }

    veer_status inspect() {
        const veer_cast cast = {choose_.vector(), choose_.vector(), choose_.number(), choose_.number()};
        veer_bool has_hit = 0;
        veer_world_hit hit;
        veer_world_cast(world_, &cast, &has_hit, &hit);
        const veer_debug_shape* shapes = nullptr;
        std::size_t count = 0;
        veer_world_debug_scenery(world_, &shapes, &count);
        veer_world_debug_entity(world_, entity(), nullptr, &shapes, &count);
        return VEER_OK;
    }

    /// Goes on in a world loaded from a save, which leaves the rollback with one that is gone.
    veer_status copy() {
        const std::uint8_t* bytes = nullptr;
        std::size_t count = 0;
        veer_loaded_world loaded;
        require(veer_save_world(world_, &bytes, &count) == VEER_OK, "a world is saved");
        const veer_status status = veer_load_world(bytes, count, &loaded);
        require(status == VEER_OK, veer_last_error());
        veer_world_destroy(std::exchange(world_, loaded.world));
        return status;
    }

    veer_status rewind() {
        std::size_t size = 0;
        veer_world_snapshot_size(world_, &size);
        std::vector<std::uint8_t> snapshot(size);
        veer_world_snapshot(world_, snapshot.data(), snapshot.size(), &size);
        step();
        const std::uint64_t first_run = hash();
        require(veer_world_restore(world_, snapshot.data(), size) == VEER_OK, "a snapshot is restored");
        step();
        require(hash() == first_run, "a step depends on the state alone");
        return VEER_OK;
    }

    veer_status roll_back() {
        if (rollback_ == 0 || choose_.below(8) == 7) {
            veer_rollback_destroy(rollback_);
            return veer_rollback_create(world_, choose_.below(4), &rollback_);
        }
        const veer_value record = any_command();
        veer_rollback_set_commands(rollback_, choose_.below(12), choose_.below(2), &record, 1);
        return veer_rollback_step(rollback_);
    }

    Choices& choose_;
    veer_world world_ = 0;
    veer_rollback rollback_ = 0;
    std::uint64_t last_hash_ = 0;  ///< Hashing visits every field, so it is done once for each call.
    std::vector<veer_entity> entities_;
};

veer_flock_rule any_rule(Choices& choose) {
    return {choose.real(), choose.real(), choose.below(4), choose.real(), choose.below(8)};
}

void steer_flock(Choices& choose) {
    const std::size_t count = choose.below(40);
    const std::vector<float> positions = choose.reals(count * 3);
    const std::vector<float> velocities = choose.reals(count * 3);
    const veer_species species = {sizeof(species), choose.real(),    choose.real(),    choose.real(),
                                  choose.below(4), any_rule(choose), any_rule(choose), any_rule(choose)};
    const veer_flock_input input = {sizeof(input),
                                    static_cast<veer_space>(choose.below(4)),
                                    count,
                                    choose.below(5),
                                    positions.data(),
                                    positions.size(),
                                    velocities.data(),
                                    velocities.size(),
                                    &species,
                                    1};
    std::vector<float> accelerations(count * 3);
    const veer_flock_output output = {sizeof(output), choose.below(4), accelerations.data(),
                                      accelerations.size()};
    veer_flock flock = 0;
    veer_batch_report report;
    veer_flock_create(&flock);
    veer_flock_steer(flock, &input, &output, nullptr, &report);
    veer_flock_destroy(flock);
    require(are_finite(accelerations), "a flock's steering is finite");
}

void steer_crowd(Choices& choose) {
    const std::size_t count = choose.below(24);
    const std::vector<float> positions = choose.reals(count * 3);
    const std::vector<float> wishes = choose.reals(count * 3);
    const veer_crowd_kind kind = {sizeof(kind),
                                  choose.number(),
                                  choose.number(),
                                  choose.number(),
                                  choose.number(),
                                  choose.number(),
                                  choose.number(),
                                  choose.below(3) / 2.0,
                                  choose.below(12),
                                  1,
                                  1};
    std::vector<veer_vec2> corners(choose.below(5));
    for (veer_vec2& corner : corners) {
        corner = {choose.number(), choose.number()};
    }
    const veer_outline outline = {corners.data(), corners.size(), static_cast<veer_bool>(choose.below(2))};
    veer_crowd_input input = {sizeof(input),    VEER_SPACE_XZ,    count,         3,
                              positions.data(), positions.size(), wishes.data(), wishes.size(),
                              wishes.data(),    wishes.size()};
    input.kinds = &kind;
    input.kinds_count = 1;
    input.time_step = choose.real();
    veer_crowd_walls_create(&outline, 1, &input.walls);

    std::vector<float> velocities(count * 3);
    std::vector<std::uint32_t> memories(count * VEER_CROWD_MEMORY_WORDS);
    const veer_crowd_output output = {
        sizeof(output), 3, velocities.data(), velocities.size(), memories.data(), memories.size()};
    veer_crowd crowd = 0;
    veer_batch_report report;
    veer_crowd_create(&crowd);
    for (int tick = 0; tick < 2; ++tick) {
        veer_crowd_avoid(crowd, &input, &output, nullptr, &report);
        require(are_finite(velocities), "a crowd's velocities are finite");
    }
    veer_crowd_destroy(crowd);
    veer_crowd_walls_destroy(input.walls);
}

void make_calls(std::span<const std::byte> input) {
    Choices choose(input);
    const std::uint32_t topic = choose.below(8);
    if (topic == 6) return steer_flock(choose);
    if (topic == 7) return steer_crowd(choose);
    WorldCalls calls(choose);
    while (!choose.is_spent() && calls.make_one()) {
    }
}

/// Any bytes are some sequence of calls.
std::vector<Bytes> call_seeds() {
    Random random(1);
    std::vector<Bytes> seeds(200, Bytes(600));
    for (Bytes& seed : seeds) {
        std::generate(seed.begin(), seed.end(),
                      [&] { return static_cast<std::byte>(random.next_bits() % 256); });
    }
    return seeds;
}

}  // namespace

const Target calls_target = {"calls", make_calls, call_seeds};

}  // namespace veer::fuzz
