// Calls a function of the C interface by its description.

#include <string.h>

#include "functions.h"
#include "objects.h"

typedef struct Results {
    const Function* function;
    const void* frame;
} Results;

static void read_argument(Call* call, int index, const Member* member, void* frame) {
    lua_State* lua = call->lua;
    const Type* type = member->type;
    const bool is_self = strcmp(member->name, self_place.name) == 0;
    const Place* place = is_self ? &self_place : ARGUMENT(member->name);
    void* out = (char*)frame + member->offset;
    if (is_self) {
        type->read(call, index, place, type, out);
    } else if (lua_isnil(lua, index) && member->when_nil == NIL_IS_DEFAULT) {
        // A state or a value that is left out is the default one.
        *(void**)out = allocate(call, 1, type->size);
        if (type->fill != NULL) type->fill(*(void**)out);
    } else {
        read_member(call, index, place, member, frame);
    }
}

static int push_results(Call* call, void* data) {
    const Results* results = data;
    int count = 0;
    for (const Member* member = results->function->results; member->name != NULL; ++member, ++count) {
        push_member(call, member, results->frame);
    }
    return count;
}

/// Lent memory is valid until the same function is called again, which a finalizer could do at any
/// allocation. So that function is refused until the copy is complete.
static void push_lent_results(Call* call, Results* results) {
    const void* outer = call->module->function_on_loan;
    call->module->function_on_loan = results->function;
    protect(call, push_results, results, 1);
    call->module->function_on_loan = outer;
    check(call, VEER_OK);
}

void check_not_on_loan(Call* call, const Function* function) {
    if (call->module->function_on_loan == function) {
        fail(call, ARGUMENT(function->name), "cannot be called by a finalizer that has interrupted it");
    }
}

static veer_status read_and_run(Call* call, const Function* function, int first, void* frame) {
    check_not_on_loan(call, function);
    call->dimensions = function->dimensions;
    call->returns_ids = function->returns_ids;
    for (int index = 0; index < function->argument_count; ++index) {
        read_argument(call, first + index, &function->arguments[index], frame);
    }
    if (call->dimensions == 0) call->dimensions = 2;

    Call* outer = call->module->running;
    call->module->running = call;
    const veer_status status = function->run(call, frame);
    call->module->running = outer;
    return status;
}

void invoke_holding_failure(Call* call, const Function* function, int first) {
    const veer_status status = read_and_run(call, function, first, allocate(call, 1, function->frame_size));
    if (status != VEER_OK) check(call, status);
}

veer_status try_invoke(Call* call, const Function* function, int first) {
    void* frame = allocate(call, 1, function->frame_size);
    const veer_status status = read_and_run(call, function, first, frame);
    check(call, VEER_OK);
    if (status != VEER_OK) return status;

    Results results = {function, frame};
    if (function->lends) {
        push_lent_results(call, &results);
    } else {
        push_results(call, &results);
    }
    return VEER_OK;
}

/// The library's message about an index would count from 0.
static void check_index_arguments(Call* call, const Function* function, int first) {
    const char* error = veer_last_error();
    for (int index = 0; index < function->argument_count; ++index) {
        const Member* member = &function->arguments[index];
        const size_t length = strlen(member->name);
        const bool is_index = member->type == &int32_index_type || member->type == &size_index_type;
        if (is_index && strncmp(error, member->name, length) == 0 && error[length] == ':') {
            fail(call, ARGUMENT(member->name), "must be from 1 to the count, not %s",
                 lua_tostring(call->lua, first + index));
        }
    }
}

int invoke(Call* call, const Function* function, int first) {
    const int top = lua_gettop(call->lua);
    const veer_status status = try_invoke(call, function, first);
    if (status != VEER_OK) check_index_arguments(call, function, first);
    check(call, status);
    return lua_gettop(call->lua) - top;
}

int invoke_upvalue(lua_State* lua) {
    const Function* function = lua_touserdata(lua, lua_upvalueindex(2));
    Call call;
    begin_call(&call, lua, function->argument_count);
    return invoke(&call, function, 1);
}
