#include "cli/program.hpp"
#include "veer/scene.hpp"

namespace veer::test {
namespace {

class Commands : public Program {
protected:
    Value summary_of(const std::string& arguments) const {
        return json_lines(output_of("veer run --json " + arguments)).at(0);
    }
    std::string hash_of(const std::string& arguments) const {
        return *member(summary_of(arguments), "hash").text();
    }
};

std::vector<std::string> keys_of(const Value& record) {
    std::vector<std::string> keys;
    for (const Value::Member& entry : *record.members()) {
        keys.push_back(entry.key);
    }
    return keys;
}

Vec3 vector_in(const Value& entity, std::string_view key) {
    const Value::Items& items = *member(entity, key).items();
    const auto axis = [&](std::size_t index) { return static_cast<float>(*items.at(index).number()); };
    return {axis(0), axis(1), axis(2)};
}

TEST_F(Commands, HelpAndVersionSucceed) {
    EXPECT_TRUE(contains(output_of("veer --help"), "render"));
    EXPECT_TRUE(contains(output_of("veer run --help"), "--ticks"));
    EXPECT_TRUE(output_of("veer --version").starts_with("veer "));
    expect_refusal("veer", {"Usage"});
}

TEST_F(Commands, EveryListedSceneIsValidAndRunsAlikeFromAFile) {
    const std::string list = output_of("veer list");
    for (const BuiltinScene& scene : builtin_scenes()) {
        const std::string name(scene.name);
        EXPECT_TRUE(contains(list, scene.description));
        EXPECT_TRUE(contains(output_of("veer new " + name + " > a.json && veer check a.json"), "is valid"));
        const std::string hash = hash_of(name + " --ticks 5");
        EXPECT_EQ(hash_of("a.json --ticks 5"), hash) << name;
        EXPECT_EQ(hash_of("- --ticks 5 < a.json"), hash) << name;
    }
}

TEST_F(Commands, SchemaIsJson) {
    const Result<Value> schema = from_json(output_of("veer schema"));
    ASSERT_TRUE(schema);
    EXPECT_NE(schema->find("$schema"), nullptr);
}

TEST_F(Commands, SummaryTellsOfGoalsAndShots) {
    const std::string pitch = output_of("veer run pitch");
    EXPECT_TRUE(contains(pitch, "Striker into GoalRight"));
    EXPECT_TRUE(contains(pitch, hash_of("pitch")));
    EXPECT_TRUE(contains(output_of("veer run shooter"), "Shots"));
}

TEST_F(Commands, JsonSummaryHasItsFixedForm) {
    write("a.json", drifter);
    const Value summary = summary_of("a.json --seconds 0.5 --simd scalar");
    const std::vector<std::string> keys = {"tick",    "entities",    "hash",  "simd",
                                           "threads", "stepSeconds", "events"};
    EXPECT_EQ(keys_of(summary), keys);
    EXPECT_EQ(member(summary, "tick"), Value(30));
    EXPECT_EQ(member(summary, "entities"), Value(1));
    EXPECT_EQ(member(summary, "hash").text()->size(), 16U);
    EXPECT_EQ(member(summary, "simd"), Value("scalar"));
    EXPECT_EQ(member(summary, "threads"), Value(1));
    EXPECT_EQ(member(summary, "events"), Value(Value::Members{}));
    EXPECT_EQ(member(summary_of("a.json"), "tick"), Value(600));
    EXPECT_EQ(member(summary_of("a.json --ticks 1e3"), "tick"), Value(1000));
}

TEST_F(Commands, HashFollowsTheSeedAndNotTheMachine) {
    const std::string run = "school --ticks 20 ";
    const std::string hash = hash_of(run);
    for (const std::string threads : {"2", "7", "auto"}) {
        EXPECT_EQ(hash_of(std::string(run).append("--threads ").append(threads)), hash);
    }
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon}) {
        const std::string option = "--simd " + std::string(simd_name(simd));
        if (simd_available(simd)) {
            EXPECT_EQ(hash_of(run + option), hash);
        } else {
            expect_refusal("veer run school " + option, {"--simd"});
        }
    }
    EXPECT_NE(hash_of(run + "--seed 77"), hash);
}

TEST_F(Commands, SetMayBeRepeatedAndMayComeBeforeTheScene) {
    write("a.json", drifter);
    const std::string trace = output_of(
        "veer run --set 'A.Agent.velocity=[0, 0, 2]' --set 'A.Transform.position=[1,2,3]' a.json --ticks 0 "
        "--trace -");
    EXPECT_EQ(trace,
              R"({"tick":0,"entities":[{"id":"A","position":[1,2,3],"velocity":[0,0,2],"forward":[0,0,1]}]})"
              "\n");
}

TEST_F(Commands, TraceHoldsTheFirstEveryKthAndTheLastTickOnce) {
    write("a.json", drifter);
    const auto ticks_traced = [&](const std::string& options) {
        std::vector<double> ticks;
        for (const Value& line : json_lines(output_of("veer run a.json --trace - " + options))) {
            ticks.push_back(*member(line, "tick").number());
        }
        return ticks;
    };
    EXPECT_EQ(ticks_traced("--ticks 2"), (std::vector<double>{0, 1, 2}));
    EXPECT_EQ(ticks_traced("--ticks 10 --every 4"), (std::vector<double>{0, 4, 8, 10}));
    EXPECT_EQ(ticks_traced("--ticks 8 --every 4"), (std::vector<double>{0, 4, 8}));
}

