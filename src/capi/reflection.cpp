// The field tables, as a host sees them.

#include "capi/world.hpp"
#include "reflect/writer.hpp"
#include "world/access.hpp"

namespace veer::capi {
namespace {

/// A field's default depends on the record that it is in.
struct RecordField {
    const Record* record = nullptr;
    const Field* field = nullptr;
};

std::vector<RecordField> fields_of(const Record& record) {
    std::vector<RecordField> fields;
    for (const Field& field : record.fields) {
        fields.push_back({&record, &field});
    }
    return fields;
}

veer_field_type shown_type(FieldType type) {
    switch (type) {
        case FieldType::boolean:
            return VEER_FIELD_BOOLEAN;
        case FieldType::integer:
        case FieldType::count:
            return VEER_FIELD_INTEGER;
        case FieldType::real:
        case FieldType::precise:
            return VEER_FIELD_NUMBER;
        case FieldType::choice:
            return VEER_FIELD_CHOICE;
        case FieldType::vector:
            return VEER_FIELD_VECTOR;
        case FieldType::rotation:
            return VEER_FIELD_ROTATION;
        case FieldType::color:
            return VEER_FIELD_COLOR;
        case FieldType::letter:
            return VEER_FIELD_LINE;
        case FieldType::name:
            return VEER_FIELD_NAME;
        case FieldType::entity:
        case FieldType::identity:
            return VEER_FIELD_ENTITY;
        case FieldType::target:
            return VEER_FIELD_TARGET;
        case FieldType::record:
            break;
    }
    return VEER_FIELD_RECORD;
}

std::vector<const Record*> component_records(const detail::Catalog& catalog) {
    std::vector<const Record*> records;
    for (const detail::ComponentId id : catalog.public_ids()) {
        records.push_back(&catalog.spec(id).record);
    }
    return records;
}

std::vector<const Record*> command_records(const detail::Catalog& catalog) {
    std::vector<const Record*> records;
    for (const detail::CommandSpec& spec : catalog.commands()) {
        records.push_back(&spec.record);
    }
    return records;
}

std::span<const Record* const> event_records(const detail::Catalog& catalog) {
    return catalog.events();
}

template <auto List>
auto of_veer() {
    return List(*detail::standard_catalog());
}

template <auto List>
auto of_world(const HostedWorld& world) {
    return List(*detail::WorldAccess::of(world).catalog);
}

}  // namespace

void link(Store& io, veer_field_info& c, const RecordField& described) {
    const Field& cpp = *described.field;
    VEER_FIELD(name);
    VEER_FIELD(help);
    VEER_FIELD(unit);
    VEER_FIELD(is_required);
    VEER_FIELD(is_state);
    VEER_FIELD(excludes_lowest);
    VEER_FIELD(lowest);
    VEER_FIELD(highest);
    VEER_ARRAY_FIELD(choices);
    c.type = cpp.is_tree ? veer_field_type{VEER_FIELD_TREE} : shown_type(cpp.type);
    c.is_optional = cpp.multiplicity == detail::Multiplicity::optional;
    c.is_list = cpp.multiplicity == detail::Multiplicity::list && !cpp.is_tree;
    io.convert(c.default_value, detail::default_value(*described.record, cpp));
    if (cpp.record != nullptr) io.array("fields", c.fields, c.fields_count, fields_of(*cpp.record));
}

void link(Store& io, veer_record_info& c, const Record* record) {
    const Record& cpp = *record;
    VEER_FIELD(name);
    VEER_FIELD(help);
    io.array("fields", c.fields, c.fields_count, fields_of(cpp));
}

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_list_components(const veer_record_info** out_records, size_t* out_records_count) {
    return call_with(of_veer<component_records>, VEER_OUT_ARRAY(out_records));
}

veer_status veer_list_commands(const veer_record_info** out_records, size_t* out_records_count) {
    return call_with(of_veer<command_records>, VEER_OUT_ARRAY(out_records));
}

veer_status veer_list_events(const veer_record_info** out_records, size_t* out_records_count) {
    return call_with(of_veer<event_records>, VEER_OUT_ARRAY(out_records));
}

veer_status veer_world_list_components(veer_world world, const veer_record_info** out_records,
                                       size_t* out_records_count) {
    return call_with(of_world<component_records>, VEER_OUT_ARRAY(out_records), VEER_IN(world));
}

veer_status veer_world_list_commands(veer_world world, const veer_record_info** out_records,
                                     size_t* out_records_count) {
    return call_with(of_world<command_records>, VEER_OUT_ARRAY(out_records), VEER_IN(world));
}

veer_status veer_world_list_events(veer_world world, const veer_record_info** out_records,
                                   size_t* out_records_count) {
    return call_with(of_world<event_records>, VEER_OUT_ARRAY(out_records), VEER_IN(world));
}
