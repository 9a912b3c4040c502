#include "features/shooter/shooting.hpp"

#include "math/check.hpp"
#include "math/headroom.hpp"

namespace veer {
namespace detail {
namespace {

constexpr double full_turn = 2 * pi<double>;

}  // namespace

double swing(PatternKind pattern, double cycles, double phase) noexcept {
    const double part = part_cycle(part_cycle(cycles) + phase / full_turn);
    if (pattern == PatternKind::sine) return sin(part * full_turn);
    if (pattern == PatternKind::zigzag) return 1 - 4 * abs(part_cycle(part + 0.25) - 0.5);
    return 0;
}

Vec3d along_path(double seconds, const Bearing& bearing, const PatternOptions<Vec3d>& options) noexcept {
    const double swung = swing(options.pattern, seconds * options.frequency, options.phase) -
                         swing(options.pattern, 0, options.phase);
    return bearing.ahead * options.speed * seconds + bearing.side * options.amplitude * swung;
}

double phase_behind(double seconds, const PatternOptions<Vec3d>& options) noexcept {
    return part_cycle(options.phase / full_turn - seconds * options.frequency) * full_turn;
}

Vec3d place_in(WaveFormation formation, int index, int count, double spacing,
               const Bearing& bearing) noexcept {
    double across = index - (count - 1) / 2.0;
    int rank = 0;
    if (formation == WaveFormation::stagger) rank = index % 2;
    if (formation == WaveFormation::wedge) {
        rank = index / 2 + index % 2;
        across = index % 2 == 1 ? rank : -rank;
    }
    if (formation == WaveFormation::serpent) {
        rank = index;
        across = 0;
    }
    if (formation == WaveFormation::cross) {
        // After the middle, the arms take turns: ahead, to either side, behind.
        const auto arm_of = [](int member) { return member / 4 + (member % 4 != 0 ? 1 : 0); };
        const int arm = arm_of(index);
        across = index % 4 == 2 ? arm : (index % 4 == 3 ? -arm : 0);
        rank = arm_of(count - 1) + (index % 4 == 1 ? -arm : (index % 4 == 0 ? arm : 0));
    }
    if (formation == WaveFormation::triangle) {
        // The last rank may not be full, and is centered as the others are.
        rank = static_cast<int>((sqrt(8.0 * index + 1) - 1) / 2);
        const double before = rank * (rank + 1.0) / 2;
        across = index - before - (min(rank + 1.0, count - before) - 1) / 2;
    }
    return (bearing.side * across - bearing.ahead * rank) * spacing;
}

double shot_angle(const Volley& volley, int index, std::int64_t volleys_before) noexcept {
    const double spun = part_cycle(static_cast<double>(volleys_before) * volley.spin / full_turn) * full_turn;
    if (volley.shape == VolleyShape::ring) return spun + full_turn * index / volley.count;
    if (volley.count == 1) return spun;
    return spun + volley.arc * (index - (volley.count - 1) / 2.0) / (volley.count - 1);
}

// Works from the closest approach, which loses no digits when the move is far longer than the radii.
std::optional<double> first_touch(const MovingBall<Vec3d>& first, const MovingBall<Vec3d>& second) noexcept {
    const double reach = first.radius + second.radius;
    const Vec3d offset = second.from - first.from;
    if (length(offset) <= reach) return 0;

    const Vec3d move = (first.to - first.from) - (second.to - second.from);
    const Vec3d heading = unit(move);
    const double to_closest = dot(offset, heading);
    if (to_closest <= 0) return std::nullopt;
    const double miss = length(offset - heading * to_closest);
    if (miss > reach) return std::nullopt;

    const double to_touch = to_closest - sqrt(reach - miss) * sqrt(reach + miss);
    const double share = max(to_touch, 0.0) / length(move);
    return share <= 1 ? std::optional(share) : std::nullopt;
}

}  // namespace detail

namespace {

using detail::check_direction;
using detail::check_finite;
using detail::check_non_negative;
using detail::representable;
using detail::vector_cast;
using detail::with_headroom;

template <class Choice>
Status check_choice(std::string_view place, Choice choice, Choice last) noexcept {
    if (choice >= Choice{} && choice <= last) return {};
    return Error(ErrorCode::invalid_argument, place, "is not one of its kinds");
}

Status check_index(int index, int count) noexcept {
    if (index >= 0 && index < count) return {};
    return detail::bad_value("index", "0 or more, and below the count", detail::NumberText(index));
}

template <Vector V>
Status check_sweep(std::string_view place, const MovingBall<V>& sweep) noexcept {
    for (const Status& checked : {check_finite("from", sweep.from), check_finite("to", sweep.to),
                                  check_non_negative("radius", sweep.radius)}) {
        if (checked) continue;
        const Error& error = checked.error();
        return Error(error.code(), {place, ".", error.place()}, {error.cause()});
    }
    return {};
}

/// In double and at a sixteenth of its size, so that no difference overflows.
template <Vector V>
MovingBall<Vec3d> shrunk(const MovingBall<V>& sweep) noexcept {
    constexpr double scale = 0.0625;
    return {vector_cast<Vec3d>(sweep.from) * scale, vector_cast<Vec3d>(sweep.to) * scale,
            sweep.radius * scale};
}

}  // namespace

template <Vector V>
Result<V> pattern_offset(double seconds, const PatternOptions<V>& options) noexcept {
    VEER_TRY(check_finite("seconds", seconds));
    VEER_TRY(check_choice("options.pattern", options.pattern, PatternKind::follow));
    VEER_TRY(check_direction("options.direction", options.direction));
    VEER_TRY(check_non_negative("options.speed", options.speed));
    VEER_TRY(check_non_negative("options.amplitude", options.amplitude));
    VEER_TRY(check_non_negative("options.frequency", options.frequency));
    VEER_TRY(check_finite("options.phase", options.phase));
    return with_headroom("seconds", ScalarOf<V>{0.25}, [&](double scale) {
        return vector_cast<V>(detail::along_path(seconds, detail::bearing_of(options.direction),
                                                 {options.pattern,
                                                  {},
                                                  options.speed * scale,
                                                  options.amplitude * scale,
                                                  options.frequency,
                                                  options.phase}));
    });
}

template <Vector V>
Result<V> wave_offset(int index, const WaveOptions<V>& options) noexcept {
    VEER_TRY(check_index(index, options.count));
    VEER_TRY(check_choice("options.formation", options.formation, WaveFormation::triangle));
    VEER_TRY(check_non_negative("options.spacing", options.spacing));
    VEER_TRY(check_direction("options.direction", options.direction));
    const Vec3d place = detail::place_in(options.formation, index, options.count, options.spacing,
                                         detail::bearing_of(options.direction));
    return representable("options.spacing", vector_cast<V>(place));
}

template <Vector V>
Result<V> shot_direction(V aim, const Volley& volley, int index, std::int64_t volleys_before) noexcept {
    VEER_TRY(check_direction("aim", aim));
    VEER_TRY(check_choice("volley.shape", volley.shape, VolleyShape::ring));
    VEER_TRY(check_non_negative("volley.arc", volley.arc));
    VEER_TRY(check_finite("volley.spin", volley.spin));
    VEER_TRY(check_index(index, volley.count));
    const double angle = detail::shot_angle(volley, index, volleys_before);
    return vector_cast<V>(detail::turned(detail::bearing_of(aim), angle));
}

template <Vector V>
Result<V> missile_position(V origin, V velocity, double seconds) noexcept {
    VEER_TRY(check_finite("origin", origin));
    VEER_TRY(check_finite("velocity", velocity));
    VEER_TRY(check_finite("seconds", seconds));
    return with_headroom("seconds", ScalarOf<V>{0.5}, [&](ScalarOf<V> scale) {
        return detail::after_flight(origin * scale, velocity * scale, seconds);
    });
}

template <Vector V>
Result<V> home_missile(V position, V velocity, V target, ScalarOf<V> max_angle) noexcept {
    VEER_TRY(check_finite("position", position));
    VEER_TRY(check_finite("velocity", velocity));
    VEER_TRY(check_finite("target", target));
    VEER_TRY(check_non_negative("max_angle", max_angle));
    return with_headroom("velocity", ScalarOf<V>{0.5}, [&](ScalarOf<V> scale) {
        return detail::homed(position, velocity * scale, target, max_angle);
    });
}

template <Vector V>
Result<std::optional<double>> swept_hit(const MovingBall<V>& first, const MovingBall<V>& second) noexcept {
    VEER_TRY(check_sweep("first", first));
    VEER_TRY(check_sweep("second", second));
    return detail::first_touch(shrunk(first), shrunk(second));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                   \
    template VEER_API Result<V> pattern_offset(double, const PatternOptions<V>&) noexcept;    \
    template VEER_API Result<V> wave_offset(int, const WaveOptions<V>&) noexcept;             \
    template VEER_API Result<V> shot_direction(V, const Volley&, int, std::int64_t) noexcept; \
    template VEER_API Result<V> missile_position(V, V, double) noexcept;                      \
    template VEER_API Result<V> home_missile(V, V, V, ScalarOf<V>) noexcept;                  \
    template VEER_API Result<std::optional<double>> swept_hit(const MovingBall<V>&,           \
                                                              const MovingBall<V>&) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace veer
