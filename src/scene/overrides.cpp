#include "scene/overrides.hpp"

#include <algorithm>
#include <charconv>

#include "reflect/suggest.hpp"
#include "scene/members.hpp"
#include "scene/tables.hpp"
#include "scene/text.hpp"
#include "world/catalog.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t not_found = std::string_view::npos;
constexpr std::string_view usage = "write Entity.Component.field=VALUE";
constexpr std::size_t longest_path = 16;

/// Removes what stands before the first dot, and the dot.
std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return step;
}

std::optional<std::size_t> to_index(std::string_view digits) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return index;
}

Value* find_body(Value::Members& members, std::string_view key) {
    for (Value::Member& member : members) {
        if (member.key == key) return &member.value;
    }
    return nullptr;
}

class Override {
public:
    Override(std::string_view text, const Catalog& catalog, Outline& outline, Report& report)
        : text_(text),
          catalog_(catalog),
          outline_(outline),
          report_(report),
          origin_(report.add_source(shortened(text))) {}

    void apply() {
        const std::size_t equals = text_.find('=');
        const std::string_view path = text_.substr(0, equals);
        if (equals == not_found || path.find('.') == not_found || path.ends_with('.')) {
            return report_.error({origin_}, "this is not an override", usage);
        }
        if (!read_value(text_.substr(equals + 1))) return;

        // An id may hold dots, so the longest that exists is meant.
        for (std::size_t dot = path.rfind('.'); dot != not_found && dot > 0; dot = path.rfind('.', dot - 1)) {
            id_ = path.substr(0, dot);
            if (Value* body = find_owner()) return write_to_entity(*body, path.substr(dot + 1));
        }
        std::string_view rest = path;
        id_ = take_step(rest);
        if (id_ == "settings") return write(outline_.settings, rest);
        report_unknown_owner();
    }

private:
    static bool has_decimal_comma(std::string_view text) {
        return text.find(',') != not_found && text.find_first_not_of("-0123456789,") == not_found;
    }

    bool read_value(std::string_view text) {
        Result<Value> parsed = from_json(text);
        if (!parsed && text.find_first_of("[{\"") == 0) {
            report_.error({origin_}, concat({"the value is not JSON: ", parsed.error().cause()}));
            return false;
        }
        if (!parsed && has_decimal_comma(text)) {
            report_.error({origin_}, concat({in_quotes(text), " has a decimal comma"}),
                          "use a decimal point, or [ ] round a vector");
            return false;
        }
        value_ = parsed ? std::move(*parsed) : Value(text);
        set_origins(value_, origin_);
        return true;
    }

    Value* find_owner() {
        if (Value* entity = find_body(outline_.entities, id_)) return entity;
        if (Value* prefab = find_body(outline_.prefabs, id_)) return prefab;

        const std::size_t mark = id_.rfind('#');
        if (mark == not_found || !to_index(id_.substr(mark + 1))) return nullptr;
        const Value* base = find_body(outline_.entities, id_.substr(0, mark));
        if (base == nullptr || given(*base, "scatter") == nullptr) return nullptr;
        if (Value* copy = find_body(outline_.copies, id_)) return copy;
        outline_.copies.push_back({std::string(id_), Value::Members{}, origin_});
        return &outline_.copies.back().value;
    }

    void report_unknown_owner() {
        std::vector<std::string_view> known;
        for (const Value::Members* members : {&outline_.entities, &outline_.prefabs}) {
            for (const Value::Member& member : *members) {
                known.emplace_back(member.key);
            }
        }
        report_.error(origin_, {}, unknown_name({}, "entity", id_, known));
    }

    void write_to_entity(Value& body, std::string_view path) {
        if (body.members() == nullptr) return;  // The file's own fault, which loading reports.
        std::string_view field_path = path;
        const std::string_view first = take_step(field_path);
        if (is_among(first, entity_keys)) {
            return write(body, path);
        }
        const Result<ComponentId> component = catalog_.find(first);
        if (!component) {
            const bool means_key = !near_miss_among(first, entity_keys).empty();
            const Error error = means_key ? unknown_name({}, "key", first, entity_keys) : component.error();
            return report_.error(origin_, id_, error);
        }
        const Field* field = field_named(catalog_.spec(*component).record, field_path);
        if (field != nullptr && field->alias != Alias::none) drop_other_names(body, *field);
        write(body, concat({"components.", path}));
    }

    /// An override of a position wins, whichever component gave the position in the file.
    void drop_other_names(Value& body, const Field& field) const {
        Value* components = given(body, "components");
        if (components == nullptr) return;
        for (const ComponentId id : catalog_.ids()) {
            Value* fields = given(*components, catalog_.spec(id).record.name);
            for (const Field& other : catalog_.spec(id).record.fields) {
                if (fields != nullptr && other.alias == field.alias) take_member(*fields, other.name);
            }
        }
    }

    void write(Value& root, std::string_view path) {
        Value* place = &root;
        for (std::size_t depth = 0; !path.empty(); ++depth) {
            const std::string_view step = take_step(path);
            place = depth < longest_path ? step_into(*place, step) : nullptr;
            if (place == nullptr) {
                return report_.error({origin_, id_}, concat({"has no part ", in_quotes(step), " there"}),
                                     "set the whole field");
            }
        }
        *place = std::move(value_);
    }

    Value* step_into(Value& parent, std::string_view step) const {
        const std::optional<std::size_t> index = to_index(step);
        if (Value::Items* items = parent.items(); items != nullptr || index) {
            return items != nullptr && index && *index < items->size() ? &(*items)[*index] : nullptr;
        }
        if (parent.is_null()) {
            parent = Value::Members{};
            parent.origin = origin_;
        }
        return parent.members() == nullptr ? nullptr : &member_at(parent, step, origin_);
    }

    std::string_view text_;
    const Catalog& catalog_;
    Outline& outline_;
    Report& report_;
    std::uint32_t origin_;
    std::string_view id_;
    Value value_;
};

}  // namespace

void apply_override(std::string_view text, const Catalog& catalog, Outline& outline, Report& report) {
    Override(text, catalog, outline, report).apply();
}

}  // namespace veer::detail
