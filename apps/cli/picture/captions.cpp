// All the text: labels, the title, the clock, the legend and the scale bar.

#include <fmt/format.h>

#include <algorithm>

#include "picture/frame.hpp"
#include "picture/theme.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

constexpr std::size_t most_labels = 24;
constexpr std::size_t most_labelled_in_group = 4;
constexpr std::size_t longest_name = 24;
constexpr double margin = 18;  // In the stage's units, as are the sizes of text.
constexpr double small_text = 12;

/// An estimate, in sizes, of a character's width: the viewer of an SVG picks the font.
constexpr double character_width = 0.6;

double width_of(std::string_view text, double size) {
    return static_cast<double>(character_count(text)) * character_width * size;
}

std::string shortened(std::string_view text, double size, double room) {
    const auto fitting = static_cast<std::size_t>(std::max(room, 0.0) / (character_width * size));
    if (character_count(text) <= fitting) return printable(text);
    return fitting < 8 ? "" : printable(text, fitting - 3);
}

/// Walls and copies go without; the legend names them.
bool deserves_label(const Footage& footage, const Actor& actor) {
    if (actor.role == Role::missile || (actor.role == Role::scenery && actor.mesh)) return false;
    const bool is_copy = actor.id.find('#') != std::string::npos;
    return !is_copy && footage.groups[actor.group].arrivals <= most_labelled_in_group;
}

Bounds figure_bounds(const Stage& stage, const Actor& actor, const Pose& pose) {
    Bounds bounds;
    bounds.include(stage.camera.project(pose.position), figure_radius(stage, actor));
    if (!actor.mesh) return bounds;
    const Solid solid = solid_of(*actor.mesh, pose.position, actor.rotation);
    for (const Point& point : stage.camera.project(solid.points)) {
        bounds.include(point, solid.rounding * stage.camera.scale());
    }
    return bounds;
}

/// Puts the label above its figure, or else below. Adds the room that it takes to `taken`.
void draw_label(Frame& frame, const Actor& actor, const Pose& pose, std::vector<Bounds>& taken) {
    const double size = 11.5 * frame.stage.unit;
    const std::string name = printable(actor.id, longest_name);
    const Bounds figure = figure_bounds(frame.stage, actor, pose);
    const double half = width_of(name, size) / 2;
    const double x = std::max(half, std::min(figure.center().x, frame.drawing.width - half));
    for (const double baseline : {figure.low.y - 0.6 * size, figure.high.y + 1.3 * size}) {
        const Bounds room = {{x - half, baseline - 0.85 * size}, {x + half, baseline + 0.2 * size}};
        const auto is_in_way = [&](const Bounds& other) { return room.overlaps(other); };
        if (std::any_of(taken.begin(), taken.end(), is_in_way)) continue;
        taken.push_back(room);
        const Color color = theme::mix(actor.color, theme::text, 0.55);
        frame.drawing.add(Text{{x, baseline}, name, size, color, Text::Align::center});
        return;
    }
}

std::string clock_text(const Frame& frame) {
    const Footage& footage = frame.stage.footage;
    return fmt::format("{:.1f} s", static_cast<double>(frame.tick) / footage.settings.tick_rate);
}

void draw_heading(Frame& frame) {
    const PictureOptions& options = frame.stage.options;
    const double unit = frame.stage.unit;
    const double baseline = 29 * unit;
    const double right = options.width - margin * unit;
    frame.drawing.add(Text{{right, baseline}, clock_text(frame), 13 * unit, theme::text, Text::Align::right});

    const double end = right - 64 * unit;
    const double bold_size = 17 * unit * 1.15;  // Bold letters are wider.
    const std::string title = shortened(options.title, bold_size, end - margin * unit);
    frame.drawing.add(
        Text{{margin * unit, baseline}, title, 17 * unit, theme::text, Text::Align::left, true});

    const double start = (margin + 12) * unit + width_of(title, bold_size);
    const std::string subtitle = shortened(options.subtitle, 0.9 * small_text * unit, end - start);
    if (!subtitle.empty())
        frame.drawing.add(Text{{start, baseline}, subtitle, small_text * unit, theme::faint_text});
}

