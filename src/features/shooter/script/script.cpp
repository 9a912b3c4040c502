#include "features/shooter/script/script.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "math/hash.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/leaves.hpp"
#include "reflect/reader.hpp"
#include "reflect/suggest.hpp"
#include "reflect/tree.hpp"
#include "reflect/validation.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t largest_script = 1U << 20U;
constexpr std::string_view script_place = "BulletPattern.script";

/// A part of the source, and the way to it.
struct Source {
    const Value* value = nullptr;
    std::string place;

    explicit operator bool() const { return value != nullptr && !value->is_null(); }
    Source operator[](std::string_view key) const {
        const Value* member = value->find(key);
        return member == nullptr ? Source{} : Source{member, place + "." + std::string(key)};
    }
    Source item(std::size_t index) const {
        return {&(*value->items())[index], place + "[" + std::to_string(index) + "]"};
    }
    Error error(std::initializer_list<std::string_view> cause) const {
        return {ErrorCode::invalid_argument, {place}, cause};
    }
};

/// An empty list stands for an empty object too.
Status check_keys(const Source& source, std::initializer_list<std::string_view> known) {
    if (source.value->items() != nullptr && source.value->items()->empty()) return {};
    if (source.value->members() == nullptr) return wrong_kind(source.place, "an object", *source.value);
    for (const Value::Member& member : *source.value->members()) {
        if (std::ranges::find(known, member.key) == known.end())
            return unknown_name(source.place, "key", member.key, {known.begin(), known.size()});
    }
    return {};
}

class ScriptCompiler {
public:
    ScriptCompiler(const BulletPattern& pattern, const Record& settings)
        : missile_(pattern.missile), settings_(settings) {}

    Result<Script> compile(const Value& tree) {
        const Source root{&tree, std::string(script_place)};
        std::vector<Source> sources;
        if (tree.items() != nullptr) {
            names_["top"] = 0;
            sources.push_back(root);
        } else if (tree.members() != nullptr) {
            for (const Value::Member& member : *tree.members()) {
                if (!names_.emplace(member.key, static_cast<std::uint32_t>(sources.size())).second)
                    return root.error({"has \"", member.key, "\" twice"});
                sources.push_back({&member.value, root.place + "." + member.key});
            }
        } else {
            return wrong_kind(root.place, "a list of steps, or an object of actions and bullets", tree);
        }
        script_.routines.resize(sources.size(), {.missile = missile_});
        for (const Source& source : sources) {
            is_action_.push_back(source.value->items() != nullptr);
            is_empty_.push_back(is_action_.back() && source.value->items()->empty());
        }
        for (std::uint32_t index = 0; index < sources.size(); ++index) {
            VEER_TRY(define(index, sources[index]));
        }
        for (const Use& use : uses_) {
            VEER_TRY(check_arguments(use.source, use.routine, use.arguments));
        }
        for (const auto& [name, index] : names_) {
            if (!name.starts_with("top") || !is_action_[index]) continue;
            VEER_TRY(check_arguments(sources[index], index, 0));
            script_.tops.push_back(script_.routines[index].entry.value_or(0));
        }
        if (script_.tops.empty())
            return root.error(
                {"has nothing to start with; give it an action whose name begins with \"top\""});
        return std::move(script_);
    }

private:
    using Kind = Step::Kind;
    using Basis = Amount::Basis;

    struct Use {
        Source source;
        std::uint32_t routine = 0;
        std::uint32_t arguments = 0;
    };

    /// An inline bullet, whose steps come after those of the routine that fires it.
    struct Later {
        Source source;
        std::uint32_t routine = 0;
    };

    std::uint32_t next_step() const { return static_cast<std::uint32_t>(script_.steps.size()); }

    Status check_arguments(const Source& source, std::uint32_t routine, std::uint32_t given) const {
        const std::uint32_t used = script_.routines[routine].parameters;
        if (given >= used) return {};
        return source.error({"uses $", NumberText(used), ", but is given ", NumberText(given),
                             " parameters; list them in \"with\""});
    }

    Status define(std::uint32_t routine, const Source& source) {
        parameters_ = 0;
        const std::size_t first_inline = script_.routines.size();
        VEER_TRY(is_action_[routine] ? body(routine, source) : bullet(routine, source));
        while (!later_.empty()) {
            const Later next = std::move(later_.back());
            later_.pop_back();
            VEER_TRY(bullet(next.routine, next.source));
        }
        script_.routines[routine].parameters = parameters_;
        for (Routine& each : std::span(script_.routines).subspan(first_inline)) {
            each.parameters = parameters_;
        }
        return {};
    }

    Status body(std::uint32_t routine, const Source& source) {
        script_.routines[routine].entry = next_step();
        VEER_TRY(steps(source));
        script_.steps.push_back({Kind::end_routine});
        return {};
    }

