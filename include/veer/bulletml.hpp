#pragma once

// BulletML (Kenta Cho, version 0.21) as a scene. Part of the scene loader. See docs/bullets.md.

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer {

/// A scene, for to_json(), in which an `Emitter` plays the document at a `Player`. `rank` is from 0 to 1.
///
/// The host's own XML parser reads the file. `document` is its root element in the form of JsonML: a list of
/// the element's name, a record of its attributes, and then its text and elements. An error's place is the
/// attribute `line` of the element at fault, if the host has added that.
VEER_API Result<Value> bulletml_scene(const Value& document, double rank = 0.5) noexcept;

}  // namespace veer
