#pragma once

// Turns footage into drawings. Each layer has a file of its own.

#include "picture/camera.hpp"

namespace veer::cli {

struct PictureOptions {
    int width = 0;
    int height = 0;
    std::string title;
    std::string subtitle;
};

/// What all the frames of a picture share.
struct Stage {
    Stage(Footage filmed, PictureOptions chosen);

    const Footage footage;
    const PictureOptions options;
    const double unit;  ///< Pixels in which text, lines and margins are measured; 1 in a middling picture.
    const Camera camera;
};

/// One moment, while it is being drawn.
struct Frame {
    const Stage& stage;
    std::uint64_t tick;
    Drawing drawing;

    /// Whether any of a circle lies in the picture.
    bool shows(Point center, double radius) const;
};

/// `index` counts the footage's frames.
Drawing draw_frame(const Stage& stage, std::size_t index);

/// The length of the scale bar and of a grid cell, in world units: 1, 2 or 5 times a power of ten.
double scale_length(const Stage& stage);

/// How far from its center an actor's figure reaches, in pixels.
double figure_radius(const Stage& stage, const Actor& actor);

// backdrop.cpp
void draw_grid(Frame& frame);
void draw_region(Frame& frame, const DebugShape& region);
void draw_walls(Frame& frame);

// routes.cpp
void draw_routes(Frame& frame);

// figures.cpp
void draw_figure(Frame& frame, const Actor& actor, const Pose& pose);

/// An arrowhead. `heading` is at most 1 long, and shorter when it points into the picture.
Path dart(Point center, Point heading, double radius, const Style& style);

// history.cpp
void draw_trail(Frame& frame, const Actor& actor);
void draw_marks(Frame& frame);

// captions.cpp
void draw_labels(Frame& frame);
void draw_captions(Frame& frame);

}  // namespace veer::cli
