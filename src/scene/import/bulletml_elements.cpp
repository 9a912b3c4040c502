#include "scene/import/bulletml_elements.hpp"

#ifndef VEER_NO_SHOOTER

#include <algorithm>

#include "features/shooter/script/expression.hpp"
#include "math/try.hpp"
#include "reflect/bytes.hpp"
#include "scene/text.hpp"
#include "veer/scene.hpp"

namespace veer::detail::bulletml {
namespace {

/// Lists of names have a space between them.
struct Rule {
    std::string_view name;
    std::string_view any;       ///< Children that may come any number of times.
    std::string_view optional;  ///< At most once.
    std::string_view required;  ///< Each once.
    std::string_view either;    ///< One of these, once.
    std::string_view types;
    bool has_number = false;
};

constexpr std::string_view speed_types = "absolute relative sequence";

constexpr Rule grammar[] = {
    {.name = "bulletml", .any = "bullet action fire", .types = "none vertical horizontal"},
    {.name = "bullet", .any = "action actionRef", .optional = "direction speed"},
    {.name = "action",
     .any = "repeat fire fireRef changeSpeed changeDirection accel wait vanish action actionRef"},
    {.name = "fire", .optional = "direction speed", .either = "bullet bulletRef"},
    {.name = "changeDirection", .required = "direction term"},
    {.name = "changeSpeed", .required = "speed term"},
    {.name = "accel", .optional = "horizontal vertical", .required = "term"},
    {.name = "repeat", .required = "times", .either = "action actionRef"},
    {.name = "vanish"},
    {.name = "bulletRef", .any = "param"},
    {.name = "actionRef", .any = "param"},
    {.name = "fireRef", .any = "param"},
    {.name = "direction", .types = "aim absolute relative sequence", .has_number = true},
    {.name = "speed", .types = speed_types, .has_number = true},
    {.name = "horizontal", .types = speed_types, .has_number = true},
    {.name = "vertical", .types = speed_types, .has_number = true},
    {.name = "wait", .has_number = true},
    {.name = "term", .has_number = true},
    {.name = "times", .has_number = true},
    {.name = "param", .has_number = true},
};

std::vector<std::string_view> words_of(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(blanks); at < text.size();) {
        const std::size_t end = text.find_first_of(blanks, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(blanks, end);
    }
    return words;
}

bool is_listed(std::string_view name, std::string_view list) {
    return is_among(name, words_of(list));
}

std::string joined(std::string_view text, std::string_view between) {
    std::string result;
    for (const std::string_view word : words_of(text)) {
        result.append(result.empty() ? "" : between).append(word);
    }
    return result;
}

Status read_number(const std::string& text, Element& element) {
    const std::string expression = joined(text, " ");
    std::vector<Term> terms;
    if (const Status parsed = parse_expression(expression, terms); !parsed)
        return element.error({"holds ", in_quotes(expression), ", which ", parsed.error().cause()});
    for (const Term& term : terms) {
        if (term.kind == Term::Kind::index) return element.error({"has $index, which BulletML lacks"});
        if (term.kind == Term::Kind::parameter)
            element.parameters = std::max(element.parameters, term.parameter + 1);
    }
    const bool is_plain =
        terms.front().kind == Term::Kind::number &&
        (terms.size() == 1 || (terms.size() == 2 && terms.back().kind == Term::Kind::negate));
    element.value = is_plain ? Value(evaluate(terms, {})) : Value(expression);
    return {};
}

Status check_counts(const Element& element, const Rule& rule) {
    const auto count = [&](std::string_view names) {
        return std::ranges::count_if(element.children,
                                     [&](const Element& child) { return is_listed(child.name, names); });
    };
    for (const std::string_view name : words_of(rule.optional)) {
        if (count(name) > 1) return element.error({"has more than one <", name, ">"});
    }
    for (const std::string_view name : words_of(rule.required)) {
        if (count(name) != 1) return element.error({"needs one <", name, ">"});
    }
    if (rule.either.empty() || count(rule.either) == 1) return {};
    return element.error({"needs one <", joined(rule.either, "> or <"), ">"});
}

/// Reads the name and the attributes, and gives what follows them.
Result<std::span<const Value>> read_tag(const Value& source, Element& element) {
    const Value::Items* parts = source.items();
    if (parts == nullptr || parts->empty() || parts->front().text() == nullptr)
        return Error(ErrorCode::invalid_argument, "document",
                     "an element must be a list that begins with its name");
    element.name = *parts->front().text();
    element.name.remove_prefix(element.name.find(':') + 1);  // The prefix of a namespace.
    const std::span rest = std::span(*parts).subspan(1);
    // Lua writes a record without members as a list.
    if (rest.empty() || (rest.front().members() == nullptr && rest.front() != Value(Value::Items())))
        return rest;
    const auto attribute = [&](std::string_view key) {
        const Value* value = rest.front().find(key);
        return value != nullptr && value->text() != nullptr ? std::string_view(*value->text()) : "";
    };
    element.label = attribute("label");
    element.type = attribute("type");
    element.line = rest.front().find("line");
    if (const Value::Members* attributes = rest.front().members()) {
        for (const Value::Member& given : *attributes) {
            const std::string& key = given.key;
            // One with a prefix belongs to another vocabulary, such as XML Schema's.
            if (element.stray.empty() && !is_listed(key, "label type line xmlns") &&
                key.find(':') == std::string::npos)
                element.stray = key;
        }
    }
    return rest.subspan(1);
}

Status read_element(const Value& source, const Rule* parent, std::size_t depth, Element& element) {
    const Result<std::span<const Value>> content = read_tag(source, element);
    VEER_TRY(content);
    if (parent == nullptr && element.name != "bulletml") return element.error({"is not <bulletml>"});
    if (parent != nullptr) {
        const std::string allowed =
            concat({parent->any, " ", parent->optional, " ", parent->required, " ", parent->either});
        if (!is_listed(element.name, allowed)) {
            return element.error({"cannot stand in <", parent->name, ">, which takes ",
                                  words_of(allowed).empty() ? "no element" : joined(allowed, ", ")});
        }
    }
    if (depth > deepest_nesting) return element.error({"is nested too deeply"}, ErrorCode::limit_exceeded);
    const Rule& rule = *std::ranges::find(grammar, element.name, &Rule::name);
    if (!element.stray.empty())
        return element.error(
            {"has the attribute ", in_quotes(element.stray), ", but BulletML has only label and type"});
    if (!element.type.empty() && !is_listed(element.type, rule.types)) {
        return element.error({"has the type ", in_quotes(element.type), ", but takes ",
                              rule.types.empty() ? "none" : joined(rule.types, ", ")});
    }
    if (element.name.ends_with("Ref") && element.label.empty()) return element.error({"needs a label"});

    std::string text;
    for (const Value& part : *content) {
        if (part.text() != nullptr) {
            text += *part.text();
            continue;
        }
        Element& child = element.children.emplace_back();
        child.within =
            element.label.empty() || element.name.ends_with("Ref") ? element.within : element.label;
        VEER_TRY(read_element(part, &rule, depth + 1, child));
        element.parameters = std::max(element.parameters, child.parameters);
    }
    if (rule.has_number) return read_number(text, element);
    if (!words_of(text).empty())
        return element.error({"takes no text, but has ", in_quotes(joined(text, " "))});
    return check_counts(element, rule);
}

}  // namespace

const Element* Element::child(std::string_view wanted) const {
    const auto found = std::ranges::find(children, wanted, &Element::name);
    return found == children.end() ? nullptr : &*found;
}

Error Element::error(std::initializer_list<std::string_view> cause, ErrorCode code) const {
    const bool has_line = line != nullptr && line->number() != nullptr;
    return {
        code,
        {has_line ? to_json(*line) : "document"},
        {"<", shortened(name), "> ", within.empty() ? "" : "in " + in_quotes(within) + " ", concat(cause)}};
}

Result<Element> read_elements(const Value& document) {
    Element root;
    VEER_TRY(read_element(document, nullptr, 0, root));
    return root;
}

}  // namespace veer::detail::bulletml

#endif
