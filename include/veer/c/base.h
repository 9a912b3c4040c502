// What all of the C interface shares. Its rules, which docs/c.md explains with examples:
//
// - A call returns a status. One that fails changes nothing, and veer_last_error() says why.
// - `out_x` is written and `inout_x` is read and written. No pointer may be null unless it is marked
//   VEER_OPTIONAL. Text is UTF-8 and ends in a zero byte.
// - An array `x` is followed by its length `x_count`, and may be null if that is 0.
// - `has_x` says whether `x` is there.
// - A struct whose first field is `size` can grow in later releases. Fill it with its `_defaults` function.
// - `reserved` is room for the fields of later releases, in a struct that is lent in arrays. It is zero.
// - A pointer that a call gives out is lent: it is valid until this thread calls the same function again.
// - An object is a number that is never 0 and is never used again once the object is destroyed.
#ifndef VEER_C_BASE_H
#define VEER_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#include "veer/api.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Marks a pointer that may be null, or an object that may be 0.
#define VEER_OPTIONAL

/// 0 is false and all else true. Results are 0 or 1.
typedef int32_t veer_bool;

/// How a call ended.
typedef int32_t veer_status;
enum {
    VEER_OK = 0,
    VEER_INVALID_ARGUMENT = 1,  ///< An input is null, not finite, outside its range or of the wrong form.
    VEER_OUT_OF_RANGE = 2,      ///< The inputs are valid, but the true result cannot be represented.
    VEER_NOT_FOUND = 3,         ///< An object or entity is gone, or a name is unknown.
    VEER_ALREADY_EXISTS = 4,    ///< An id is taken.
    VEER_LIMIT_EXCEEDED = 5,    ///< A stated limit was passed, or a buffer is too small.
    VEER_OUT_OF_MEMORY = 6,
    VEER_CORRUPT_DATA = 7,     ///< Stored or received bytes are truncated or altered.
    VEER_UNSUPPORTED = 8,      ///< It needs a newer release, another processor or a part that was not built.
    VEER_CALLBACK_FAILED = 9,  ///< A game's system, behavior or command failed.
    VEER_BUSY = 100            ///< The object is in use, by the call that called back or by another thread.
};

/// Why the latest call that failed on this thread did so, as "place: cause". Empty if none has.
VEER_API const char* veer_last_error(void);

/// The release of the library, as "major.minor.patch".
VEER_API const char* veer_version(void);

/// Rises whenever a release changes the bits of any result.
VEER_API uint32_t veer_simulation_version(void);

/// Checks that the library gives the known bits here. Call it before joining a lockstep or rollback game.
VEER_API veer_status veer_self_test(void);

/// A point or direction. Where a call's `dimensions` is 2, z is not read, and is 0 in results.
typedef struct veer_vec {
    double x;
    double y;
    double z;
} veer_vec;

/// A point or direction of a call that knows only the plane.
typedef struct veer_vec2 {
    double x;
    double y;
} veer_vec2;

/// The axes that are steered. In a plane the third coordinate is carried unchanged.
typedef int32_t veer_space;
enum { VEER_SPACE_XZ = 0, VEER_SPACE_XY = 1, VEER_SPACE_XYZ = 2 };

/// An entity or prefab of one world; 0 is none. It goes stale when the entity is destroyed.
/// Its low 32 bits are its slot, which indexes veer_world_column().
typedef uint64_t veer_entity;

/// Asks for a circle or sphere to be swept from `origin` along the unit vector `direction`.
typedef struct veer_cast {
    veer_vec origin;
    veer_vec direction;
    double max_distance;
    double radius;  ///< 0 for a ray.
} veer_cast;

/// The nearest thing that a cast touches.
typedef struct veer_hit {
    double distance;  ///< How far the center travelled, from 0 to `max_distance`.
    veer_vec normal;  ///< Out of the obstacle. Any length but zero.
} veer_hit;

/// The host's cast: fills `out_hit` and returns 1, or returns 0 if the way is clear. It should ignore the
/// body of `caster`, which is 0 outside a world. A hit at a distance of NaN makes a function fail. Like every
/// callback, it must return: no exception, no longjmp.
typedef veer_bool (*veer_cast_callback)(void* context, const veer_cast* cast, veer_entity caster,
                                        veer_hit* out_hit);

#ifdef __cplusplus
}
#endif

#endif
