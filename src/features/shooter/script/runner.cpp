// The memory is: the clock, the motion and the velocity; which ramps are active, and those; then for each
// action under way a Thread and its stack.

#include "features/shooter/script/runner.hpp"

#include <algorithm>
#include <cstring>

#include "math/scalar.hpp"
#include "math/set_bits.hpp"

namespace veer::detail {
namespace {

constexpr double ScriptedMotion::* ramped[] = {&ScriptedMotion::direction, &ScriptedMotion::speed,
                                               &ScriptedMotion::drift_x, &ScriptedMotion::drift_y};

constexpr double last_script_tick = 0x1p52;

/// One action under way. On its stack a loop has its count and its index. A call has the step and the frame
/// to return to, and then its parameters.
struct Thread {
    static constexpr double has_direction = 1;
    static constexpr double has_speed = 2;

    double step = 0;
    double frame = 0;  ///< Where its parameters begin on the stack.
    double wake = 0;   ///< In ticks. The fraction keeps a rate exact.
    double last_direction = 0;
    double last_speed = 0;
    double has_fired = 0;
    double stack_size = 0;
};

struct MemoryHead {
    double now = 0;
    ScriptedMotion motion;
    double velocity_x = 0;
    double velocity_y = 0;
    double active_ramps = 0;
};

template <class Doubles>
constexpr std::size_t doubles_in = sizeof(Doubles) / sizeof(double);

/// Zeros if `rest` is too short.
template <class Doubles>
Doubles take_doubles(std::span<const double>& rest) {
    Doubles taken;
    if (rest.size() < doubles_in<Doubles>) {
        rest = {};
        return taken;
    }
    std::memcpy(static_cast<void*>(&taken), rest.data(), sizeof(taken));
    rest = rest.subspan(doubles_in<Doubles>);
    return taken;
}

template <class Doubles>
void put_doubles(std::vector<double>& to, const Doubles& given) {
    const auto doubles = std::bit_cast<std::array<double, doubles_in<Doubles>>>(given);
    to.insert(to.end(), doubles.begin(), doubles.end());
}

std::size_t index_from(double number, std::size_t most) {
    return static_cast<std::size_t>(static_cast<std::int32_t>(clamp(number, 0, static_cast<double>(most))));
}

/// From 0 to 360. Which of those two it is decides the way of a half turn, as in libbulletml.
double on_dial(double degrees) {
    if (degrees > 360) return degrees + 360 * (floor(-degrees / 360) + 1);
    return degrees >= 0 ? degrees : degrees - 360 * floor(degrees / 360);
}

}  // namespace

/// One tick of one script.
class ScriptRunner::Turn {
public:
    Turn(ScriptRunner& runner, const Script& script, const ScriptSenses& senses, std::int64_t allowance)
        : runner_(runner),
          script_(script),
          senses_(senses),
          stack_(runner.stack_),
          allowance_(allowance),
          is_in_ticks_(script.time_unit == TimeUnit::tick) {}

    /// Runs until the thread waits. False if it has ended.
    bool run(Thread& thread) {
        thread_ = &thread;
        std::size_t at = index_from(thread.step, script_.steps.size() - 1);
        frame_ = index_from(thread.frame, stack_.size());
        while (is_due(thread.wake)) {
            if (++outcome.work > allowance_) outcome.fault = ScriptOutcome::Fault::too_long;
            if (stack_.size() > deepest_script_stack) outcome.fault = ScriptOutcome::Fault::too_deep;
            if (outcome.fault != ScriptOutcome::Fault::none || !take(at)) return false;
        }
        thread.step = static_cast<double>(at);
        thread.frame = static_cast<double>(frame_);
        thread.stack_size = static_cast<double>(stack_.size());
        return true;
    }

    /// On the nearest tick.
    bool is_due(double wake) const { return wake < runner_.now_ + 0.5; }

