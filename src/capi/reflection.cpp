// The field tables, as a host sees them.

#include "capi/value.hpp"
#include "reflect/writer.hpp"
#include "world/access.hpp"

namespace veer::capi {
namespace {

using detail::FieldType;

/// A field's default depends on the record that it is in.
struct RecordField {
    const detail::Record* record = nullptr;
    const detail::Field* field = nullptr;
};

std::vector<RecordField> fields_of(const detail::Record& record) {
    std::vector<RecordField> fields;
    for (const detail::Field& field : record.fields) {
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

std::vector<const detail::Record*> component_records() {
    std::vector<const detail::Record*> records;
    for (const detail::ComponentId id : detail::public_component_ids()) {
        records.push_back(&detail::spec_of(id).record);
    }
    return records;
}

}  // namespace

void link(Store& io, veer_field_info& c, const RecordField& described) {
    const detail::Field& cpp = *described.field;
    VEER_FIELD(name);
    VEER_FIELD(help);
    VEER_FIELD(unit);
    VEER_FIELD(is_required);
    VEER_FIELD(is_state);
    VEER_FIELD(excludes_lowest);
    VEER_FIELD(lowest);
    VEER_FIELD(highest);
    VEER_ARRAY_FIELD(choices);
    c.type = shown_type(cpp.type);
    c.is_optional = cpp.multiplicity == detail::Multiplicity::optional;
    c.is_list = cpp.multiplicity == detail::Multiplicity::list;
    io.convert(c.default_value, detail::default_value(*described.record, cpp));
    if (cpp.record != nullptr) io.array("fields", c.fields, c.fields_count, fields_of(*cpp.record));
}

void link(Store& io, veer_record_info& c, const detail::Record* record) {
    const detail::Record& cpp = *record;
    VEER_FIELD(name);
    VEER_FIELD(help);
    io.array("fields", c.fields, c.fields_count, fields_of(cpp));
}

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

veer_status veer_list_components(const veer_record_info** out_records, size_t* out_records_count) {
    return call_with(component_records, VEER_OUT_ARRAY(out_records));
}

veer_status veer_list_commands(const veer_record_info** out_records, size_t* out_records_count) {
    return call_with(detail::command_records, VEER_OUT_ARRAY(out_records));
}

veer_status veer_list_events(const veer_record_info** out_records, size_t* out_records_count) {
    return call_with(detail::event_records, VEER_OUT_ARRAY(out_records));
}
