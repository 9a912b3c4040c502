// The JSON Schema (draft 7, which editors know best), made from the field tables. It uses standard keywords
// only, so that strict validators take it: a field's unit is in its "$comment", as "unit: s".

#include "math/memory.hpp"
#include "reflect/writer.hpp"
#include "scene/limits.hpp"
#include "scene/members.hpp"
#include "scene/outline.hpp"
#include "scene/tables.hpp"
#include "scene/text.hpp"
#include "veer/scene.hpp"
#include "world/access.hpp"
#include "world/catalog.hpp"
#include "world/commands/commands.hpp"

namespace veer {
namespace detail {
namespace {

using Array = Value::Items;
using Members = Value::Members;

void put(Value& schema, std::string_view key, Value value) {
    member_at(schema, key, 0) = std::move(value);
}

Value list_of(std::span<const std::string_view> names) {
    return Array(names.begin(), names.end());
}

Value reference_to(std::string_view definition) {
    return Members{{"$ref", concat({"#/definitions/", definition})}};
}

Value of_type(std::string_view type) {
    return Members{{"type", type}};
}

Value any_of(Array choices) {
    return Members{{"anyOf", std::move(choices)}};
}

Value object_with(Value properties, Value others = false) {
    return Members{{"type", "object"},
                   {"properties", std::move(properties)},
                   {"additionalProperties", std::move(others)}};
}

Value list_with(Value item) {
    return Members{{"type", "array"}, {"items", std::move(item)}};
}

Value list_with(Value item, int fewest, int most) {
    Value schema = list_with(std::move(item));
    put(schema, "minItems", fewest);
    put(schema, "maxItems", most);
    return schema;
}

/// Lets null stand for what is left out, and adds the help.
Value optional(Value schema, std::string_view help) {
    if (Value* type = given(schema, "type")) {
        *type = Array{*type, "null"};
        if (Value* choices = given(schema, "enum")) choices->items()->emplace_back();
    } else if (Value* choices = given(schema, "anyOf")) {
        choices->items()->push_back(of_type("null"));
    } else {
        schema = any_of({schema, of_type("null")});
    }
    put(schema, "description", help);
    return schema;
}

Value number_schema(const Field& field, std::string_view type) {
    return Members{{"type", type},
                   {field.excludes_lowest ? "exclusiveMinimum" : "minimum", field.lowest},
                   {"maximum", field.highest}};
}

Value record_schema(const Record& record);

Value item_schema(const Field& field) {
    switch (field.type) {
        case FieldType::boolean:
            return of_type("boolean");
        case FieldType::integer:
        case FieldType::count:
            return number_schema(field, "integer");
        case FieldType::real:
        case FieldType::precise:
            return number_schema(field, "number");
        case FieldType::choice:
            return Members{{"type", "string"}, {"enum", list_of(field.choices)}};
        case FieldType::vector:
            return reference_to("vector");
        case FieldType::rotation:
            return any_of({reference_to("vector"), of_type("number")});
        case FieldType::color:
            return reference_to("color");
        case FieldType::target:
            return any_of({of_type("string"), reference_to("vector")});
        case FieldType::record:
            return record_schema(*field.record);
        default:
            return of_type("string");
    }
}

Value field_schema(const Record& record, const Field& field) {
    Value schema =
        field.multiplicity == Multiplicity::list ? list_with(item_schema(field)) : item_schema(field);
    if (field.is_tree) schema = any_of({of_type("array"), of_type("object")});
    if (!field.is_required) {
        schema = optional(std::move(schema), field.help);
        put(schema, "default", default_value(record, field));
    }
    put(schema, "description",
        field.unit.empty() ? std::string(field.help) : concat({field.help, " (", field.unit, ")"}));
    if (!field.unit.empty()) put(schema, "$comment", concat({"unit: ", field.unit}));
    return schema;
}

void add_fields(Value& schema, const Record& record) {
    for (const Field& field : record.fields) {
        if (field.is_state) continue;
        put(*given(schema, "properties"), field.name, field_schema(record, field));
        if (!field.is_required) continue;
        if (given(schema, "required") == nullptr) put(schema, "required", Array{});
        given(schema, "required")->items()->emplace_back(field.name);
    }
}

Value record_schema(const Record& record) {
    Value schema = object_with(Members{});
    add_fields(schema, record);
    return schema;
}

void allow_foreign_mesh(Value& mesh) {
    Value& properties = *given(mesh, "properties");
    for (const std::string_view name : rendering_fields()) {
        put(properties, name, Members{{"description", "For rendering; skipped."}});
    }
    Array& primitives = *given(*given(properties, "primitive"), "enum")->items();
    primitives.insert(primitives.end(), std::begin(foreign_primitives), std::end(foreign_primitives));
}

Value components_schema(const Catalog& catalog) {
    Value properties = Members{};
    for (const ComponentId id : catalog.public_ids()) {
        const Record& record = catalog.spec(id).record;
        Value schema = optional(record_schema(record), record.help);
        take_member(schema, "required");  // A prefab may have given it.
        if (id == id_of<MeshPrimitive>) allow_foreign_mesh(schema);
        put(properties, record.name, std::move(schema));
    }
    return object_with(std::move(properties), true);
}

Value body_schema(bool is_prefab) {
    Value properties = Members{
        {"prefab", optional(of_type("string"), "The prefab to start from. What is given here overrides it.")},
        {"tags", optional(list_with(of_type("string"), 0, most_listed_tags), "Added to the prefab's.")},
        {"components", optional(reference_to("components"), "By name. Those of other engines are skipped.")}};
    if (!is_prefab) put(properties, "scatter", optional(record_schema(scatter_record), scatter_record.help));
    return object_with(std::move(properties));
}

/// Its type depends on the component, so no table has it.
void add_value(Value& command, CommandForm form) {
    Value& properties = *given(command, "properties");
    if (form == CommandForm::add)
        return put(properties, "value", optional(of_type("object"), "The fields to set."));
    put(properties, "value", Members{{"description", "The field's new value."}});
    given(command, "required")->items()->emplace_back("value");
}

Value command_schema(const Catalog& catalog) {
    Array commands;
    for (const CommandSpec& spec : catalog.commands()) {
        const Record* record = &spec.record;
        Value schema = object_with(
            Members{{"command", Members{{"const", record->name}, {"description", record->help}}}});
        put(schema, "required", Array{"command"});
        add_fields(schema, moment_record);
        add_fields(schema, *record);
        if (takes_value(spec)) add_value(schema, spec.form);
        commands.push_back(std::move(schema));
    }
    return any_of(std::move(commands));
}

Value definitions(const Catalog& catalog) {
    const Value coordinate = number_schema(Field{}, "number");
    const Value level = Members{{"type", "number"}, {"minimum", 0}};
    const Value axes = object_with(Members{{"x", coordinate}, {"y", coordinate}, {"z", coordinate}});
    const Value channels = object_with(Members{{"r", level}, {"g", level}, {"b", level}}, true);
    return Members{{"vector", any_of({list_with(coordinate, 2, 3), axes})},
                   {"color", any_of({of_type("string"), list_with(level, 3, 4), channels})},
                   {"components", components_schema(catalog)},
                   {"prefab", body_schema(true)},
                   {"entity", body_schema(false)},
                   {"command", command_schema(catalog)}};
}

Value top_level_properties() {
    return Members{{"$schema", optional(of_type("string"), "Where editors find this schema.")},
                   {"version", optional(Members{{"const", scene_version}}, "The version of the format.")},
                   {"description", optional(of_type("string"), "What the scene shows, in one line.")},
                   {"settings", optional(record_schema(settings_record), settings_record.help)},
                   {"prefabs", optional(object_with(Members{}, reference_to("prefab")),
                                        "Patterns for entities, by name.")},
                   {"entities", optional(object_with(Members{}, reference_to("entity")), "By id.")},
                   {"timeline", optional(list_with(reference_to("command")), moment_record.help)}};
}

/// Without any key of the full form, every other key is an entity's id.
void add_bare_form(Value& schema) {
    Array marks;
    for (const std::string_view key : full_form_keys) {
        marks.emplace_back(Members{{"required", Array{key}}});
    }
    Value not_entities = Members{{"$schema", true}, {"description", true}};
    for (const std::string_view key : foreign_scene_keys) {
        put(not_entities, key, true);
    }
    put(schema, "if", any_of(std::move(marks)));
    put(schema, "else", object_with(std::move(not_entities), reference_to("entity")));
}

}  // namespace
}  // namespace detail

Result<Value> scene_schema(const Registry& registry) noexcept try {
    Value schema = Value::Members{{"$schema", "http://json-schema.org/draft-07/schema#"},
                                  {"title", "Veer scene"},
                                  {"type", "object"},
                                  {"properties", detail::top_level_properties()}};
    detail::add_bare_form(schema);
    detail::put(schema, "definitions", detail::definitions(*detail::RegistryAccess::of(registry)));
    return schema;
} catch (const std::exception&) {
    return detail::out_of_memory("schema");
}

}  // namespace veer