    ScriptOutcome outcome;

private:
    using Kind = Step::Kind;
    using Basis = Amount::Basis;

    /// Carries out the step, and moves `at` to the next. False at the thread's end.
    bool take(std::size_t& at) {
        const Step& step = script_.steps[at++];
        switch (step.kind) {
            case Kind::fire:
                fire(step);
                break;
            case Kind::wait:
                thread_->wake =
                    min(max(thread_->wake, runner_.now_ - 1) + ticks_of(step.time), last_script_tick);
                break;
            case Kind::change_direction:
            case Kind::change_speed:
            case Kind::accelerate:
                change(step);
                break;
            case Kind::vanish:
                outcome.has_vanished = true;
                break;
            case Kind::call:
                at = call(step, at);
                break;
            case Kind::begin_loop:
                at = begin_loop(step, at);
                break;
            case Kind::end_loop:
                at = end_loop(step, at);
                break;
            case Kind::end_routine:
                if (frame_ < 2 || frame_ > stack_.size()) return false;
                at = index_from(stack_[frame_ - 2], script_.steps.size() - 1);
                stack_.resize(frame_);
                frame_ = index_from(stack_.back(), frame_ - 2);
                stack_.resize(stack_.size() - 2);
                break;
        }
        return true;
    }

    std::span<const double> own_parameters() const {
        return std::span(stack_).subspan(min(frame_, stack_.size()));
    }

    double value_of(Stretch terms, std::span<const double> parameters) {
        outcome.work += terms.count;
        const Term* first = script_.terms.data() + terms.first;
        if (terms.count == 1 && first->kind == Term::Kind::number) return first->number;
        return evaluate({first, terms.count},
                        {parameters, script_.rank, stack_.empty() ? 0 : stack_.back(), senses_.random});
    }

    double value_of(Stretch terms) { return value_of(terms, own_parameters()); }

    double ticks_of(Stretch time) {
        const double value = max(value_of(time), 0);
        return is_in_ticks_ ? floor(value) : value * senses_.tick_rate;
    }

    double aim() {
        if (!aim_) aim_ = senses_.aim();
        return *aim_;
    }

    /// Appends the parameters of the step's routine to `values`, which is not the stack.
    void pass(const Step& step, std::vector<double>& values) {
        const Routine& routine = script_.routines[step.target];
        const std::size_t end = values.size() + routine.parameters;
        if (routine.is_inline) {
            const std::span<const double> own = own_parameters();
            values.insert(values.end(), own.data(), own.data() + min(own.size(), routine.parameters));
        }
        for (const Stretch terms :
             std::span(script_.arguments).subspan(step.arguments.first, step.arguments.count)) {
            values.push_back(value_of(terms));
        }
        values.resize(end);
    }

    /// A call at a routine's end takes its place, so an action that ends in itself needs no room.
    std::size_t call(const Step& step, std::size_t after) {
        std::vector<double>& values = runner_.arguments;
        const std::size_t first = values.size();
        pass(step, values);
        if (script_.steps[after].kind == Kind::end_routine) {
            stack_.resize(frame_);
        } else {
            stack_.push_back(static_cast<double>(after));
            stack_.push_back(static_cast<double>(frame_));
            frame_ = stack_.size();
        }
        stack_.insert(stack_.end(), values.data() + first, values.data() + values.size());
        values.resize(first);
        return script_.routines[step.target].entry.value_or(0);
    }

    std::size_t begin_loop(const Step& step, std::size_t after) {
        const double count = step.time.count == 0 ? last_script_tick : floor(value_of(step.time));
        if (count < 1) return step.target;
        stack_.push_back(count);
        stack_.push_back(0);
        return after;
    }

    std::size_t end_loop(const Step& step, std::size_t after) {
        if (stack_.size() < 2) return after;
        if (++stack_.back() < stack_[stack_.size() - 2]) return step.target;
        stack_.resize(stack_.size() - 2);
        return after;
    }

