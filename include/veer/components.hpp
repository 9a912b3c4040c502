#pragma once

// Every component that a World takes. docs/components.md gives each field's unit and range.

#include "veer/components/ball.hpp"
#include "veer/components/body.hpp"
#include "veer/components/boids.hpp"
#include "veer/components/crowd.hpp"
#include "veer/components/flocking.hpp"
#include "veer/components/formation.hpp"
#include "veer/components/navigation.hpp"
#include "veer/components/shooter.hpp"
#include "veer/components/solids.hpp"
#include "veer/components/steering.hpp"
#include "veer/components/tactics.hpp"