    Status bullet(std::uint32_t routine, const Source& source) {
        VEER_TRY(check_keys(source, {"direction", "speed", "missile", "do"}));
        VEER_TRY(amount(source["direction"], Basis::aim, script_.routines[routine].direction));
        VEER_TRY(amount(source["speed"], Basis::absolute, script_.routines[routine].speed));
        if (const Source missile = source["missile"]) {
            if (missile["direction"]) return missile["direction"].error({"belongs beside \"missile\""});
            Reader reader(Space::xyz);
            reader.read_record(settings_, *missile.value, &script_.routines[routine].missile, missile.place);
            VEER_TRY(reader.status());
        }
        const Source action = source["do"];
        const bool is_plain = !action || (action.value->items() != nullptr && action.value->items()->empty());
        return is_plain ? Status() : body(routine, action);
    }

    /// A list of steps, or one alone.
    Status steps(const Source& source) {
        if (source.value->items() == nullptr) return step(source);
        for (std::size_t index = 0; index < source.value->items()->size(); ++index) {
            VEER_TRY(step(source.item(index)));
        }
        return {};
    }

    Status step(const Source& source) {
        if (source.value->text() != nullptr && *source.value->text() == "vanish") {
            script_.steps.push_back({Kind::vanish});
            return {};
        }
        if (source.value->members() == nullptr)
            return wrong_kind(source.place, "a step, such as {\"wait\": 1} or \"vanish\"", *source.value);
        if (source["repeat"]) return loop(source);
        Step made;
        VEER_TRY(plain_step(source, made));
        script_.steps.push_back(made);
        return {};
    }

    Status plain_step(const Source& source, Step& made) {
        if (const Source shot = source["fire"]) {
            VEER_TRY(check_keys(source, {"fire"}));
            return fire(shot, made);
        }
        if (const Source time = source["wait"]) {
            made.kind = Kind::wait;
            VEER_TRY(check_keys(source, {"wait"}));
            return expression(time, made.time);
        }
        if (const Source name = source["call"]) {
            made.kind = Kind::call;
            VEER_TRY(check_keys(source, {"call", "with"}));
            return refer(name, source["with"], made);
        }
        if (const Source time = source["over"]) VEER_TRY(expression(time, made.time));
        if (const Source direction = source["changeDirection"]) {
            made.kind = Kind::change_direction;
            VEER_TRY(check_keys(source, {"changeDirection", "over"}));
            return amount(direction, Basis::aim, made.first);
        }
        if (const Source speed = source["changeSpeed"]) {
            made.kind = Kind::change_speed;
            VEER_TRY(check_keys(source, {"changeSpeed", "over"}));
            return amount(speed, Basis::absolute, made.first);
        }
        if (const Source axes = source["accelerate"]) {
            made.kind = Kind::accelerate;
            VEER_TRY(check_keys(source, {"accelerate", "over"}));
            VEER_TRY(check_keys(axes, {"x", "y"}));
            VEER_TRY(amount(axes["x"], Basis::absolute, made.first));
            return amount(axes["y"], Basis::absolute, made.second);
        }
        VEER_TRY(check_keys(source, {"fire", "wait", "repeat", "call", "changeDirection", "changeSpeed",
                                     "accelerate", "do", "with", "over"}));
        return source.error(
            {"needs one of fire, wait, repeat, call, changeDirection, changeSpeed, accelerate"});
    }

    Status loop(const Source& source) {
        VEER_TRY(check_keys(source, {"repeat", "do"}));
        if (!source["do"]) return source.error({"lacks \"do\"; add the steps to repeat"});
        Step begin{Kind::begin_loop};
        if (*source["repeat"].value != Value("forever")) VEER_TRY(expression(source["repeat"], begin.time));
        const std::uint32_t start = next_step();
        script_.steps.push_back(begin);
        ++loops_;
        VEER_TRY(steps(source["do"]));
        --loops_;
        script_.steps.push_back({.kind = Kind::end_loop, .target = start + 1});
        script_.steps[start].target = next_step();
        return {};
    }

    std::uint32_t add_inline_bullet() {
        script_.routines.push_back({.is_inline = true, .missile = missile_});
        return static_cast<std::uint32_t>(script_.routines.size() - 1);
    }

    Status fire(const Source& source, Step& made) {
        made.kind = Kind::fire;
        if (source.value->text() != nullptr) return refer(source, {}, made);
        VEER_TRY(check_keys(source, {"direction", "speed", "bullet", "with"}));
        VEER_TRY(amount(source["direction"], Basis::aim, made.first));
        VEER_TRY(amount(source["speed"], Basis::absolute, made.second));
        const Source kind = source["bullet"];
        if (kind && kind.value->text() != nullptr) return refer(kind, source["with"], made);
        if (source["with"]) return source["with"].error({"needs the name of a bullet in \"bullet\""});
        made.target = add_inline_bullet();
        if (kind) later_.push_back({kind, made.target});
        return {};
    }

