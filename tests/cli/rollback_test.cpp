#include "cli/program.hpp"
#include "scene/save/envelope.hpp"

namespace veer::test {
namespace {

constexpr std::string_view pair_scene = R"({"entities": {
    "A": {"components": {"Agent": {"velocity": [1, 0, 0]}, "Wander": {}}},
    "B": {"components": {"Agent": {}}}},
    "timeline": [{"tick": 25, "command": "set", "entityId": "A", "component": "Agent", "field": "maxSpeed", "value": 2}]})";

class Stored : public Program {
protected:
    void SetUp() override {
        Program::SetUp();
        write("pair.json", pair_scene);
    }

    std::string hash_of(const std::string& command) const {
        return *member(json_lines(output_of(command + " --json")).at(0), "hash").text();
    }

    void expect_difference(const std::string& command, const std::string& text) const {
        const Outcome outcome = shell(command);
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        EXPECT_TRUE(contains(outcome.out, text));
    }

    /// Rewrites a file as another release would have stamped it.
    void restamp(const std::string& name, StoredKind kind, std::uint32_t format,
                 std::uint32_t simulation) const {
        const std::string file = read(name);
        const detail::Envelope old = *detail::unseal(std::as_bytes(std::span(file)), kind);
        const std::vector<std::byte> bytes = detail::seal({kind, old.content, format, simulation});
        write(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
};

TEST_F(Stored, ASaveRunsOnToTheUnbrokenHash) {
    const std::string unbroken = hash_of("veer run pair.json --ticks 50");
    output_of("veer run pair.json --ticks 10 --save s");
    output_of("veer run s --ticks 10 --save s");
    EXPECT_EQ(hash_of("veer run s --ticks 30"), unbroken);
    EXPECT_EQ(hash_of("veer run s --ticks 5 --save - | veer run - --ticks 25"), unbroken);
    EXPECT_TRUE(contains(output_of("veer check s"), "2 entities"));
    EXPECT_EQ(files(), (std::vector<std::string>{"pair.json", "s"}));
}

TEST_F(Stored, BadFilesAndOptionsAreRefused) {
    output_of("veer run pair.json --ticks 10 --save s --record r");
    expect_refusal("veer run pair.json --save pair.json", {"is the input"});
    expect_refusal("veer run s --seed 3", {"--seed"});
    expect_refusal("veer run s --set C.Agent.maxSpeed=1", {"C.Agent.maxSpeed", "entities"});
    expect_refusal("veer run s --set A.Agent.maxSped=1", {"maxSpeed"});
    expect_refusal("veer run s --hash-every 2", {"--record"});
    expect_refusal("veer run r", {"veer replay"});
    expect_refusal("veer replay s", {"not a recording"});
    expect_refusal("veer diff s pair.json", {"pair.json", "Veer save"});

    for (const auto& [name, command] : {std::pair("s", "veer run bad"), std::pair("r", "veer replay bad")}) {
        std::string bytes = read(name);
        write("bad", bytes.substr(0, bytes.size() / 2));
        expect_refusal(command, {"bad", "truncated"});
        bytes[100] ^= 1;
        write("bad", bytes);
        expect_refusal(command, {"bad", "altered"});
    }
    restamp("s", StoredKind::save, detail::format_version + 1, 1);
    expect_refusal("veer run s", {"format version", "newer"});
}

TEST_F(Stored, SetMeansTheSameOnASaveAsOnItsScene) {
    write("ids.json", R"({"entities": {
        "A": {"components": {"Agent": {}}},
        "A.b": {"components": {"Agent": {}}},
        "Fish": {"scatter": {"count": 3}, "components": {"Agent": {}}}}})");
    output_of("veer run ids.json --ticks 0 --save s");
    for (const std::string id : {"A", "A.b", "Fish", "Fish#1"}) {
        const std::string options = " --ticks 0 --set '" + id + ".Agent.maxSpeed=7'";
        EXPECT_EQ(hash_of("veer run s" + options), hash_of("veer run ids.json" + options)) << id;
    }
    expect_refusal("veer run s --set Fish.Seek.weight=1", {"no such component"});
    for (const std::string scene : {"s", "ids.json"}) {
        expect_refusal("veer run " + scene + " --set 'A.Agent.velocity=[1,'", {"is not JSON"});
        expect_refusal("veer run " + scene + " --set A.Agent.maxSpeed=1,5", {"has a decimal comma"});
    }
}

TEST_F(Stored, AHugeFileIsRefusedUnread) {
    output_of("veer run pair.json --ticks 1 --save huge && truncate -s 3G huge");
    expect_refusal("ulimit -v 1048576; veer run huge", {"huge is larger than 2048 MiB"});
}

TEST_F(Stored, DiffNamesTheEntityAndField) {
    output_of(
        "veer run pair.json --ticks 10 --save a && veer run a --ticks 0 --set B.Agent.maxSpeed=7 --save b");
    EXPECT_TRUE(contains(output_of("veer diff a a"), "equal"));
    expect_difference("veer diff a b",
                      "tick 10, first in entity \"B\", field Agent.maxSpeed\n  a: 5\n  b: 7\n");
}

TEST_F(Stored, ReplayAndSyncTestEndOnTheHashOfTheRun) {
    const std::string hash = hash_of("veer run pair.json --ticks 40 --record r --trace first");
    EXPECT_TRUE(contains(output_of("veer replay r --threads 2 --simd scalar --trace second"),
                         "matches: 40 ticks, ending on hash " + hash));
    EXPECT_EQ(read("first"), read("second"));
    EXPECT_EQ(hash_of("veer replay - < r"), hash);
    EXPECT_TRUE(contains(output_of("veer sync-test pair.json --ticks 40"), hash));
}

TEST_F(Stored, FilesOfAnotherSimulationVersionRunAndSaySo) {
    output_of("veer run pair.json --ticks 5 --record r --save s");
    restamp("r", StoredKind::recording, detail::format_version, 999);
    restamp("s", StoredKind::save, detail::format_version, 999);
    EXPECT_TRUE(contains(output_of("veer replay r"), "hashes do not apply"));
    const Outcome outcome = shell("veer run s --ticks 1");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.err, "simulation version 999"));
}

#ifdef VEER_FAULTY_PROGRAM
TEST_F(Stored, EachToolFindsAPlantedFault) {
    const std::string faulty = "'" VEER_FAULTY_PROGRAM "'";
    const std::string place = ", first in entity \"B\", field Transform.position";
    expect_difference(faulty + " sync-test pair.json", "tick 7" + place);

    output_of(faulty +
              " run pair.json --ticks 20 --record r --save a && veer run pair.json --ticks 20 --save b");
    expect_difference("veer replay r", "tick 7" + place);
    expect_difference("veer diff a b", "tick 20" + place);

    output_of("veer run pair.json --ticks 20 --record r --hash-every 5");
    expect_difference(faulty + " replay r", "tick 10" + place + "\n  last agreed: tick 5");
}
#endif

}  // namespace
}  // namespace veer::test
