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

[[gnu::noinline]] const Arc* ArcTables::work_out(float angular_velocity, std::int64_t ticks) {
    const auto arc_of = [&](std::int64_t tick) {
        return arc_after(angular_velocity, static_cast<double>(tick) * dt_);
    };
    std::size_t place = home_of(angular_velocity);
    while (tables_[place].count != 0 && tables_[place].angular_velocity != angular_velocity) {
        place = (place + 1) % tables_.size();
    }
    // A table grows a tick at a time, so that no look-up costs more than its two arcs.
    Table& table = tables_[place];
    if (ticks > table.count || ticks + 2 > longest_arc_table ||
        (table.count == 0 && used_ == most_arc_tables)) {
        spare_ = {arc_of(ticks), arc_of(ticks + 1)};
        return spare_.data();
    }
    if (table.count == 0) ++used_;
    table.angular_velocity = angular_velocity;
    table.arcs.resize(static_cast<std::size_t>(table.count));
    for (; table.count < ticks + 2; ++table.count) {
        table.arcs.push_back(arc_of(table.count));
    }
    return table.arcs.data() + ticks;
}

}  // namespace veer::detail
