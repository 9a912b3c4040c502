#include "picture/filming.hpp"

#include <algorithm>
#include <cmath>

#include "picture/geometry.hpp"

namespace veer::cli {
namespace {

constexpr std::size_t most_whole_trails = 200;
constexpr std::size_t most_marked_arrivals = 20;  // In one group. More rings would hide it.
constexpr std::size_t most_marks = 2000;
constexpr std::uint64_t poses_a_trail = 400;

double radius_of(const Figure& figure, Space space) {
    const bool shows_height = figure.shape == FigureShape::box && space == Space::xy;
    return std::min(figure.size.x, shows_height ? figure.size.y : figure.size.z) / 2;
}

std::optional<Mark::Kind> mark_for(std::string_view event) {
    if (event == "goal.scored") return Mark::Kind::goal;
    if (event == "agent.arrived") return Mark::Kind::arrival;
    if (event == "missile.hit" || event == "entity.destroyed" || event == "agent.stuck")
        return Mark::Kind::harm;
    return std::nullopt;
}

/// The entity at whose place the event is marked.
template <class Payload>
Entity subject_of(const Payload& payload) {
    if constexpr (std::is_same_v<Payload, GoalScored>) {
        return payload.ball.handle;
    } else if constexpr (std::is_same_v<Payload, GameEvent>) {
        return {};
    } else {
        return payload.entity.handle;
    }
}

}  // namespace

void Filming::begin(const World& world, std::uint64_t last_tick) {
    last_tick_ = last_tick;
    footage_.settings = world.settings();
    plan_frames(world.tick());
    groups_ = Groups(world, most_drawn());
    run_ticks_ = last_tick - world.tick();
    keeps_whole_run_ = !footage_.is_animated() && !options_.trail_seconds;
    watch(world);
    most_living_actors_ = living_actors_ + most_drawn();
}

void Filming::after_step(const World& world) {
    // Events come first, while the tracks still tell where a ball was before it was put back.
    for (const Event& event : world.events()) {
        note_event(world, event);
    }
    watch(world);
}

Footage Filming::finish() {
    if (!footage_.is_animated()) choose_trails();
    footage_.groups = groups_.all();
    std::erase_if(footage_.actors, [](const Actor& actor) { return actor.poses.empty(); });
    return std::move(footage_);
}

std::size_t Filming::most_drawn() const {
    return footage_.is_animated() ? 2000 : 10'000;
}

void Filming::plan_frames(std::uint64_t first_tick) {
    const auto ticks = static_cast<double>(last_tick_ - first_tick);
    const double wanted = std::round(ticks / footage_.settings.tick_rate * options_.frames_a_second);
    const auto intervals = static_cast<std::uint64_t>(std::min(wanted, double{most_frames - 1}));
    for (std::uint64_t frame = 0; frame < intervals; ++frame) {
        footage_.frames.push_back(first_tick + (last_tick_ - first_tick) * frame / intervals);
    }
    footage_.frames.push_back(last_tick_);
}

void Filming::watch(const World& world) {
    at_frame_ = std::binary_search(footage_.frames.begin(), footage_.frames.end(), world.tick());
    if (at_frame_) note_routes(world);
    if (at_frame_) note_walls(world);
    if (std::max(footage_.actors.size(), world.size()) > most_whole_trails) keeps_whole_run_ = false;
    for (Track& track : tracks_) {
        if (track.actor && !world.has<Transform>(track.entity)) retire(track, world.tick());
    }
    tracks_.resize(std::max(tracks_.size(), world.positions().size()));
    for (const Entity entity : world.view<Transform>()) {
        Track& track = tracks_[entity.index];
        if (track.entity != entity) enrol(world, entity, track);
        if (track.actor) follow(world, track);
    }
}

void Filming::enrol(const World& world, Entity entity, Track& track) {
    track = {.entity = entity, .position = world.positions()[entity.index]};
    const std::optional<std::size_t> index = groups_.admit(world, entity);
    if (!index) return;
    if (living_actors_ == most_living_actors_) {
        footage_.overflowed = true;
        return;
    }

    const Group& group = groups_.all()[*index];
    const Figure figure = figure_of(world, entity).value();
    if (unused_actors_.empty()) {
        unused_actors_.push_back(footage_.actors.size());
        footage_.actors.emplace_back();
    }
    track.actor = unused_actors_.back();
    unused_actors_.pop_back();
    ++living_actors_;
    footage_.actors[*track.actor] = {
        .id = world.id(entity),
        .group = *index,
        .role = group.role,
        .color = figure.has_mesh_color ? figure.color : group.color,
        .mesh = world.get<MeshPrimitive>(entity),
        .rotation = figure.rotation,
        .radius = radius_of(figure, footage_.settings.space),
        .trail_ticks = trail_ticks(group),
    };
}

void Filming::follow(const World& world, Track& track) {
    Actor& actor = footage_.actors[*track.actor];
    const Vec3 position = world.positions()[track.entity.index];
    const double speed = norm(widen(world.velocities()[track.entity.index]));

    // A contact may move a body by about its radius; anything more that its speed cannot explain is a jump.
    const double reach = 2 * std::max(speed, track.speed) / footage_.settings.tick_rate + actor.radius;
    if (norm(widen(position) - widen(track.position)) > reach) track.jumped = true;
    track.position = position;
    track.speed = speed;
    track.top_speed = std::max(track.top_speed, speed);
    if (!wants_pose(actor, world.tick())) return;

    const Pose pose{world.tick(), position, world.forwards()[track.entity.index], track.jumped};
    track.jumped = false;
    const Pose* last = actor.poses.empty() ? nullptr : &actor.poses.back();
    if (last == nullptr || last->position != pose.position || last->forward != pose.forward) {
        actor.poses.push_back(pose);
    }
}

void Filming::retire(Track& track, std::uint64_t tick) {
    Actor& actor = footage_.actors[*track.actor];
    actor.gone_tick = tick;
    if (!footage_.is_animated() && actor.role == Role::missile) actor.poses.clear();
    if (actor.poses.empty()) unused_actors_.push_back(*track.actor);
    track.actor.reset();
    --living_actors_;
}

bool Filming::wants_pose(const Actor& actor, std::uint64_t tick) const {
    if (footage_.is_animated()) return at_frame_;
    const std::uint64_t age = last_tick_ - tick;
    const bool in_crowd = groups_.all()[actor.group].founders > 100;
    const std::uint64_t spacing = 1 + actor.trail_ticks / (in_crowd ? poses_a_trail / 20 : poses_a_trail);
    if (age <= actor.trail_ticks) return age % spacing == 0;
    return keeps_whole_run_ && actor.role != Role::missile && age % (1 + run_ticks_ / poses_a_trail) == 0;
}

bool Filming::has_come_to_rest() const {
    constexpr double creeping = 0.02;
    return std::ranges::all_of(tracks_, [](const Track& track) {
        return !track.actor || track.speed <= creeping * track.top_speed;
    });
}

void Filming::choose_trails() {
    const bool shows_whole_run = keeps_whole_run_ && has_come_to_rest();
    for (Actor& actor : footage_.actors) {
        if (shows_whole_run && actor.role != Role::missile) {
            actor.trail_ticks = std::max(actor.trail_ticks, run_ticks_);
            continue;
        }
        // An actor that stands still has no later pose, and must keep its last.
        const auto is_too_old = [&](const Pose& pose) { return pose.tick + actor.trail_ticks < last_tick_; };
        const bool is_there = actor.gone_tick > last_tick_;
        const auto first = std::ranges::partition_point(actor.poses, is_too_old);
        const bool holds = is_there && first == actor.poses.end() && !actor.poses.empty();
        actor.poses.erase(actor.poses.begin(), holds ? first - 1 : first);
    }
}

std::uint64_t Filming::trail_ticks(const Group& group) const {
    const std::size_t drawn = std::max(group.founders, group.arrivals) / group.stride;
    double seconds = footage_.is_animated() ? 2.5 : 20;
    const bool tangles = drawn > 6 || footage_.settings.space == Space::xyz;
    if (tangles) seconds = footage_.is_animated() ? 1.5 : 4;
    if (drawn > 100) seconds = footage_.is_animated() ? 0 : 0.6;
    if (drawn > 4000) seconds = 0;
    seconds = group.role == Role::missile ? 0.15 : options_.trail_seconds.value_or(seconds);
    return static_cast<std::uint64_t>(seconds * footage_.settings.tick_rate);
}

void Filming::note_walls(const World& world) {
    std::vector<StandingWall>& walls = footage_.walls;
    const auto frame = std::ranges::lower_bound(footage_.frames, world.tick());
    const std::uint64_t frame_before = frame == footage_.frames.begin() ? *frame : *(frame - 1);
    for (const Entity entity : world.view<Wall>()) {
        const Wall wall = world.get<Wall>(entity).value();
        if (!wall.enabled || wall.points.empty()) continue;
        const auto known = std::ranges::find_if(walls, [&](const StandingWall& each) {
            return each.entity == entity && each.last_tick == frame_before && each.wall.solid == wall.solid &&
                   std::ranges::equal(each.wall.points, wall.points);
        });
        if (known == walls.end()) {
            walls.push_back({entity, wall, world.tick(), world.tick()});
        } else {
            known->last_tick = world.tick();
        }
    }
}

void Filming::note_routes(const World& world) {
    constexpr std::uint64_t looks_a_film = 40;
    const std::uint64_t interval = (last_tick_ - footage_.frames.front()) / looks_a_film;
    if (footage_.routes.empty() || world.tick() >= footage_.routes.back().tick + interval) {
        footage_.routes.push_back(routes_of(world));
    }
}

void Filming::note_event(const World& world, const Event& event) {
    const std::optional<Mark::Kind> kind = mark_for(event_name(event));
    if (!kind) return;
    const Entity subject = std::visit([](const auto& payload) { return subject_of(payload); }, event);
    if (subject.index >= tracks_.size()) return;
    const Track& track = tracks_[subject.index];
    if (track.entity != subject || !track.actor) return;

    const Group& group = groups_.all()[footage_.actors[*track.actor].group];
    if (*kind == Mark::Kind::arrival && group.arrivals > most_marked_arrivals) return;

    std::vector<Mark>& marks = footage_.marks;
    if (marks.size() == most_marks) marks.erase(marks.begin(), marks.begin() + most_marks / 4);
    marks.push_back({*kind, world.tick(), track.position});
}

}  // namespace veer::cli
