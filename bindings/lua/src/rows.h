#ifndef VEER_LUA_ROWS_H
#define VEER_LUA_ROWS_H

#include "objects.h"

extern const Type row_type;

/// Pushes what the rows of one component of the call's world share.
void push_layout(Call* call, const char* component);

/// Pushes the entity's row. `layout` is a stack index.
void push_row(Call* call, int layout, veer_entity entity);

#endif