/// Gives the left end of what it drew.
double draw_scale_bar(Frame& frame, double baseline) {
    const double unit = frame.stage.unit;
    const double length = scale_length(frame.stage);
    const double right = frame.drawing.width - margin * unit;
    const double left = right - length * frame.stage.camera.scale();
    const double top = baseline - 6 * unit;
    frame.drawing.add(Path{{{left, top}, {left, baseline}, {right, baseline}, {right, top}},
                           {.stroke = Paint{theme::faint_text}, .width = 1.3 * unit}});

    const std::string text = fmt::format("{:g} {}", length, length == 1 ? "unit" : "units");
    frame.drawing.add(
        Text{{left - 8 * unit, baseline}, text, small_text * unit, theme::faint_text, Text::Align::right});
    return left - 8 * unit - width_of(text, small_text * unit);
}

std::string legend_text(const Group& group) {
    std::string text = printable(group.name, longest_name);
    if (group.arrivals > 1) text += " \xC3\x97" + grouped(group.arrivals);  // A multiplication sign.
    if (group.stride > 1) text += fmt::format(" (1 in {} drawn)", group.stride);
    return text;
}

void draw_swatch(Frame& frame, const Group& group, Point center) {
    const double unit = frame.stage.unit;
    const Paint paint{group.color};
    const Style hollow{Paint{group.color, 0.3}, paint, 1.3 * unit};
    if (group.role == Role::agent) {
        frame.drawing.add(dart(center, {1, 0}, 5 * unit, {paint}));
    } else if (group.role > Role::agent) {
        frame.drawing.add(Circle{center, (group.role == Role::ball ? 4.5 : 2.5) * unit, {paint}});
    } else if (group.is_round) {
        frame.drawing.add(Circle{center, 4.5 * unit, hollow});
    } else {
        const Point a = Point{4, 4} * unit;
        const Point b = Point{4, -4} * unit;
        frame.drawing.add(Path{{center + a, center + b, center - a, center - b}, hollow, true});
    }
}

/// The groups that are in the picture. What moves comes first, since the row may have no room for all.
std::vector<Group> legend_groups(const Footage& footage) {
    std::vector<bool> is_shown(footage.groups.size());
    for (const Actor& actor : footage.actors) {
        const bool has_trail = actor.poses.size() > 1;
        if (footage.is_animated() || has_trail || actor.gone_tick > footage.frames.back())
            is_shown[actor.group] = true;
    }
    std::vector<Group> groups;
    for (std::size_t index = 0; index < is_shown.size(); ++index) {
        if (is_shown[index]) groups.push_back(footage.groups[index]);
    }
    std::ranges::stable_partition(groups, [](const Group& group) { return group.role >= Role::agent; });
    return groups;
}

void draw_legend(Frame& frame, double baseline, double right) {
    const Footage& footage = frame.stage.footage;
    const std::vector<Group> groups = legend_groups(footage);

    const double unit = frame.stage.unit;
    const double size = small_text * unit;
    double x = margin * unit;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const std::string text = legend_text(groups[index]);
        const double end = x + 16 * unit + width_of(text, size);
        const double room_for_rest = index + 1 < groups.size() ? 3 * size : 0;
        if (end + room_for_rest > right) {
            frame.drawing.add(
                Text{{x, baseline}, fmt::format("+{}", groups.size() - index), size, theme::faint_text});
            break;
        }
        draw_swatch(frame, groups[index], {x + 5 * unit, baseline - 4.3 * unit});
        frame.drawing.add(Text{{x + 16 * unit, baseline}, text, size, theme::text});
        x = end + 14 * unit;
    }
    if (footage.overflowed) {
        const Point above = {margin * unit, baseline - 1.5 * size};
        frame.drawing.add(Text{above, "Too many spawned to draw all", size, theme::faint_text});
    }
}

}  // namespace

void draw_labels(Frame& frame) {
    const Footage& footage = frame.stage.footage;
    std::vector<Bounds> taken;
    for (const Actor& actor : footage.actors) {
        if (taken.size() == most_labels) return;
        const Pose* pose = actor.pose_at(frame.tick);
        if (pose != nullptr && deserves_label(footage, actor)) draw_label(frame, actor, *pose, taken);
    }
}

void draw_captions(Frame& frame) {
    draw_heading(frame);
    const double baseline = frame.drawing.height - 17 * frame.stage.unit;
    const double scale_bar_left = draw_scale_bar(frame, baseline);
    draw_legend(frame, baseline, scale_bar_left - 8 * frame.stage.unit);
}

}  // namespace veer::cli
