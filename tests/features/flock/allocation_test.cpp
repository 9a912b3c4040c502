#include "features/flock/flock_support.hpp"
#include "support/allocations.hpp"
#include "veer/crowd.hpp"
#include "veer/neighbor_grid.hpp"
#include "veer/thread_pool.hpp"

namespace veer::test {
namespace {

TEST(Allocation, NoneInACrowdAfterTheFirstCall) {
    std::vector<Vec2> positions(600);
    std::vector<Vec2> velocities(positions.size());
    std::vector<CrowdMemory> memories(positions.size());
    const CrowdKind kinds[] = {{}};
    const Vec2 corners[] = {{0, 0}, {9, 0}, {0, 9}};
    const Outline outlines[] = {{corners, true}};
    const CrowdWalls walls = *CrowdWalls::make(outlines);
    const CrowdInput input{.positions = vectors(positions),
                           .velocities = vectors(velocities),
                           .preferred_velocities = vectors(positions),
                           .kinds = kinds,
                           .walls = &walls};
    const CrowdOutput output{vectors(velocities), strided(memories)};
    Crowd crowd;
    ASSERT_TRUE(crowd.avoid(input, output));
    const int before = allocations;
    for (const float spacing : {0.01F, 1.0F, 1e4F}) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            positions[i] = Vec2{static_cast<float>(i % 25), static_cast<float>(i % 24)} * spacing;
        }
        ASSERT_TRUE(crowd.avoid(input, output));
    }
    EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneAfterTheFirstCallHoweverTheAgentsLie) {
    const Result<ThreadPool> pool = ThreadPool::make(2);
    Aviary aviary;
    aviary.species[0].separation.max_neighbors = 3;
    aviary.species[0].alignment.max_neighbors = 3;
    aviary.species[0].cohesion.max_neighbors = 3;
    NeighborGrid grid;
    NearPoint found[5];
    bool first = true;
    for (const float side : {60.0F, 1.0F, 0.0F, 1e6F}) {
        aviary.birds.clear();
        aviary.scatter(first ? 9000 : 8500, side);
        if (!first) aviary.birds[3].velocity.x = 1e30F;
        std::vector<Steered> results(aviary.birds.size());

        const int before = allocations;
        const bool worked = aviary.flock.steer(aviary.input(), aviary.output(results), {pool->executor()}) &&
                            grid.build(aviary.input().positions, 5) && grid.within(Vec3{}, 5, found) &&
                            grid.nearest(Vec3{}, found);
        const bool allocated = allocations != before;
        EXPECT_TRUE(worked);
        EXPECT_EQ(allocated, first) << "side " << side;
        first = false;
    }
}

}  // namespace
}  // namespace veer::test
