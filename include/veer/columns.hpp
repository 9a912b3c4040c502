#pragma once

// A game's components in place: see World::each() and World::column().

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "veer/api.h"
#include "veer/entity.hpp"
#include "veer/fields.hpp"
#include "veer/function_ref.hpp"
#include "veer/result.hpp"

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

namespace veer {
namespace detail {

struct Simulation;

/// The Status that `function(arguments...)` returns, if any, or an error for what it throws. It is compiled
/// by the host, so no exception passes through the library.
template <class Function, class... Arguments>
Status guarded(const Function& function, Arguments&... arguments) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
#endif
        if constexpr (std::is_void_v<decltype(function(arguments...))>) {
            function(arguments...);
            return {};
        } else {
            return function(arguments...);
        }
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    } catch (const std::bad_alloc&) {
        return Error(ErrorCode::out_of_memory, "", "out of memory");
    } catch (const std::exception& thrown) {
        return Error(ErrorCode::callback_failed, "", thrown.what());
    } catch (...) {
        return Error(ErrorCode::callback_failed, "", "threw an exception");
    }
#endif
}

/// The bytes from one slot of a column to the next.
constexpr std::size_t column_stride(std::size_t size) {
    return (size + 3) / 4 * 4;
}

template <class T>
T& in_column(std::byte* column, std::uint32_t slot) noexcept {
    return *reinterpret_cast<T*>(column + slot * column_stride(sizeof(T)));
}

struct ColumnRequest {
    Type type;
    bool writes = false;
};

template <class T>
inline constexpr ColumnRequest request_for{type_of<std::remove_const_t<T>>, !std::is_const_v<T>};

/// Changes whenever an entity or a component is removed. A type of its own, so that a compiler knows that
/// writing a component leaves it alone.
enum class Removals : std::uint32_t {};

/// The most columns that one loop visits.
inline constexpr std::size_t most_joined = 8;

/// Consecutive slots that have all of the components asked for.
struct ColumnRun {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::array<std::byte*, most_joined> columns{};
    const std::uint32_t* generations = nullptr;
    const Removals* removals = nullptr;
};

/// Visits a run, or stops early after a removal and leaves in `end` how far it came.
using RunVisitor = FunctionRef<Status(ColumnRun& run)>;

template <class... Components, class Visit, std::size_t... Index>
void visit_run(const Visit& visit, ColumnRun& run, std::index_sequence<Index...> /*indices*/) {
    const ColumnRun fixed = run;
    const Removals removals = *fixed.removals;
    std::uint32_t slot = fixed.first;
    for (; slot < fixed.end && *fixed.removals == removals; ++slot) {
        visit(Entity{slot, fixed.generations[slot]}, in_column<Components>(fixed.columns[Index], slot)...);
    }
    run.end = slot;
}

/// The entity's value of the component with this number, or null.
VEER_API void* find_in_column(const Simulation& simulation, int component, Entity entity) noexcept;

}  // namespace detail

/// Every entity's value of one component, in place. It is valid until the system that asked for it
/// returns; outside a system, until the world next changes.
template <class Component>
class Column {
public:
    /// For World::column(), from which a game gets one.
    Column(const detail::Simulation& simulation, int component) noexcept
        : simulation_(&simulation), component_(component) {}

    /// Null if the entity is gone or lacks the component.
    Component* find(Entity entity) const noexcept {
        return static_cast<Component*>(detail::find_in_column(*simulation_, component_, entity));
    }

private:
    const detail::Simulation* simulation_;
    int component_;
};

}  // namespace veer

#pragma pop_macro("Status")
