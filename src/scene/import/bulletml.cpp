// Where BulletML's reference is silent, this follows what libbulletml 0.0.6 is seen to do.

#include "veer/bulletml.hpp"

#ifndef VEER_NO_SHOOTER

#include <algorithm>
#include <map>

#include "math/check.hpp"
#include "math/memory.hpp"
#include "reflect/tree.hpp"
#include "scene/import/bulletml_elements.hpp"
#include "scene/json/encoding.hpp"
#include "scene/text.hpp"
#include "veer/components/shooter.hpp"
#include "veer/float_guard.hpp"

namespace veer {
namespace detail::bulletml {
namespace {

using Steps = Value::Items;
using Object = Value::Members;

/// A scene is UTF-8. A label that is not has its other bytes than ASCII written as in a URL.
std::string label_as_text(std::string_view label) {
    if (valid_utf8_length(label) == label.size()) return std::string(label);
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string text;
    for (const char byte : label) {
        const auto code = static_cast<unsigned char>(byte);
        text += is_ascii(byte) ? std::string{byte} : std::string{'%', digits[code / 16], digits[code % 16]};
    }
    return text;
}

/// Turns checked elements into a script.
class Translator {
public:
    explicit Translator(const Element& root) : is_horizontal_(root.type == "horizontal") {
        name_tops(root);
        for (const Element& child : root.children) {
            note_labels(child);
        }
        for (const Element& child : root.children) {
            if (!child.label.empty() && !is_top(child)) name_of(child);
        }
    }

    Result<Value> script(const Element& root) {
        if (tops_.empty()) return root.error({"has no action whose label begins with \"top\""});
        Object definitions;
        for (const auto& [top, name] : tops_) {
            Steps steps;
            add_steps(*top, steps);
            if (top->parameters > 0)
                steps = {Object{{"call", name_of(*top)}, {"with", parameters({}, *top)}}};
            definitions.push_back({name, std::move(steps)});
        }
        // Translating one may name more.
        for (std::size_t index = 0; index < named_.size(); ++index) {  // NOLINT(modernize-loop-convert)
            const Element& element = *named_[index];
            Steps steps;
            if (element.name != "bullet") add_steps(element, steps);
            definitions.push_back(
                {names_[&element], element.name == "bullet" ? bullet(element) : std::move(steps)});
        }
        if (fault_) return *fault_;
        return definitions;
    }

private:
    static bool is_top(const Element& element) {
        return element.name == "action" && element.label.starts_with("top");
    }

    /// A script starts them in the order of their names, which must therefore be that of the file.
    void name_tops(const Element& root) {
        for (const Element& child : root.children) {
            if (is_top(child)) tops_.emplace_back(&child, label_as_text(child.label));
        }
        const auto is_out_of_order = [](const auto& a, const auto& b) { return a.second >= b.second; };
        const bool needs_numbers = std::ranges::adjacent_find(tops_, is_out_of_order) != tops_.end();
        const std::size_t width = std::to_string(tops_.size()).size();
        for (std::size_t index = 0; index < tops_.size(); ++index) {
            const std::string number = std::to_string(index + 1);
            if (needs_numbers)
                tops_[index].second.insert(3, std::string(width - number.size(), '0') + number + "_");
            taken_[tops_[index].second] = 1;
        }
    }

    void note_labels(const Element& element) {
        if (!element.label.empty() && !element.name.ends_with("Ref"))
            labelled_.emplace(concat({element.name, "Ref ", element.label}), &element);
        for (const Element& child : element.children) {
            note_labels(child);
        }
    }

    /// Actions, fires and bullets have labels apart in BulletML, and names in common in a script.
    const std::string& name_of(const Element& element) {
        const auto [entry, is_new] = names_.try_emplace(&element);
        if (!is_new) return entry->second;
        const std::string wanted =
            concat({element.label.starts_with("top") ? "_" : "", label_as_text(element.label)});
        std::string name = wanted;
        while (!taken_.emplace(name, 1).second) {
            name = wanted + std::to_string(++taken_[wanted]);
        }
        named_.push_back(&element);
        return entry->second = std::move(name);
    }

