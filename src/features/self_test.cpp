#include "veer/self_test.hpp"

#include <array>
#include <bit>
#include <limits>

#include "math/hash.hpp"
#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "veer/components/flocking.hpp"
#include "veer/components/steering.hpp"
#include "veer/crowd.hpp"
#include "veer/float_guard.hpp"
#include "veer/trig.hpp"
#include "veer/vector_math.hpp"
#include "veer/world.hpp"

namespace veer {
namespace {

/// Gives seeded inputs, and folds the results into one number.
class Trial {
public:
    /// From -4 to 4.
    template <class T>
    T number() {
        return 8 * detail::random_unit<T>(0, 0, 0, ++drawn_) - 4;
    }

    Vec2 point() { return {number<float>(), number<float>()}; }

    void add(float value) { hash_ = detail::hash_combine(hash_, std::bit_cast<std::uint32_t>(value)); }
    void add(double value) { hash_ = detail::hash_combine(hash_, std::bit_cast<std::uint64_t>(value)); }

    template <Vector V>
    void add(V vector) {
        add(vector.x);
        add(vector.y);
        if constexpr (V::dimensions == 3) add(vector.z);
    }

    template <Vector V>
    void add(const BasicSteering<V>& steering) {
        add(steering.acceleration);
    }

    template <class T>
    Status add(const Result<T>& result) {
        if (!result) return result.error();
        add(*result);
        return {};
    }

    std::uint32_t outcome() const { return static_cast<std::uint32_t>(hash_); }

private:
    std::uint64_t drawn_ = 0;
    std::uint64_t hash_ = 0;
};

constexpr std::size_t trial_size = 37;

template <class T>
Status try_functions_in(Trial& trial) {
    using V = BasicVec3<T>;
    const auto vector = [&trial] { return V{trial.number<T>(), trial.number<T>(), trial.number<T>()}; };
    for (std::size_t i = 0; i < trial_size; ++i) {
        const BasicAgent<V> hunter{vector(), vector()};
        const BasicAgent<V> prey{vector(), vector()};
        const V v = vector();
        VEER_TRY(trial.add(trig::sin(v.x)));
        VEER_TRY(trial.add(trig::atan2(v.y, v.z)));
        VEER_TRY(trial.add(normalize(v)));
        VEER_TRY(trial.add(scale(v, std::numeric_limits<T>::min())));
        VEER_TRY(trial.add(pursuit(hunter, prey)));
        VEER_TRY(trial.add(arrive(hunter, v)));
    }
    return {};
}

Status try_functions(Trial& trial, Simd /*simd*/) {
    VEER_TRY(try_functions_in<float>(trial));
    return try_functions_in<double>(trial);
}

#ifdef VEER_NO_CROWD
constexpr std::nullptr_t try_crowd = nullptr;
#else
Status try_crowd(Trial& trial, Simd simd) {
    std::array<Vec2, trial_size> positions;
    std::array<Vec2, trial_size> wishes;
    std::array<Vec2, trial_size> velocities;
    std::array<CrowdMemory, trial_size> memories;
    for (std::size_t i = 0; i < trial_size; ++i) {
        positions[i] = trial.point() * 2;
        wishes[i] = trial.point();
    }
    const std::array<CrowdKind, 1> kinds;
    const CrowdInput input{.positions = vectors(positions),
                           .velocities = vectors(wishes),
                           .preferred_velocities = vectors(wishes),
                           .kinds = kinds};
    VEER_TRY(Crowd().avoid(input, {vectors(velocities), strided(memories)}, {.simd = simd}));
    for (const Vec2 velocity : velocities) {
        trial.add(velocity);
    }
    return {};
}
#endif

#ifdef VEER_NO_FLOCK
constexpr std::nullptr_t try_world = nullptr;
#else
Status try_world(Trial& trial, Simd simd) {
    World world;
    VEER_TRY(world.set_simd(simd));
    for (std::size_t i = 0; i < trial_size; ++i) {
        const Result<Entity> bird = world.create();
        VEER_TRY(bird);
        VEER_TRY(world.emplace<Wander>(*bird));
        VEER_TRY(world.emplace<Separation>(*bird));
        VEER_TRY(world.emplace<Alignment>(*bird));
        VEER_TRY(world.emplace<Cohesion>(*bird));
        const Vec2 place = trial.point();
        VEER_TRY(world.set_position(*bird, {place.x, 0, place.y}));
    }
    for (int tick = 0; tick < 8; ++tick) {
        VEER_TRY(world.step());
    }
    for (const Vec3 position : world.positions()) {
        trial.add(position);
    }
    return {};
}
#endif

struct Part {
    std::string_view name;
    Status (*run)(Trial& trial, Simd simd);  ///< Null if its feature is left out.
};

constexpr std::array<Part, 3> parts = {
    {{"functions", try_functions}, {"crowd", try_crowd}, {"world", try_world}}};

// One for each part. "./dev matrix --pin" rewrites them from the error's text.
constexpr std::array<std::uint32_t, 3> known_outcomes = {4077520356, 3985312369, 2542686254};

Status check_outcomes(Simd simd) {
    std::array<std::uint32_t, parts.size()> outcomes = known_outcomes;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].run == nullptr) continue;
        Trial trial;
        VEER_TRY(detail::allocating("self_test", [&] { return parts[i].run(trial, simd); }));
        outcomes[i] = trial.outcome();
    }
    using detail::NumberText;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (outcomes[i] == known_outcomes[i]) continue;
        return Error(ErrorCode::unsupported, {"self_test.", parts[i].name},
                     {"gives other bits than it should on ", simd_name(simd), " {", NumberText(outcomes[0]),
                      ", ", NumberText(outcomes[1]), ", ", NumberText(outcomes[2]),
                      "}; build Veer with its own compiler flags (docs/determinism.md)"});
    }
    return {};
}

}  // namespace

Status self_test() noexcept {
    const FloatGuard guard;
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (simd_available(simd)) VEER_TRY(check_outcomes(simd));
    }
    return {};
}

}  // namespace veer
