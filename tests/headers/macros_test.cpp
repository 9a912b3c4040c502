// The public headers must compile after the macros of libraries that games use, and leave them as they were.
// A header that needs one of these names sets the macro aside, as veer/result.hpp does.

#include <type_traits>

// Qt
#define emit
#define foreach for
#define forever for (;;)
#define signals public
#define slots

// Xlib
#define Always 2
#define Bool int
#define False 0
#define None 0L
#define Status int
#define Success 0
#define True 1

// Windows
#define far
#define interface struct
#define near
#define small char

#include "every_header.inc"

static_assert(std::is_same_v<Status, int>);
static_assert(std::is_same_v<decltype(veer::self_test()), veer::Result<void>>);
static_assert(std::is_same_v<int slots, int>);

// An empty macro would drop a field without an error.
#undef slots
static_assert(std::is_member_object_pointer_v<decltype(&veer::Formation::slots)>);
static_assert(std::is_member_object_pointer_v<decltype(&veer::FormationLayout<veer::Vec2>::slots)>);
static_assert(std::is_member_object_pointer_v<decltype(&veer_formation_layout::slots)>);
