// What went before the frame: trails, and the marks of events.

#include <algorithm>
#include <cmath>

#include "picture/frame.hpp"
#include "picture/theme.hpp"

namespace veer::cli {
namespace {

constexpr double mark_seconds = 1.2;  // How long a mark shows in an animation.

/// The poses from the start of the trail to the frame.
std::span<const Pose> trail_of(const Actor& actor, std::uint64_t tick) {
    const auto is_too_old = [&](const Pose& pose) { return pose.tick + actor.trail_ticks < tick; };
    const auto is_past = [&](const Pose& pose) { return pose.tick <= tick; };
    const auto first = std::partition_point(actor.poses.begin(), actor.poses.end(), is_too_old);
    return {first, std::partition_point(first, actor.poses.end(), is_past)};
}

/// Draws the poses as one line, broken at jumps and where it leaves the picture.
void draw_stretch(Frame& frame, std::span<const Pose> poses, const Style& style) {
    const double margin = frame.drawing.width;
    std::vector<Point> points;
    const auto end_line = [&] {
        if (points.size() > 1) frame.drawing.add(Path{points, style});
        points.clear();
    };
    for (const Pose& pose : poses) {
        const Point point = frame.stage.camera.project(pose.position);
        const bool visible = frame.shows(point, margin);
        if (pose.jumped || !visible) end_line();
        if (visible) points.push_back(point);
    }
    end_line();
}

Path star(Point center, double radius, const Style& style) {
    Path path{.style = style, .closed = true};
    for (int corner = 0; corner < 10; ++corner) {
        const double angle = full_turn * corner / 10;
        const double reach = corner % 2 == 0 ? radius : 0.45 * radius;
        path.points.push_back(center + Point{std::sin(angle), -std::cos(angle)} * reach);
    }
    return path;
}

/// `age` runs from 0 to 1 while the mark shows; it stays 0 in a still.
void draw_mark(Frame& frame, const Mark& mark, double age) {
    const double unit = frame.stage.unit;
    const Point center = frame.stage.camera.project(mark.position);
    if (!frame.shows(center, 0)) return;
    const Paint paint{mark.kind == Mark::Kind::harm ? theme::harm : theme::success, 1 - age * age};
    const Style line{.stroke = paint, .width = 1.6 * unit};
    if (mark.kind == Mark::Kind::goal) {
        if (age > 0) frame.drawing.add(Circle{center, (10 + 34 * std::sqrt(age)) * unit, line});
        frame.drawing.add(star(center, 9 * unit, {paint, Paint{theme::background, paint.opacity}, unit}));
    } else if (mark.kind == Mark::Kind::arrival) {
        frame.drawing.add(Circle{center, (4 + 8 * age) * unit, line});
    } else {
        const double reach = (3.5 + 5 * age) * unit;
        for (const Point arm : {Point{reach, reach}, Point{reach, -reach}}) {
            frame.drawing.add(Path{{center - arm, center + arm}, line});
        }
    }
}

}  // namespace

/// A trail fades in a few stretches, each of one opacity, since not every format has gradients along a line.
void draw_trail(Frame& frame, const Actor& actor) {
    const std::span<const Pose> poses = trail_of(actor, frame.tick);
    if (poses.size() < 2 || (actor.role == Role::missile && frame.tick >= actor.gone_tick)) return;

    const Stage& stage = frame.stage;
    const bool in_crowd = stage.footage.groups[actor.group].founders > 100;
    const double haze = 1 - 0.45 * stage.camera.remoteness(widen(poses.back().position));
    const std::size_t steps = poses.size() - 1;
    const std::size_t stretches = std::min<std::size_t>(in_crowd ? 2 : 24, steps);
    const bool is_one_of_many = stage.footage.groups[actor.group].founders > 20;
    const double widest =
        std::min(0.5 * figure_radius(stage, actor), (is_one_of_many ? 1.1 : 2.6) * stage.unit);
    const bool tells_whole_story = !in_crowd && actor.role != Role::missile && !stage.footage.is_animated();
    const double faintest = tells_whole_story ? 0.3 : 0;
    const double strongest = is_one_of_many ? 0.6 : 0.9;
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
        const std::size_t first = steps * stretch / stretches;
        const std::size_t last = steps * (stretch + 1) / stretches;
        const double freshness = static_cast<double>(first + last) / static_cast<double>(2 * steps);
        const double opacity = haze * (faintest + (strongest - faintest) * freshness);
        const Style style{.stroke = Paint{actor.color, opacity}, .width = widest * (0.5 + 0.5 * freshness)};
        draw_stretch(frame, poses.subspan(first, last - first + 1), style);
    }
}

void draw_marks(Frame& frame) {
    const Footage& footage = frame.stage.footage;
    for (const Mark& mark : footage.marks) {
        if (mark.tick > frame.tick) break;
        const double seconds = static_cast<double>(frame.tick - mark.tick) / footage.settings.tick_rate;
        const double age = footage.is_animated() ? seconds / mark_seconds : 0;
        constexpr double harm_seconds = 2;  // A level's worth of crosses would bury a still.
        const bool is_old_harm = mark.kind == Mark::Kind::harm && seconds > harm_seconds;
        if (age < 1 && !is_old_harm) draw_mark(frame, mark, age);
    }
}

}  // namespace veer::cli
