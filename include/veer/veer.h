// The whole C interface, in C99. Its rules are at the top of veer/c/base.h, and docs/c.md is its manual.
#ifndef VEER_H
#define VEER_H

#include "veer/c/ball.h"
#include "veer/c/base.h"
#include "veer/c/batch.h"
#include "veer/c/boids.h"
#include "veer/c/combat.h"
#include "veer/c/crowd.h"
#include "veer/c/debug_draw.h"
#include "veer/c/formation.h"
#include "veer/c/game.h"
#include "veer/c/machine.h"
#include "veer/c/math.h"
#include "veer/c/navigation.h"
#include "veer/c/recording.h"
#include "veer/c/replication.h"
#include "veer/c/rollback.h"
#include "veer/c/routes.h"
#include "veer/c/scene.h"
#include "veer/c/shooter.h"
#include "veer/c/steering.h"
#include "veer/c/tactics.h"
#include "veer/c/value.h"
#include "veer/c/world.h"

#endif
