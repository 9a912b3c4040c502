// The batch calls, on enough agents to be split among threads.

#include <array>
#include <vector>

#include "hashes.hpp"
#include "inputs.hpp"
#include "tally.hpp"
#include "veer/crowd.hpp"
#include "veer/neighbor_grid.hpp"

namespace veer::matrix {
namespace {

/// Two tasks' worth, and no multiple of a vector's width.
constexpr std::uint32_t agent_count = 603;

struct Member {
    Vec3 position;
    Vec3 velocity;
    Vec3 wish;
    std::uint32_t kind = 0;
    Vec3 result;
    CrowdMemory memory;
};

/// Most stand on a fine lattice. Some pile up, and some have subnormal, huge or infinite values.
std::vector<Member> make_members() {
    Inputs<Vec3> usual(1, Scale::ordinary);
    std::array odd = {Inputs<Vec3>(2, Scale::whole), Inputs<Vec3>(3, Scale::subnormal),
                      Inputs<Vec3>(4, Scale::tiny), Inputs<Vec3>(5, Scale::mixed)};
    const auto coordinate = [&](std::uint32_t side) {
        return static_cast<float>(usual.below(side << 10)) / 1024;
    };
    std::vector<Member> members(agent_count);
    for (std::uint32_t i = 0; i < agent_count; ++i) {
        Member& member = members[i];
        member = {{coordinate(40), coordinate(4), coordinate(30)}, usual.vector(), usual.vector(), i % 2};
        if (i % 11 == 0) member.position = odd[i % odd.size()].vector();
        if (i % 7 == 0) member.velocity = odd[i % odd.size()].vector();
    }
    members[1].position.x = std::bit_cast<float>(0x7F800000U);
    members[2].velocity.z = std::bit_cast<float>(0xFFC00000U);
    return members;
}

void tally_results(const std::vector<Member>& members, const BatchReport& report, Tally& tally) {
    tally.add(report.rejected, report.first_rejected);
    for (const Member& member : members) {
        tally.add(member.result, member.memory);
    }
}

void print_flock(const std::string& name, Space space, const BatchOptions& machine) {
    const Species plain{.separation = {1.5F, 1.5F}, .alignment = {4}, .cohesion = {4}};
    const Species picky{.groups = 2,
                        .separation = {.radius = 2, .max_neighbors = 3},
                        .alignment = {.radius = 3, .mask = 2},
                        .cohesion = {.radius = 5, .field_of_view = 4, .max_neighbors = 7}};
    std::vector<Member> members = make_members();
    Flock flock;
    Tally tally;
    for (const std::array<Species, 2>& species : {std::array{plain, plain}, std::array{plain, picky}}) {
        const FlockInput input{vectors(members, &Member::position, space),
                               vectors(members, &Member::velocity, space), species,
                               strided(members, &Member::kind)};
        const FlockOutput output{vectors(members, &Member::result, space)};
        tally_results(members, must(flock.steer(input, output, machine)), tally);
    }
    tally.print(name);
}

void print_crowd(const BatchOptions& machine) {
    const std::array<Vec2, 4> corners = {{{10, 10}, {17, 11}, {16, 19}, {9, 15}}};
    const std::array<Outline, 1> outlines = {{{corners, true}}};
    const CrowdWalls walls = must(CrowdWalls::make(outlines));
    const std::array<CrowdKind, 2> kinds = {{{}, {.radius = 0.3F, .right_of_way = 0.8F, .max_neighbors = 5}}};
    std::vector<Member> members = make_members();
    const CrowdInput input{.positions = vectors(members, &Member::position, Space::xz),
                           .velocities = vectors(members, &Member::velocity, Space::xz),
                           .preferred_velocities = vectors(members, &Member::wish, Space::xz),
                           .kinds = kinds,
                           .kind_indices = strided(members, &Member::kind),
                           .walls = &walls};
    const CrowdOutput output{vectors(members, &Member::result, Space::xz), strided(members, &Member::memory)};
    Crowd crowd;
    Tally tally;
    for (int call = 0; call < 3; ++call) {
        tally_results(members, must(crowd.avoid(input, output, machine)), tally);
        for (Member& member : members) {
            member.velocity = member.result;
        }
    }
    tally.print("batch/crowd");
}

void print_grid() {
    std::vector<Member> members = make_members();
    members[1].position = {};
    NeighborGrid grid;
    must(grid.build(vectors(members, &Member::position), 3));
    Tally tally;
    for (const Member& member : members) {
        std::array<NearPoint, 4> near{};
        std::array<NearPoint, 4> nearest{};
        tally.add(grid.within(member.position, 3, near), grid.nearest(member.position, nearest));
        for (std::size_t i = 0; i < near.size(); ++i) {
            tally.add(near[i].index, near[i].distance_squared, nearest[i].index, nearest[i].distance_squared);
        }
    }
    tally.print("batch/grid");
}

}  // namespace

void print_batches(const BatchOptions& machine) {
    print_flock("batch/flock/2d", Space::xz, machine);
    print_flock("batch/flock/3d", Space::xyz, machine);
    print_crowd(machine);
    print_grid();
}

}  // namespace veer::matrix