    /// Each of the two that is given becomes the last, for `sequence`. The first of a sequence is as if it
    /// were not given.
    void choose(const Amount& direction, const Amount& speed, std::span<const double> parameters,
                double usual_speed) {
        Thread& thread = *thread_;
        const ScriptedMotion& own = runner_.motion;
        const auto has = [&](double bit) {
            return (index_from(thread.has_fired, 3) & index_from(bit, 3)) != 0;
        };
        if (speed) {
            double value = value_of(speed.terms, parameters);
            if (speed.basis == Basis::relative) value += own.speed;
            if (speed.basis == Basis::sequence)
                value = has(Thread::has_speed) ? thread.last_speed + value : usual_speed;
            thread.last_speed = tamed(value);
            if (!has(Thread::has_speed)) thread.has_fired += Thread::has_speed;
        }
        if (direction) {
            double value = value_of(direction.terms, parameters);
            if (direction.basis == Basis::aim) value += aim();
            if (direction.basis == Basis::relative) value += own.direction;
            if (direction.basis == Basis::sequence)
                value = has(Thread::has_direction) ? thread.last_direction + value : aim();
            thread.last_direction = on_dial(value);
            if (!has(Thread::has_direction)) thread.has_fired += Thread::has_direction;
        }
    }

    void fire(const Step& step) {
        const Routine& bullet = script_.routines[step.target];
        const double usual_speed = bullet.missile.speed / (is_in_ticks_ ? senses_.tick_rate : 1);
        const std::size_t first = runner_.arguments.size();
        choose(step.first, step.second, own_parameters(), usual_speed);
        if (bullet.parameters != 0 || step.arguments.count != 0) pass(step, runner_.arguments);
        choose(bullet.direction, bullet.speed, std::span(runner_.arguments).subspan(first), usual_speed);
        if (!step.first && !bullet.direction) thread_->last_direction = aim();
        if (!step.second && !bullet.speed) thread_->last_speed = usual_speed;
        thread_->has_fired = Thread::has_direction + Thread::has_speed;
        if (!bullet.entry) runner_.arguments.resize(first);
        outcome.work += bullet.parameters;
        runner_.shots.push_back(
            {thread_->last_direction, thread_->last_speed, step.target, static_cast<std::uint32_t>(first)});
    }

    void change(const Step& step) {
        const double exact = ticks_of(step.time);
        const double ticks = is_in_ticks_ ? exact : floor(exact + 0.5);
        const auto start_ramp = [&](std::size_t which, const Amount& amount) {
            if (!amount) return;
            double from = runner_.motion.*ramped[which];
            double to = value_of(amount.terms);
            if (which == 0) from = on_dial(from);
            if (amount.basis == Basis::aim) to += aim();
            if (amount.basis == Basis::relative) to += from;
            if (amount.basis == Basis::sequence) {
                to = from + to * (is_in_ticks_ ? exact : exact / senses_.tick_rate);
            } else if (which == 0) {
                to = on_dial(to);  // The short way round.
                to += to - from >= 180 ? -360 : (to - from <= -180 ? 360 : 0);
            }
            runner_.ramps_[which] = {from, tamed(to), runner_.now_,
                                     min(runner_.now_ + ticks, last_script_tick)};
            runner_.active_ramps_ |= 1U << which;
        };
        if (step.kind != Kind::accelerate)
            return start_ramp(step.kind == Kind::change_speed ? 1 : 0, step.first);
        start_ramp(2, step.first);
        start_ramp(3, step.second);
    }

