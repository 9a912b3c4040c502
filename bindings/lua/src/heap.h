// How much memory the library takes, which Lua's collector cannot see.
#ifndef VEER_LUA_HEAP_H
#define VEER_LUA_HEAP_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes that this thread has allocated, less those that it has freed, since it last asked.
ptrdiff_t take_heap_growth(void);

#ifdef __cplusplus
}
#endif

#endif
