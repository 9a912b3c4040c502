#include "picture/frame.hpp"

#include <algorithm>
#include <cmath>

#include "picture/theme.hpp"

namespace veer::cli {
namespace {

/// Grows more slowly than the picture, so that the text of a small one can still be read.
double unit_for(const PictureOptions& options) {
    const double size = std::min(options.width / 960.0, options.height / 540.0);
    return size < 1 ? std::sqrt(size) : std::pow(size, 0.8);
}

/// The part of the picture that the captions leave free.
Bounds window_for(const PictureOptions& options, double unit) {
    return {{24 * unit, 52 * unit}, {options.width - 24 * unit, options.height - 50 * unit}};
}

struct Appearance {
    const Actor* actor;
    const Pose* pose;
    double order;  ///< Greater is drawn later.
};

bool is_floor(const Actor& actor) {
    if (actor.role != Role::scenery || !actor.mesh || actor.mesh->primitive != Primitive::box) return false;
    return 4 * actor.mesh->height < std::min(actor.mesh->width, actor.mesh->depth);
}

/// A floor must hide nothing. So in a plane large things lie under small ones, and in space floors come
/// first, although their centers may be nearer than what stands on them.
double order_of(const Camera& camera, const Actor& actor, const Pose& pose) {
    constexpr double behind_all = -1e12;
    if (!camera.is_oblique()) return -actor.radius;
    return is_floor(actor) ? behind_all + pose.position.y : camera.nearness(widen(pose.position));
}

/// Whether trails and everything that moves are drawn over the actor.
bool is_backdrop(const Camera& camera, const Actor& actor) {
    if (actor.role >= Role::agent) return false;
    return !camera.is_oblique() || (actor.mesh && actor.mesh->primitive == Primitive::box);
}

void draw_actors(Frame& frame, bool backdrop) {
    const Camera& camera = frame.stage.camera;
    std::vector<Appearance> appearances;
    for (const Actor& actor : frame.stage.footage.actors) {
        const Pose* pose = actor.pose_at(frame.tick);
        if (pose == nullptr || is_backdrop(camera, actor) != backdrop) continue;
        appearances.push_back({&actor, pose, order_of(camera, actor, *pose)});
    }
    std::sort(appearances.begin(), appearances.end(), [](const Appearance& a, const Appearance& b) {
        return a.order != b.order ? a.order < b.order : a.actor < b.actor;
    });
    for (const Appearance& appearance : appearances) {
        draw_figure(frame, *appearance.actor, *appearance.pose);
    }
}

}  // namespace

Stage::Stage(Footage filmed, PictureOptions chosen)
    : footage(std::move(filmed)),
      options(std::move(chosen)),
      unit(unit_for(options)),
      camera(footage, window_for(options, unit)) {}

bool Frame::shows(Point center, double radius) const {
    return center.x + radius >= 0 && center.x - radius <= drawing.width && center.y + radius >= 0 &&
           center.y - radius <= drawing.height;
}

double scale_length(const Stage& stage) {
    const double longest = 110 * stage.unit / stage.camera.scale();
    const double power = std::pow(10, std::floor(std::log10(longest)));
    if (5 * power <= longest) return 5 * power;
    return 2 * power <= longest ? 2 * power : power;
}

Drawing draw_frame(const Stage& stage, std::size_t index) {
    Frame frame{
        stage, stage.footage.frames[index], {stage.options.width, stage.options.height, theme::background}};
    draw_grid(frame);
    draw_routes(frame);
    draw_walls(frame);
    draw_actors(frame, true);
    for (const Actor& actor : stage.footage.actors) {
        draw_trail(frame, actor);
    }
    draw_actors(frame, false);
    draw_marks(frame);
    draw_labels(frame);
    draw_captions(frame);
    return std::move(frame.drawing);
}

}  // namespace veer::cli
