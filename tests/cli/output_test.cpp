#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "cli/program.hpp"

namespace veer::test {
namespace {

using Output = Program;
using Names = std::vector<std::string>;

constexpr const char* endless_run = "veer run school --ticks 1e9";

TEST_F(Output, AFileIsReplacedWholeAndKeepsItsPermissionsAndLinks) {
    write("old", std::string(100'000, 'x'));
    output_of("chmod 640 old && ln -s old link && veer run chase --ticks 1 --trace link");
    EXPECT_EQ(json_lines(read("old")).size(), 2U);
    EXPECT_EQ(output_of("readlink link && ls -l old | cut -c 1-10"), "old\n-rw-r-----\n");
    EXPECT_EQ(files(), (Names{"link", "old"}));
}

TEST_F(Output, DevicesAndPipesAreWrittenInPlace) {
    const std::string run = "veer run chase --ticks 1 --trace ";
    const std::string trace = output_of(run + "-");
    EXPECT_EQ(json_lines(trace).size(), 2U);
    EXPECT_EQ(output_of(run + "/dev/stdout"), trace);
    EXPECT_EQ(output_of(run + "/dev/stdout | cat"), trace);
    EXPECT_EQ(output_of(run + "/dev/fd/3 3>&1 >/dev/null"), trace);
    EXPECT_EQ(output_of("mkfifo pipe; cat pipe & " + run + "pipe >/dev/null && wait && test -p pipe"), trace);
    EXPECT_TRUE(contains(output_of(run + "/dev/null --events /dev/null"), "Hash"));
}

TEST_F(Output, ABadPathIsRefusedBeforeTheRun) {
    const std::string run = endless_run;
    expect_refusal(run + " --events fine --trace nowhere/trace", {"--trace", "nowhere/trace"});
    expect_refusal(run + " --trace .", {"--trace", "directory"});
    expect_refusal(run + " --trace same --events ./same", {"--trace", "--events"});
    expect_refusal(run + " --trace " + std::string(300, 'x'), {"--trace", "too long"});
    EXPECT_EQ(files(), Names{});
}

TEST_F(Output, TheInputIsRefusedUnderAnyName) {
    write("a.json", drifter);
    expect_refusal("veer run a.json --trace ./a.json", {"--trace", "is the input"});
    expect_refusal("ln -s a.json link && veer run a.json --events link", {"--events", "is the input"});
    expect_refusal("veer run - --trace a.json < a.json", {"--trace", "is the input"});
    EXPECT_EQ(read("a.json"), drifter);
}

TEST_F(Output, AFailedWriteKeepsEveryEarlierFile) {
    write("trace", "earlier");
    write("events", "earlier");
    const Outcome outcome = shell("ulimit -f 4 && veer run school --ticks 9 --events events --trace trace");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, "--trace: cannot write"));
    EXPECT_EQ(read("trace"), "earlier");
    EXPECT_EQ(read("events"), "earlier");
    EXPECT_EQ(files(), (Names{"events", "trace"}));
}

TEST_F(Output, AFullDiskIsAFailure) {
    if (access("/dev/full", W_OK) != 0) GTEST_SKIP() << "this system has no /dev/full";
    for (const std::string command : {"list", "schema", "new pitch", "--help", "run chase --json",
                                      "run chase --ticks 0 --trace -", "render chase -o -"}) {
        const Outcome outcome = shell("veer " + command + " > /dev/full");
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_TRUE(contains(outcome.err, "No space left")) << command;
    }
}

TEST_F(Output, AClosedPipeEndsTheRun) {
    const Outcome outcome = shell(std::string(endless_run) + " --events events --trace - | head -c 1");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, "Broken pipe"));
    EXPECT_EQ(files(), Names{});
}

TEST_F(Output, AnInterruptKeepsTheEarlierFileAndLeavesNoOther) {
    for (const int signal : {SIGINT, SIGTERM}) {
        write("events", "earlier");
        output_of("rm -f pipe && mkfifo pipe");
        const int process = start("exec " + std::string(endless_run) + " --events events --trace pipe");

        // The first byte of the trace shows that the run is under way.
        const int pipe = open(path("pipe").c_str(), O_RDONLY);
        char first = 0;
        EXPECT_EQ(::read(pipe, &first, 1), 1);
        kill(process, signal);
        EXPECT_EQ(wait_for(process).status, 128 + signal);
        close(pipe);
        EXPECT_EQ(read("events"), "earlier");
        EXPECT_EQ(files(), (Names{"events", "pipe"}));
    }
}

TEST_F(Output, ProgressShowsOnATerminal) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const int process = start("exec " + std::string(endless_run) + " 2>" + ptsname(terminal));
    std::array<char, 200> shown{};
    EXPECT_GT(::read(terminal, shown.data(), shown.size() - 1), 0);
    kill(process, SIGINT);
    wait_for(process);
    close(terminal);
    EXPECT_TRUE(contains(shown.data(), "Running ["));
}

}  // namespace
}  // namespace veer::test
