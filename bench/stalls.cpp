// Ticks in which something happens, against ordinary ones; and what is at rest, against what moves.

#include "benchmarks.hpp"
#include "crowd_workload.hpp"
#include "flock_steppers.hpp"
#include "veer/components.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

/// Times whole ticks, the edit included. `happen` is given how often it has been called.
void compare_ticks(const std::string& workload, const std::string& event, World& world,
                   const std::function<void(int)>& happen, const Settings& settings) {
    constexpr int ticks = 20;
    int count = 0;
    const auto step = [&] { or_throw(world.step()); };
    const auto step_with_event = [&] {
        happen(count++);
        step();
    };
    step_with_event();
    compare(workload, Ratio::cost,
            {{"an ordinary tick", [&] { return repeated_seconds(ticks, step); }},
             {event, [&] { return repeated_seconds(ticks, step_with_event); }, 2}},
            settings.rounds());
}

/// A hollow square, four deep, listed in no order.
std::string custom_slots() {
    std::string slots;
    for (int count = 0; count < 1024; ++count) {
        const int index = count * 389 % 1024;
        const int along = index % 64 * 2 - 67;
        const int out = index / 64 % 4 * 2 + 61;
        const int sign = index < 512 ? 1 : -1;
        const bool is_flank = index / 256 % 2 == 0;
        slots += (count == 0 ? "[" : ",[") + std::to_string(sign * (is_flank ? along : out)) + "," +
                 std::to_string(sign * (is_flank ? out : -along)) + "]";
    }
    return slots;
}

void deaths_in_a_formation(const std::string& shape, const Settings& settings) {
    const std::string slots = shape == "custom" ? custom_slots() : "";
    World world = load_world(R"({"entities": {
        "Leader": {"components": {"Seek": {"target": [9000, 0]}, "Formation": {"shape": ")" +
                             shape + R"(", "slots": [)" + slots + R"(]}}},
        "Member": {"components": {"FormationMember": {"leader": "Leader"}},
                   "scatter": {"count": 1024, "region": {"radius": 40}}}}})");
    std::vector<Entity> members;
    for (const Entity member : world.view<FormationMember>()) {
        members.push_back(member);
    }
    const auto kill = [&](int count) {
        or_throw(world.destroy(members[static_cast<std::size_t>(count) * 37 % members.size()]));
    };
    compare_ticks("a " + shape + " formation of 1,024", "a death", world, kill, settings);
}

void moving_a_collider(const Settings& settings) {
    World world = load_world(R"({"entities": {
        "Rock": {"components": {"Collider": {}}, "scatter": {"count": 100000, "region": {"radius": 2000}}},
        "Walker": {"components": {"Wander": {}}, "scatter": {"count": 100, "region": {"radius": 2000}}}}})");
    const auto move = [&](int count) {
        const Entity rock = world.find("Rock#" + std::to_string(count + 1)).value();
        or_throw(world.set_position(rock, {static_cast<float>(count), 0, 0}));
    };
    compare_ticks("100,000 colliders", "moving one", world, move, settings);
}

void commands_to_a_flock(const Settings& settings) {
    World world = load_world(flock_scene<Vec3>(100000));
    const std::string fish = world.id(*world.view<Agent>().begin());
    const auto tune = [&](int count) {
        or_throw(world.send(Command::set(fish, "Agent", "maxSpeed", 4 + count % 2)));
    };
    compare_ticks("flock3d, 100,000", "a command", world, tune, settings);
}

/// A tick with nothing to do but `commands` and the `components` of one entity, the last of many.
void among_the_idle(const std::string& event, const std::string& components,
                    const std::vector<Command>& commands, const Settings& settings) {
    constexpr int ticks = 2000;
    const auto world_of = [&](int count) {
        return load_world(R"({"prefabs": {"crate": {"components": {"MeshPrimitive": {}}}}, "entities": {
            "Crate": {"prefab": "crate", "scatter": {"count": )" +
                          std::to_string(count) + R"(, "region": {"radius": 2000}}},
            "One": {"components": {)" +
                          components + "}}}}");
    };
    const auto timed = [&](World& world) {
        return repeated_seconds(ticks, [&] {
            for (const Command& command : commands) {
                or_throw(world.send(command));
            }
            or_throw(world.step());
            if (!world.warnings().empty()) or_throw(Status(world.warnings().front()));
        });
    };
    World few = world_of(1000);
    World many = world_of(100000);
    compare(event, Ratio::cost,
            {{"1,000 idle", [&] { return timed(few); }}, {"100,000 idle", [&] { return timed(many); }, 2}},
            settings.rounds());
}

void changes_among_the_idle(const Settings& settings) {
    const std::string nothing = R"("Transform": {})";
    among_the_idle("an edit", nothing, {Command::set("Crate#7", "Transform", "position", Vec3{1, 0, 1})},
                   settings);
    among_the_idle("a spawn and a removal", nothing,
                   {Command::spawn("New", "crate"), Command::despawn("New")}, settings);
    among_the_idle("a monster firing",
                   R"("MonsterAI": {"shootInterval": 0.01, "missile": {"lifetime": 0.1}})", {}, settings);
    among_the_idle("a hitbox", R"("Hitbox": {})", {}, settings);
}

void parked_units(const Settings& settings) {
    const CrowdTask moving = lattice(100000, 0.1F);
    CrowdTask parked = moving;
    parked.goals = parked.starts;
    compare("crowd, 100,000", Ratio::cost,
            {stepping("moving", step_world(crowd_world(moving)), 8),
             stepping("parked", step_world(crowd_world(parked)), 96, 0.2)},
            settings.long_rounds(moving.starts.size()));
}

}  // namespace

void stalls(const Settings& settings) {
    for (const char* shape : {"grid", "line", "circle", "custom"}) {
        deaths_in_a_formation(shape, settings);
    }
    moving_a_collider(settings);
    commands_to_a_flock(settings);
    changes_among_the_idle(settings);
    parked_units(settings);
}

}  // namespace veer::bench
