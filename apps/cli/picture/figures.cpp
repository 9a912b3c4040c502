// The entities themselves.

#include <algorithm>
#include <array>
#include <cmath>

#include "picture/frame.hpp"
#include "picture/theme.hpp"

namespace veer::cli {
namespace {

constexpr Color white = {255, 255, 255};
constexpr Vec3d toward_light = {-0.35, 0.85, -0.4};

/// The look of one actor at one moment.
struct Likeness {
    const Actor& actor;
    const Pose& pose;
    Point center;
    double radius;
    Color color;
};

Style filled(Color color) {
    return {.fill = Paint{color}};
}

void draw_outline(Frame& frame, const Solid& solid, const Style& style) {
    const Camera& camera = frame.stage.camera;
    const std::vector<Point> points = camera.project(solid.points);
    const double rounding = solid.rounding * camera.scale();
    if (rounding > 0 && norm(points.back() - points.front()) < 0.5) {
        frame.drawing.add(Circle{points.front(), rounding, style});
        return;
    }
    std::vector<Point> outline = points;
    for (const Vec3d& offset : rounding > 0 ? ring({}, rounding) : std::vector<Vec3d>()) {
        outline.push_back(points.front() + Point{offset.x, offset.z});
        outline.push_back(points.back() + Point{offset.x, offset.z});
    }
    frame.drawing.add(Path{convex_hull(outline), style, true});
}

/// Shades a flat face of a solid, if it is turned to the viewer. `normal` is before the actor's rotation.
void draw_face(Frame& frame, const Likeness& figure, const std::vector<Vec3d>& points, Vec3d normal) {
    normal = turned(normal, figure.actor.rotation);
    if (frame.stage.camera.nearness(normal) <= 0) return;
    const double light = 0.6 + 0.4 * std::clamp(inner(normal, toward_light), -1.0, 1.0);
    const Style style = filled(theme::mix(theme::background, figure.color, light));
    frame.drawing.add(Path{convex_hull(frame.stage.camera.project(points)), style, true});
}

void draw_box_faces(Frame& frame, const Likeness& figure, const std::vector<Vec3d>& corner) {
    constexpr std::array<Vec3d, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        std::array<std::vector<Vec3d>, 2> sides;
        for (std::size_t index = 0; index < corner.size(); ++index) {
            sides[(index >> axis) & 1U].push_back(corner[index]);
        }
        draw_face(frame, figure, sides[0], -axes[axis]);
        draw_face(frame, figure, sides[1], axes[axis]);
    }
}

/// Ever smaller and lighter copies, shifted toward the light, make a rounded solid look round.
void draw_highlight(Frame& frame, const Likeness& figure, const Solid& solid) {
    const int layers = std::clamp(static_cast<int>(figure.radius / frame.stage.unit / 2), 2, 8);
    for (int layer = 1; layer <= layers; ++layer) {
        const double share = layer / (layers + 1.0);
        Solid lit{solid.points, solid.rounding * (1 - share * share * 0.5 - share * 0.4)};
        for (Vec3d& point : lit.points) {
            point = point + toward_light * (0.6 * (solid.rounding - lit.rounding));
        }
        draw_outline(frame, lit, filled(theme::mix(theme::background, figure.color, 0.5 + 0.5 * share)));
    }
}

void draw_shaded(Frame& frame, const Likeness& figure, const Solid& solid) {
    draw_outline(frame, solid, filled(theme::mix(theme::background, figure.color, 0.5)));
    if (solid.rounding > 0) {
        draw_highlight(frame, figure, solid);
    } else if (figure.actor.mesh->primitive == Primitive::box) {
        draw_box_faces(frame, figure, solid.points);
    } else {
        const auto middle = solid.points.begin() + std::ssize(solid.points) / 2;
        draw_face(frame, figure, {solid.points.begin(), middle}, {0, -1, 0});
        draw_face(frame, figure, {middle, solid.points.end()}, {0, 1, 0});
    }
}

void draw_mesh(Frame& frame, const Likeness& figure) {
    const Solid solid = solid_of(*figure.actor.mesh, figure.pose.position, figure.actor.rotation);
    const double width = 1.3 * frame.stage.unit;
    if (frame.stage.camera.is_oblique()) {
        draw_shaded(frame, figure, solid);
    } else if (figure.actor.role < Role::agent) {
        draw_outline(frame, solid, {Paint{figure.color, 0.3}, Paint{figure.color}, width});
    } else {
        draw_outline(frame, solid, {Paint{figure.color}, Paint{theme::mix(figure.color, white, 0.5)}, width});
    }
}

void draw_cross(Frame& frame, const Likeness& figure) {
    const Style style{.stroke = Paint{figure.color}, .width = 1.5 * frame.stage.unit};
    for (const Point arm : {Point{figure.radius, 0}, Point{0, figure.radius}}) {
        frame.drawing.add(Path{{figure.center - arm, figure.center + arm}, style});
    }
}

/// A body large enough to hold a heading is drawn with one. Anything smaller is only its heading, and so is
/// a sphere in space, which would look like a rock.
void draw_agent(Frame& frame, const Likeness& figure) {
    const Stage& stage = frame.stage;
    const Point heading = stage.camera.flatten(widen(figure.pose.forward));
    const bool is_large = figure.actor.radius * stage.camera.scale() >= 5 * stage.unit;
    const std::optional<MeshPrimitive>& mesh = figure.actor.mesh;
    if (!mesh || !is_large || (stage.camera.is_oblique() && mesh->primitive == Primitive::sphere)) {
        // So thin a shape looks darker than its color.
        const Color color = theme::mix(figure.color, white, figure.radius < 5 * stage.unit ? 0.25 : 0.08);
        frame.drawing.add(dart(figure.center, heading, figure.radius, filled(color)));
        return;
    }
    draw_mesh(frame, figure);
    frame.drawing.add(dart(figure.center, heading, 0.5 * figure.radius, {Paint{theme::background, 0.75}}));
}

}  // namespace

