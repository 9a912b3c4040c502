#include "crowd_simulators.hpp"

#include "measure.hpp"

#ifdef VEER_HAS_RVO2
#include <RVOSimulator.h>
#endif
#ifdef VEER_HAS_DETOUR
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#endif

namespace veer::bench {

namespace {

class VeerSimulator final : public CrowdSimulator {
public:
    explicit VeerSimulator(const CrowdTask& task) : crowd_(task) {}

    void step() override { crowd_.step({}); }
    Vec2 position(std::size_t agent) const override { return crowd_.position(agent); }

private:
    BatchCrowd crowd_;
};

#ifdef VEER_HAS_RVO2
class Rvo2Simulator final : public CrowdSimulator {
public:
    explicit Rvo2Simulator(const CrowdTask& task) : task_(task) {
        const CrowdKind& kind = task.kind;
        simulator_.setTimeStep(task.time_step);
        simulator_.setAgentDefaults(kind.neighbor_distance, kind.max_neighbors, kind.time_horizon,
                                    kind.time_horizon, kind.radius, kind.max_speed);
        for (const Vec2 start : task.starts) {
            simulator_.addAgent({start.x, start.y});
        }
    }

    void step() override {
        for (std::size_t i = 0; i < task_.starts.size(); ++i) {
            const Vec2 preferred = task_.preferred_velocity(i, position(i));
            simulator_.setAgentPrefVelocity(i, {preferred.x, preferred.y});
        }
        simulator_.doStep();
    }

    Vec2 position(std::size_t agent) const override {
        const RVO::Vector2& point = simulator_.getAgentPosition(agent);
        return {point.x(), point.y()};
    }

private:
    const CrowdTask& task_;
    RVO::RVOSimulator simulator_;
};
#endif

#ifdef VEER_HAS_DETOUR
/// Driven by velocities on one open square, so that no time goes into paths.
class DetourSimulator final : public CrowdSimulator {
public:
    /// Its proximity grid counts four entries an agent in 16 bits.
    static constexpr std::size_t max_agents = 16000;

    explicit DetourSimulator(const CrowdTask& task) : task_(task) {
        make_floor();
        require(crowd_.init(static_cast<int>(task.starts.size()), task.kind.radius, &mesh_),
                "DetourCrowd failed");
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.horizTime = task.kind.time_horizon;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);

        dtCrowdAgentParams agent{};
        agent.radius = task.kind.radius;
        agent.height = 2;
        agent.maxAcceleration = task.kind.max_acceleration;
        agent.maxSpeed = task.kind.max_speed;
        agent.collisionQueryRange = task.kind.neighbor_distance;
        agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        for (const Vec2 start : task.starts) {
            const float point[] = {start.x, 0, start.y};
            require(crowd_.addAgent(point, &agent) >= 0, "DetourCrowd refused an agent");
        }
    }

    void step() override {
        for (std::size_t i = 0; i < task_.starts.size(); ++i) {
            const Vec2 preferred = task_.preferred_velocity(i, position(i));
            const float velocity[] = {preferred.x, 0, preferred.y};
            crowd_.requestMoveVelocity(static_cast<int>(i), velocity);
        }
        crowd_.update(task_.time_step, nullptr);
    }

    Vec2 position(std::size_t agent) const override {
        const float* point = crowd_.getAgent(static_cast<int>(agent))->npos;
        return {point[0], point[2]};
    }

private:
    void make_floor() {
        constexpr unsigned short side = 1000;
        constexpr unsigned short border = 0x800F;
        const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
        const unsigned short square[] = {0, 1, 2, 3, border, border, border, border};
        const unsigned short walkable = 1;
        const unsigned char area = 0;
        dtNavMeshCreateParams floor{};
        floor.verts = corners;
        floor.vertCount = 4;
        floor.polys = square;
        floor.polyFlags = &walkable;
        floor.polyAreas = &area;
        floor.polyCount = 1;
        floor.nvp = 4;
        floor.bmin[0] = floor.bmin[2] = -0.5F * side;
        floor.bmax[0] = floor.bmax[2] = 0.5F * side;
        floor.bmax[1] = floor.cs = floor.ch = floor.walkableClimb = 1;
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&floor, &data, &size) &&
                    dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)),
                "Detour's floor could not be made");
    }

    const CrowdTask& task_;
    dtNavMesh mesh_;
    mutable dtCrowd crowd_;  // Its getters are not const.
};
#endif

}  // namespace

std::unique_ptr<CrowdSimulator> start_veer(const CrowdTask& task) {
    return std::make_unique<VeerSimulator>(task);
}

std::unique_ptr<CrowdSimulator> start_rvo2([[maybe_unused]] const CrowdTask& task) {
#ifdef VEER_HAS_RVO2
    return std::make_unique<Rvo2Simulator>(task);
#else
    return nullptr;
#endif
}

std::unique_ptr<CrowdSimulator> start_detour([[maybe_unused]] const CrowdTask& task) {
#ifdef VEER_HAS_DETOUR
    if (task.starts.size() <= DetourSimulator::max_agents) return std::make_unique<DetourSimulator>(task);
#endif
    return nullptr;
}

}  // namespace veer::bench