    /// Null after a fault.
    const Element* referred_by(const Element& reference) {
        const auto [first, end] = labelled_.equal_range(concat({reference.name, " ", reference.label}));
        if (first != end && std::next(first) == end) return first->second;
        if (!fault_) {
            fault_ = reference.error(
                {"refers to ", in_quotes(reference.label), ", but ", first == end ? "no " : "more than one ",
                 reference.name.substr(0, reference.name.size() - 3), " has that label"});
        }
        return nullptr;
    }

    /// One that is not given is 1.
    static Steps parameters(std::span<const Element> given, const Element& definition) {
        Steps values;
        for (const Element& parameter : given) {
            values.push_back(parameter.value);
        }
        values.resize(std::max<std::size_t>(values.size(), definition.parameters), 1);
        return values;
    }

    void add_reference(const Element& reference, const char* key, Object& object) {
        const Element* definition = referred_by(reference);
        if (definition == nullptr) return;
        object.push_back({key, name_of(*definition)});
        Steps values = parameters(reference.children, *definition);
        if (!values.empty()) object.push_back({"with", std::move(values)});
    }

    static Value measured(const Element& amount, Value value, std::string_view usual) {
        if (amount.type.empty() || amount.type == usual) return value;
        return Object{{std::string(amount.type), std::move(value)}};
    }

    Value direction(const Element& element) const {
        Value value = element.value;
        if (is_horizontal_ && element.type == "absolute")
            value = value.text() != nullptr ? Value(*value.text() + " - 90") : Value(*value.number() - 90);
        return measured(element, std::move(value), "aim");
    }

    void add_aim(const Element& element, Object& object) const {
        if (const Element* given = element.child("direction"))
            object.push_back({"direction", direction(*given)});
        if (const Element* given = element.child("speed"))
            object.push_back({"speed", measured(*given, given->value, "absolute")});
    }

    /// The screen's vertical points down, and a horizontal game lies on its side.
    Value acceleration(const Element& accel) const {
        Object axes;
        for (const Element& axis : accel.children) {
            if (axis.name == "term") continue;
            const bool is_x = (axis.name == "horizontal") != is_horizontal_;
            Value value = axis.value;
            if (!is_x && !is_horizontal_)
                value =
                    value.text() != nullptr ? Value("-(" + *value.text() + ")") : Value(0 - *value.number());
            axes.push_back({is_x ? "x" : "y", measured(axis, std::move(value), "absolute")});
        }
        return axes;
    }

    bool ends_in_wait(const Element* element) {
        for (int depth = 0; element != nullptr && depth < 100; ++depth) {
            if (element->name == "actionRef") {
                element = referred_by(*element);
            } else if (element->name == "repeat") {
                element = element->child("action") != nullptr ? element->child("action")
                                                              : element->child("actionRef");
            } else if (element->name == "action" && !element->children.empty()) {
                element = &element->children.back();
            } else {
                return element->name == "wait";
            }
        }
        return false;
    }

    /// Its actions run one after another, each from a tick of its own.
    Value bullet(const Element& element) {
        Object object;
        add_aim(element, object);
        Steps steps;
        const Element* before = nullptr;
        for (const Element& action : element.children) {
            if (!action.name.starts_with("action")) continue;
            if (before != nullptr && !ends_in_wait(before)) steps.emplace_back(Object{{"wait", 1}});
            add_steps(action, steps);
            before = &action;
        }
        if (!steps.empty()) object.push_back({"do", std::move(steps)});
        return object;
    }

    Value fire(const Element& element) {
        Object object;
        add_aim(element, object);
        if (const Element* reference = element.child("bulletRef"))
            add_reference(*reference, "bullet", object);
        if (const Element* own = element.child("bullet"); own != nullptr && !own->children.empty())
            object.push_back({"bullet", bullet(*own)});
        return Object{{"fire", std::move(object)}};
    }

    /// It runs at least once.
    Value repeat(const Element& element) {
        Steps steps;
        for (const Element& action : element.children) {
            if (action.name != "times") add_steps(action, steps);
        }
        const Value& times = element.child("times")->value;
        return Object{{"repeat", times.text() != nullptr ? Value("max(1, " + *times.text() + ")")
                                                         : Value(std::max(1.0, *times.number()))},
                      {"do", std::move(steps)}};
    }

