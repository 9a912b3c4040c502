#pragma once

#include "picture/footage.hpp"
#include "run/runner.hpp"

namespace veer::cli {

struct FilmingOptions {
    double frames_a_second = 0;           ///< Of simulated time. 0 films a still of the last tick.
    std::optional<double> trail_seconds;  ///< None: long for a few entities, short for many.
};

/// Watches a run and keeps its Footage, in memory that does not grow with the run's length.
class Filming : public Observer {
public:
    /// A longer run is shown faster.
    static constexpr std::uint64_t most_frames = 600;

    explicit Filming(const FilmingOptions& options) : options_(options) {}

    void begin(const World& world, std::uint64_t last_tick) override;
    void after_step(const World& world) override;

    /// Once, when the run is over.
    Footage finish();

private:
    /// What is known of the entity in one slot of the world.
    struct Track {
        Entity entity;
        std::optional<std::size_t> actor;
        Vec3 position;
        double speed = 0;
        double top_speed = 0;
        bool jumped = false;
    };

    void plan_frames(std::uint64_t first_tick);
    void watch(const World& world);
    void enrol(const World& world, Entity entity, Track& track);
    void follow(const World& world, Track& track);
    void retire(Track& track, std::uint64_t tick);
    void note_walls(const World& world);
    void note_routes(const World& world);
    void note_event(const World& world, const Event& event);
    bool wants_pose(const Actor& actor, std::uint64_t tick) const;
    bool has_come_to_rest() const;
    void choose_trails();
    std::uint64_t trail_ticks(const Group& group) const;
    std::size_t most_drawn() const;

    FilmingOptions options_;
    Footage footage_;
    Groups groups_;
    std::vector<Track> tracks_;
    std::vector<std::size_t> unused_actors_;
    std::size_t living_actors_ = 0;
    std::size_t most_living_actors_ = std::numeric_limits<std::size_t>::max();
    std::uint64_t last_tick_ = 0;
    std::uint64_t run_ticks_ = 0;
    bool keeps_whole_run_ = false;  ///< In case it ends at rest, when its last seconds would show nothing.
    bool at_frame_ = false;
};

}  // namespace veer::cli