    ScriptRunner& runner_;
    const Script& script_;
    const ScriptSenses& senses_;
    std::vector<double>& stack_;
    std::int64_t allowance_;
    bool is_in_ticks_;
    Thread* thread_ = nullptr;
    std::size_t frame_ = 0;
    std::optional<double> aim_;
};

void ScriptRunner::restart(const ScriptedMotion& start) {
    motion = start;
    now_ = 0;
    active_ramps_ = 0;
    threads_.clear();
}

void ScriptRunner::add_thread(std::uint32_t entry, std::span<const double> parameters) {
    put_doubles(threads_, Thread{.step = static_cast<double>(entry),
                                 .stack_size = static_cast<double>(parameters.size())});
    threads_.insert(threads_.end(), parameters.begin(), parameters.end());
}

void ScriptRunner::begin(const Script& script, const ScriptedMotion& start) {
    restart(start);
    for (const std::uint32_t entry : script.tops) {
        add_thread(entry, {});
    }
}

void ScriptRunner::begin(const Script& script, const ScriptedShot& shot) {
    const Routine& bullet = script.routines[shot.routine];
    restart({shot.direction, shot.speed});
    add_thread(bullet.entry.value_or(0),
               std::span(arguments).subspan(shot.first_argument, bullet.parameters));
}

void ScriptRunner::load(std::span<const double> memory) {
    const auto head = take_doubles<MemoryHead>(memory);
    now_ = clamp(head.now, 0, last_script_tick);
    motion = head.motion;
    velocity = {static_cast<float>(head.velocity_x), static_cast<float>(head.velocity_y)};
    active_ramps_ = static_cast<std::uint32_t>(index_from(head.active_ramps, 15));
    for (const std::uint32_t which : SetBits(active_ramps_)) {
        ramps_[which] = take_doubles<Ramp>(memory);
    }
    loaded_threads_ = memory;
}

ScriptOutcome ScriptRunner::run(const Script& script, const ScriptSenses& senses, std::int64_t allowance) {
    for (const std::uint32_t which : SetBits(active_ramps_)) {
        const auto [from, to, start, end] = ramps_[which];
        motion.*ramped[which] = now_ >= end ? to : tamed(from + (to - from) / (end - start) * (now_ - start));
        if (now_ >= end) active_ramps_ &= ~(1U << which);
    }

    Turn turn(*this, script, senses, allowance);
    const std::size_t shots_before = shots.size();
    double wake = last_script_tick;
    threads_.clear();
    for (std::span<const double> rest = loaded_threads_; !rest.empty();) {
        auto thread = take_doubles<Thread>(rest);
        std::span<const double> stack = rest.first(index_from(thread.stack_size, rest.size()));
        rest = rest.subspan(stack.size());
        if (turn.is_due(thread.wake)) {
            stack_.assign(stack.begin(), stack.end());
            if (!turn.run(thread)) continue;
            stack = stack_;
        }
        wake = min(wake, thread.wake);
        put_doubles(threads_, thread);
        threads_.insert(threads_.end(), stack.begin(), stack.end());
    }

    ScriptOutcome outcome = turn.outcome;
    if (outcome.fault != ScriptOutcome::Fault::none) {
        shots.resize(shots_before);
        restart(motion);
    }
    outcome.is_changing = active_ramps_ != 0;
    outcome.has_ended = threads_.empty() && !outcome.is_changing;
    outcome.sleep = outcome.is_changing ? 1 : static_cast<int>(clamp(wake - now_ + 0.5, 1, 1e9));
    now_ += outcome.sleep;
    return outcome;
}

std::span<const double> ScriptRunner::memory() {
    const std::size_t most = doubles_in<MemoryHead> + ramps_.size() * doubles_in<Ramp> + threads_.size();
    if (memory_.size() < most) memory_.resize(most);
    double* end = memory_.data();
    const auto put = [&](const auto& doubles) {
        std::memcpy(end, &doubles, sizeof(doubles));
        end += sizeof(doubles) / sizeof(double);
    };
    put(MemoryHead{now_, motion, velocity.x, velocity.y, static_cast<double>(active_ramps_)});
    for (const std::uint32_t which : SetBits(active_ramps_)) {
        put(ramps_[which]);
    }
    return {memory_.data(), std::ranges::copy(threads_, end).out};
}

}  // namespace veer::detail