double figure_radius(const Stage& stage, const Actor& actor) {
    const Group& group = stage.footage.groups[actor.group];
    std::size_t drawn = std::max<std::size_t>(group.founders / group.stride, 1);
    // No agent may look larger than a wider one.
    for (const Group& other : stage.footage.groups) {
        if (other.role == Role::agent && other.width > group.width)
            drawn = std::max(drawn, other.founders / other.stride);
    }
    // The more agents, and the smaller the picture, the less room there is to enlarge them.
    const double room = std::min(stage.unit, 1.0) / std::pow(static_cast<double>(drawn), 0.21);
    const double for_agent = std::clamp(13 * room, 1.6, 9.0);
    const double least = actor.role == Role::agent ? for_agent : (actor.role == Role::missile ? 2.2 : 3.5);
    return std::max(actor.radius * stage.camera.scale(), least * stage.unit);
}

Path dart(Point center, Point heading, double radius, const Style& style) {
    const double length = norm(heading);
    const Point ahead = length > 1e-6 ? heading * (radius / length) : Point{radius, 0};
    const Point aside = Point{-ahead.y, ahead.x} * 0.7;
    const Point along = ahead * std::max(length, 0.55);
    return {{center + along * 1.3, center - along * 0.9 + aside, center - along * 0.45,
             center - along * 0.9 - aside},
            style,
            true};
}

void draw_figure(Frame& frame, const Actor& actor, const Pose& pose) {
    const Camera& camera = frame.stage.camera;
    const double remoteness = camera.remoteness(widen(pose.position));
    const bool recedes =
        camera.is_oblique() && actor.role == Role::scenery;  // So that what moves stands out.
    const double haze = recedes ? 0.18 + 0.2 * remoteness : 0.45 * remoteness;
    const Likeness figure{actor, pose, camera.project(pose.position), figure_radius(frame.stage, actor),
                          theme::mix(actor.color, theme::background, haze)};
    if (actor.role < Role::agent) {
        actor.mesh ? draw_mesh(frame, figure) : draw_cross(frame, figure);
    } else if (actor.role == Role::agent) {
        draw_agent(frame, figure);
    } else if (frame.shows(figure.center, figure.radius)) {
        frame.drawing.add(Circle{figure.center, figure.radius, filled(figure.color)});
    }
}

}  // namespace veer::cli
