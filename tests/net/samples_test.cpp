// The sample is what a server of 0.1.0 sent from tick 8 to tick 24, each message after a byte with its
// length. It has every kind of record, and is never written again. The values are those that 0.1.0's replica
// showed.

#include <fstream>
#include <tuple>

#include "net/views.hpp"

namespace veer::test {
namespace {

TEST(ReplicationSamples, OfFormatOneStillTellTheSame) {
    using Happened = ReplicaEvent::Kind;
    Replica replica;
    std::vector<std::tuple<std::uint64_t, Happened, std::uint64_t, std::uint64_t, float>> events;
    std::ifstream file(VEER_SAMPLES "/format1.messages", std::ios::binary);
    for (int size = file.get(); size > 0; size = file.get()) {
        std::vector<std::byte> message(static_cast<std::size_t>(size));
        ASSERT_TRUE(file.read(reinterpret_cast<char*>(message.data()), size));
        for (const ReplicaEvent& event : or_throw(replica.receive(message))) {
            events.emplace_back(event.tick, event.kind, event.missile, event.body, event.damage);
        }
    }
    EXPECT_EQ(replica.tick_rate(), 20);
    ASSERT_EQ(replica.tick(), 24U);
    EXPECT_EQ(events, (decltype(events){{11, Happened::missile_spawned, 4, 2, 0},
                                        {11, Happened::missile_spawned, 5, 1, 0},
                                        {13, Happened::missile_hit, 2, 4, 7},
                                        {16, Happened::missile_spawned, 6, 1, 0},
                                        {16, Happened::missile_removed, 3, 0, 0},
                                        {21, Happened::missile_spawned, 7, 2, 0},
                                        {21, Happened::missile_spawned, 8, 1, 0},
                                        {23, Happened::missile_hit, 5, 4, 7},
                                        {23, Happened::body_removed, 0, 4, 0}}));

    const std::vector<ReplicaMissile> missiles = or_throw(replica.missiles(24));
    ASSERT_EQ(missiles.size(), 5U);
    EXPECT_EQ(missiles[0].position, (Vec3{266.52951F, 223.432327F, 0}));
    EXPECT_EQ(missiles[0].radius, 2);
    EXPECT_TRUE(missiles[0].homes);
    EXPECT_EQ(missiles[2].position, (Vec3{40, 0, 0}));
    EXPECT_FALSE(missiles[2].homes);

    const std::vector<ReplicaBody> bodies = replica.bodies();
    ASSERT_EQ(bodies.size(), 3U);
    EXPECT_EQ(bodies[2].name, "Far");
    EXPECT_EQ(bodies[2].position, (Vec3{-500, 620, 0}));
    EXPECT_EQ(bodies[2].team, Team::player);
}

}  // namespace
}  // namespace veer::test