TEST_F(Commands, TraceNumbersAreTheWorldsOwn) {
    World world = load_scene(find_builtin_scene("school")->text).world.value();
    for (int tick = 0; tick < 3; ++tick) {
        ASSERT_TRUE(world.step());
    }
    const Value line = json_lines(output_of("veer run school --ticks 3 --every 3 --trace -")).at(1);
    const Value::Items& entities = *member(line, "entities").items();
    ASSERT_EQ(entities.size(), world.size());
    for (const Value& traced : entities) {
        const Entity entity = world.find(*member(traced, "id").text()).value();
        ASSERT_EQ(vector_in(traced, "position"), world.position(entity));
        ASSERT_EQ(vector_in(traced, "velocity"), world.velocity(entity));
        ASSERT_EQ(vector_in(traced, "forward"), world.forward(entity));
    }
}

TEST_F(Commands, TraceEscapesIds) {
    write("a.json", R"({"entities": {"a\"b\\é": {"components": {"Transform": {}}}}})");
    const Value line = json_lines(output_of("veer run a.json --ticks 0 --trace -")).at(0);
    EXPECT_EQ(member(member(line, "entities").items()->at(0), "id"), Value("a\"b\\é"));
}

TEST_F(Commands, EventsAgreeWithTheSummary) {
    const Value counts = member(summary_of("pitch --events events.jsonl"), "events");
    std::size_t goals = 0;
    for (const Value& event : json_lines(read("events.jsonl"))) {
        if (member(event, "name") != Value("goal.scored")) continue;
        ++goals;
        EXPECT_EQ(keys_of(event),
                  (std::vector<std::string>{"tick", "name", "goalId", "ballId", "lastTouchedBy"}));
        EXPECT_EQ(member(event, "goalId"), Value("GoalRight"));
    }
    EXPECT_EQ(member(counts, "goal.scored"), Value(goals));
}

TEST_F(Commands, BadFlagValuesAreNamed) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> bad_values = {
        {"--ticks", {"-1", "1.5", "nan", "1e99", "99999999999999999999", "ten", "0x10", "''", "5x"}},
        {"--seconds", {"-1", "nan", "inf", "1e999", "1e9", "1,5"}},
        {"--seed", {"-1", "9007199254740992", "1.5"}},
        {"--threads", {"0", "-2", "257"}},
        {"--every", {"0", "-1"}},
        {"--simd", {"mmx"}},
        {"--trace", {"''", "--json"}},
    };
    for (const auto& [option, values] : bad_values) {
        for (const std::string& value : values) {
            expect_refusal(std::string("veer run chase ").append(option).append(" ").append(value), {option});
        }
    }
}

TEST_F(Commands, BadCommandLinesSayWhatIsWrong) {
    expect_refusal("veer run chase --ticks 1 --seconds 1", {"--ticks", "--seconds"});
    expect_refusal("veer run chase --ticks 1 --ticks 2", {"--ticks"});
    expect_refusal("veer run chase --ticks", {"--ticks"});
    expect_refusal("veer run chase --tick 1", {"--tick"});
    expect_refusal("veer run chase list", {"list"});
    expect_refusal("veer run", {"SCENE"});
    expect_refusal("veer rnu chase", {"rnu", "run"});
    expect_refusal("veer run pich", {"pich", "pitch"});
    expect_refusal("veer new scool", {"scool", "school"});
    expect_refusal("veer run missing.json", {"missing.json", "No such file"});
    expect_refusal("mkdir folder && veer run ./folder", {"folder", "directory"});
    expect_refusal("veer run chase --set Hunter.Agent.maxSped=1", {"maxSpeed"});
    expect_refusal("veer run chase --set nonsense", {"nonsense"});
    expect_refusal("veer run /dev/zero", {"/dev/zero"});
}

TEST_F(Commands, SceneErrorsAreAllListedWithTheirPlaces) {
    write("bad.json", R"({"entities": {"A": {"components": {
"Agent": {"maxSpeed": -1},
"Wandr": {}}}}})");
    for (const std::string command : {"check", "run"}) {
        expect_refusal("veer " + command + " bad.json", {"bad.json:2:", "maxSpeed", "bad.json:3:", "Wander"});
    }
}

TEST_F(Commands, AMissingReferenceWarnsInARunAndFailsACheck) {
    write("a.json", R"({"entities": {"A": {"components": {"Seek": {"target": "Ghost"}}}}})");
    const Outcome run = shell("veer run a.json --ticks 1");
    EXPECT_EQ(run.status, 0);
    EXPECT_TRUE(contains(run.err, "Ghost"));
    expect_refusal("veer check a.json", {"Ghost"});
}

TEST_F(Commands, WarningsOfAStepGoToStandardError) {
    write("a.json", R"({"entities": {"A": {"components": {"Agent": {}}}}, "timeline": [
        {"tick": 1, "command": "despawn", "entityId": "A"}, {"tick": 2, "command": "despawn", "entityId": "A"}]})");
    const Outcome run = shell("veer run a.json --ticks 3 --json");
    EXPECT_EQ(run.status, 0);
    EXPECT_TRUE(contains(run.err, "warning: tick 2:"));
    EXPECT_EQ(json_lines(run.out).size(), 1U);
}

}  // namespace
}  // namespace veer::test