    Value change(const Element& element) const {
        Value goal;
        if (const Element* given = element.child("direction")) goal = direction(*given);
        if (const Element* given = element.child("speed")) goal = measured(*given, given->value, "absolute");
        const bool is_accel = element.name == "accel";
        return Object{
            {is_accel ? "accelerate" : std::string(element.name), is_accel ? acceleration(element) : goal},
            {"over", element.child("term")->value}};
    }

    void add_steps(const Element& element, Steps& steps) {
        if (element.name == "action") {
            for (const Element& child : element.children) {
                add_steps(child, steps);
            }
        } else if (element.name.ends_with("Ref")) {
            Object call;
            add_reference(element, "call", call);
            steps.emplace_back(std::move(call));
        } else if (element.name == "vanish") {
            steps.emplace_back("vanish");
        } else if (element.name == "wait") {
            steps.emplace_back(Object{{"wait", element.value}});
        } else if (element.name == "fire") {
            steps.push_back(fire(element));
        } else {
            steps.push_back(element.name == "repeat" ? repeat(element) : change(element));
        }
    }

    bool is_horizontal_;
    std::vector<std::pair<const Element*, std::string>> tops_;
    std::multimap<std::string, const Element*> labelled_;  // By the name and label of a reference to it.
    std::map<const Element*, std::string> names_;
    std::map<std::string, std::size_t> taken_;  // How often each name was wanted.
    std::vector<const Element*> named_;
    std::optional<Error> fault_;
};

Value scene_around(Value script, double rank) {
    const auto entity = [](Vec2 position, const char* color, Object components) {
        const Object mesh{
            {"primitive", "sphere"}, {"diameter", 14}, {"position", position}, {"color", color}};
        components.insert(components.begin(), {"MeshPrimitive", mesh});
        return Object{{"components", std::move(components)}};
    };
    const Object missile{{"speed", 60}, {"direction", Vec2{0, -1}}, {"lifetime", 60}, {"radius", 2}};
    Object pattern{{"timeUnit", "tick"}, {"rank", rank}, {"target", "Player"}, {"missile", missile}};
    pattern.push_back({"script", std::move(script)});
    const Object screen{{"min", Vec2{-240, -320}}, {"max", Vec2{240, 160}}};
    return Object{
        {"settings", Object{{"space", "xy"}, {"tickRate", 60}, {"seconds", 5}}},
        {"entities", Object{{"Emitter", entity({0, 0}, "#d62246", {{"BulletPattern", std::move(pattern)}})},
                            {"Player", entity({0, -200}, "#2a9d8f", {{"PlayArea", screen}})}}}};
}

}  // namespace
}  // namespace detail::bulletml

Result<Value> bulletml_scene(const Value& document, double rank) noexcept {
    using namespace detail;
    const FloatGuard guard;
    VEER_TRY(check_in_range("rank", rank, 0, 1));
    return allocating("document", [&]() -> Result<Value> {
        const Result<bulletml::Element> root = bulletml::read_elements(document);
        VEER_TRY(root);
        Result<Value> script = bulletml::Translator(*root).script(*root);
        VEER_TRY(script);
        // What is left to go wrong is a limit of scripts or of scenes.
        Status fits;
        if (const auto stored = bullet_script(*script); !stored) fits = stored.error();
        Value scene = bulletml::scene_around(std::move(*script), rank);
        if (const auto nested = encode_tree(scene, {}); fits && !nested) fits = nested.error();
        if (fits) return scene;
        if (fits.error().code() == ErrorCode::out_of_memory) return fits.error();
        return root->error({"makes a script that ", fits.error().cause()}, ErrorCode::limit_exceeded);
    });
}

}  // namespace veer

#else

veer::Result<veer::Value> veer::bulletml_scene(const Value& /*document*/, double /*rank*/) noexcept {
    return Error(ErrorCode::unsupported, "document", "needs the feature shooter, which this build lacks");
}

#endif
