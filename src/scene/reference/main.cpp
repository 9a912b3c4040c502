// Writes docs/components.md from the field tables, or checks that it is current.

#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

#include "reflect/writer.hpp"
#include "scene/tables.hpp"
#include "scene/text.hpp"
#include "veer/scene.hpp"
#include "world/access.hpp"
#include "world/catalog.hpp"
#include "world/commands/commands.hpp"

namespace veer::detail {
namespace {

constexpr std::string_view introduction = R"(# Field reference

<!-- Made from the field tables by `./dev docs --fields`. Edit the tables, not this page. -->

Every component, command and event, by the names that [scenes](scenes.md) use; C++ has the same in `snake_case`.
A field that is left out or `null` has its default. Unless its range says otherwise, a number lies within ±1e9;
a seed or a tick is below 2^53.

)";

const Catalog& catalog() {
    return *standard_catalog();
}

std::string type_of_item(const Field& field) {
    switch (field.type) {
        case FieldType::boolean:
            return "boolean";
        case FieldType::integer:
        case FieldType::count:
            return "whole number";
        case FieldType::real:
        case FieldType::precise:
            return "number";
        case FieldType::vector:
            return "vector";
        case FieldType::rotation:
            return "rotation";
        case FieldType::color:
            return "color";
        case FieldType::letter:
            return field.is_tree ? "script" : "text";
        case FieldType::name:
            return "name";
        case FieldType::entity:
        case FieldType::identity:
            return "id";
        case FieldType::target:
            return "id or point";
        case FieldType::record:
            return "object";
        case FieldType::choice:
            break;
    }
    std::string choices;
    for (const std::string_view choice : field.choices) {
        choices += concat({choices.empty() ? "`" : ", `", choice, "`"});
    }
    return choices;
}

std::string range_of(const Field& field) {
    const bool has_lowest = field.lowest > -largest_number;
    const bool has_highest = field.highest < largest_number;
    const std::string lowest = to_json(field.lowest);
    const std::string highest = to_json(static_cast<double>(static_cast<float>(field.highest)));
    if (has_lowest && has_highest)
        return concat({field.excludes_lowest ? "above " : "", lowest, " to ", highest});
    if (has_lowest) return (field.excludes_lowest ? "> " : "≥ ") + lowest;
    return has_highest ? "≤ " + highest : "";
}

std::string default_of(const Record& record, const Field& field) {
    if (field.is_required) return "required";
    if (field.is_state) return "read only";
    const Value value = default_value(record, field);
    if (value.members() != nullptr) return "";
    return value.is_null() ? "none" : concat({"`", to_json(value), "`"});
}

void append_rows(std::string& page, const Record& record, const std::string& prefix, bool is_input) {
    for (const Field& field : record.fields) {
        const bool is_list = field.multiplicity == Multiplicity::list && !field.is_tree;
        const std::string name = prefix + std::string(field.name);
        page += concat({"| `", name, "` | ", type_of_item(field), is_list ? " list | " : " | "});
        if (is_input) page += concat({default_of(record, field), " | ", range_of(field), " | "});
        page += concat({field.unit, " | ", field.help, " |\n"});

        // A component, as a scatter's region is, has its own section.
        if (field.record == nullptr || catalog().find(field.record->name)) continue;
        append_rows(page, *field.record, name + (is_list ? "[]." : "."), is_input);
    }
}

void append_section(std::string& page, const Record& record, std::string_view remark = {},
                    bool is_input = true) {
    page += concat({"\n### ", record.name, "\n\n", record.help, remark, "\n\n"});
    page += is_input ? "| Field | Type | Default | Range | Unit | Meaning |\n|---|---|---|---|---|---|\n"
                     : "| Field | Type | Unit | Meaning |\n|---|---|---|---|\n";
    append_rows(page, record, "", is_input);
}

std::string remark_on(const ComponentSpec& spec) {
    std::string remark;
    if (spec.needs)
        remark += concat({" Adds `", catalog().spec(*spec.needs).record.name, "` if it is missing."});
    for (const ComponentId other : spec.excludes) {
        if (other == ComponentId::none) continue;
        remark += concat({" Cannot stand beside `", catalog().spec(other).record.name, "`."});
    }
    return remark;
}

std::string make_page() {
    std::string page(introduction);
    page += "## Components\n";
    for (const ComponentId id : catalog().public_ids()) {
        append_section(page, catalog().spec(id).record, remark_on(catalog().spec(id)));
    }
    page += "\n## Other parts of a scene\n";
    append_section(page, settings_record);
    append_section(page, scatter_record);
    append_section(page, moment_record);
    page += "\n## Commands\n";
    for (const CommandSpec& spec : catalog().commands()) {
        append_section(page, spec.record);
        if (spec.form == CommandForm::set)
            page += "| `value` | the field's | required |  |  | The new value. |\n";
        if (spec.form == CommandForm::add) page += "| `value` | object | none |  |  | The fields to set. |\n";
    }
    page += "\n## Events\n";
    for (const Record* record : catalog().events()) {
        append_section(page, *record, {}, false);
    }
    return page;
}

}  // namespace
}  // namespace veer::detail

int main(int argc, char** argv) {
    const std::string_view action = argc == 3 ? argv[1] : "";
    if (action != "write" && action != "check") {
        std::fputs("usage: field_reference write|check FILE\n", stderr);
        return 2;
    }
    const std::string page = veer::detail::make_page();
    if (action == "write") {
        std::ofstream file(argv[2], std::ios::binary);
        if (file << page << std::flush) return 0;
        std::fprintf(stderr, "cannot write %s\n", argv[2]);
        return 1;
    }
    std::ifstream file(argv[2]);
    if (std::string(std::istreambuf_iterator<char>(file), {}) == page) return 0;
    std::fprintf(stderr, "%s does not match the field tables; run ./dev docs --fields\n", argv[2]);
    return 1;
}
