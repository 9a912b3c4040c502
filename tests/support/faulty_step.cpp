// Linked around World::step() in a copy of the program: the kind of fault that a sync test is for.

#include "veer/world.hpp"

veer::Status real_step(veer::World& world) __asm__("__real__ZN4veer5World4stepEv");
veer::Status faulty_step(veer::World& world) __asm__("__wrap__ZN4veer5World4stepEv");

/// Moves the entity "B" the first time that tick 7 runs. No snapshot holds the memory of that.
veer::Status faulty_step(veer::World& world) {
    static bool has_struck = false;
    const veer::Status stepped = real_step(world);
    if (!stepped || world.tick() != 7 || has_struck) return stepped;
    has_struck = true;
    return world.set_position(world.find("B").value_or(veer::Entity{}), {0, 0, 9});
}