    /// To an action or a bullet, as the step's kind asks.
    Status refer(const Source& name, const Source& with, Step& made) {
        if (name.value->text() == nullptr) return wrong_kind(name.place, "a name in quotes", *name.value);
        const bool wants_action = made.kind == Kind::call;
        const auto found = names_.find(*name.value->text());
        if (found == names_.end()) {
            std::vector<std::string_view> known;
            for (const auto& [each, index] : names_) {
                if (is_action_[index] == wants_action) known.push_back(each);
            }
            return unknown_name(name.place, wants_action ? "action" : "bullet", *name.value->text(), known);
        }
        const bool is_plain_bullet = !wants_action && is_empty_[found->second];  // {} is kept as [].
        if (is_action_[found->second] != wants_action && !is_plain_bullet)
            return name.error({wants_action ? "names a bullet; fire it" : "names an action; call it"});
        made.target = is_plain_bullet ? add_inline_bullet() : found->second;
        made.arguments.first = static_cast<std::uint32_t>(script_.arguments.size());
        if (with && with.value->items() == nullptr)
            return wrong_kind(with.place, "a list in [ ]", *with.value);
        if (with && with.value->items()->size() > most_parameters)
            return with.error({"may have at most ", NumberText(most_parameters), " parameters"});
        for (; with && made.arguments.count < with.value->items()->size(); ++made.arguments.count) {
            VEER_TRY(expression(with.item(made.arguments.count), script_.arguments.emplace_back()));
        }
        uses_.push_back({name, found->second, made.arguments.count});
        return {};
    }

    /// An expression alone is measured from `usual`. Only a direction may be measured from the aim.
    Status amount(const Source& source, Basis usual, Amount& made) {
        if (!source) return {};
        made.basis = usual;
        const Value::Members* members = source.value->members();
        if (members == nullptr) return expression(source, made.terms);
        constexpr std::string_view all[] = {"absolute", "relative", "sequence", "aim"};
        const std::span names = std::span(all).first(usual == Basis::aim ? 4 : 3);
        if (members->size() != 1) return source.error({"must have one key, as in {\"relative\": 10}"});
        const std::string& key = members->front().key;
        const auto found = std::ranges::find(names, key);
        if (found == names.end()) return unknown_name(source.place, "key", key, names);
        made.basis = static_cast<Basis>(found - names.begin());
        return expression(source[key], made.terms);
    }

    Status expression(const Source& source, Stretch& made) {
        std::vector<Term>& terms = script_.terms;
        made.first = static_cast<std::uint32_t>(terms.size());
        if (const double* number = source.value->number()) {
            VEER_TRY(check_number(Field{.type = FieldType::precise}, *number, source.place));
            terms.push_back({.number = *number});
        } else if (const std::string* text = source.value->text()) {
            const Status parsed = parse_expression(*text, terms);
            if (!parsed) return Error(parsed.error().code(), source.place, parsed.error().cause());
        } else {
            return wrong_kind(source.place, "a number, or an expression in quotes", *source.value);
        }
        made.count = static_cast<std::uint32_t>(terms.size()) - made.first;
        for (const Term& term : std::span(terms).subspan(made.first)) {
            if (term.kind == Term::Kind::parameter) parameters_ = std::max(parameters_, term.parameter + 1);
            if (term.kind == Term::Kind::index && loops_ == 0)
                return source.error({"has $index outside a repeat; to reach a bullet, pass it in \"with\""});
        }
        return {};
    }

    const MissileSettings& missile_;
    const Record& settings_;
    Script script_;
    std::map<std::string_view, std::uint32_t> names_;
    std::vector<bool> is_action_;  // Of the routines that have names.
    std::vector<bool> is_empty_;
    std::vector<Use> uses_;
    std::vector<Later> later_;
    std::uint32_t parameters_ = 0;  // Of the named routine at hand.
    int loops_ = 0;
};

}  // namespace

Result<Script> compile_script(const BulletPattern& pattern, const Record& settings) {
    const std::string_view source(pattern.script.data(), pattern.script.size());
    if (source.size() > largest_script) {
        return Error(ErrorCode::limit_exceeded, {script_place},
                     {"may take at most ", NumberText(largest_script), " bytes"});
    }
    const Result<Value> tree = decode_tree(std::as_bytes(std::span(source)), script_place);
    VEER_TRY(tree);
    Result<Script> script = ScriptCompiler(pattern, settings).compile(*tree);
    VEER_TRY(script);
    script->rank = pattern.rank;
    script->time_unit = pattern.time_unit;
    script->digest = static_cast<std::int64_t>(mix64(text_hash(source)) >> 12U) + 1;
    return script;
}

}  // namespace veer::detail
