#include "features/shooter/curve.hpp"

#include "math/trig.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t most_arc_tables = 64;
constexpr std::int32_t longest_arc_table = 4096;

}  // namespace

Arc arc_after(double angular_velocity, double seconds) noexcept {
    const double angle = angular_velocity * seconds;
    const double square = angle * angle;
    const SinCos<double> turn = angle == 0 ? SinCos<double>{0, 1} : sin_cos(angle);
    // For a small angle the quotients would lose their digits, and their series are exact enough.
    Vec2d even{1 - square / 6, angle * (0.5 - square / 24)};
    Vec2d ramp{0.5 - square / 8, angle * (1.0 / 3 - square / 30)};
    if (abs(angle) >= 0.01) {
        even = {turn.sin / angle, (1 - turn.cos) / angle};
        ramp = {(angle * turn.sin + turn.cos - 1) / square, (turn.sin - angle * turn.cos) / square};
    }
    return {vector_cast<Vec2>(Vec2d{turn.cos, turn.sin}), vector_cast<Vec2>(even * seconds),
            vector_cast<Vec2>(ramp * (seconds * seconds)), static_cast<float>(seconds)};
}

CurvePoint point_on_curve(Vec3 origin, Vec3 velocity, Curve curve, Space space, const Arc& arc) noexcept {
    return space == Space::xy ? CurvedLeg<Space::xy>(origin, velocity, curve).at(arc)
                              : CurvedLeg<Space::xyz>(origin, velocity, curve).at(arc);
}

void ArcTables::begin_step(double dt) noexcept {
    if (dt == dt_ && used_ < most_arc_tables) return;
    for (Table& table : tables_) {
        table.count = 0;
    }
    dt_ = dt;
    used_ = 0;
}

[[gnu::noinline]] ArcPair ArcTables::work_out(float angular_velocity, std::int64_t ticks) {
    const Arc start = arc_after(angular_velocity, static_cast<double>(ticks) * dt_);
    const Arc end = arc_after(angular_velocity, static_cast<double>(ticks + 1) * dt_);
    const auto both = [&](Vec2 Arc::* part) {
        return Vec2Pair{(start.*part).x, (start.*part).y, (end.*part).x, (end.*part).y};
    };
    const ArcPair pair{both(&Arc::turn),
                       both(&Arc::even),
                       both(&Arc::ramp),
                       {start.seconds, start.seconds, end.seconds, end.seconds}};

    // A table grows a tick at a time, so that no look-up costs more than its two arcs.
    Table& table = tables_[place_of(angular_velocity)];
    if (ticks != table.count || ticks == longest_arc_table || (ticks == 0 && used_ == most_arc_tables))
        return pair;
    if (ticks == 0) ++used_;
    table.angular_velocity = angular_velocity;
    table.pairs.resize(static_cast<std::size_t>(ticks));
    table.pairs.push_back(pair);
    ++table.count;
    return pair;
}

}  // namespace veer::detail
