#include "capi/tables.hpp"

#include <algorithm>

#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/packing.hpp"
#include "reflect/reader.hpp"

namespace veer::capi {

template <>
inline constexpr Stored last_of<Stored> = Stored::target;

template <>
inline constexpr Around last_of<Around> = Around::target;

void link(Load& io, const veer_field& c, DeclaredField& cpp) {
    VEER_FIELD(type);
    VEER_FIELD(name);
    if (c.help != nullptr) VEER_FIELD(help);
    if (c.unit != nullptr) VEER_FIELD(unit);
    VEER_FIELD(is_list);
    VEER_FIELD(is_required);
    VEER_FIELD(is_state);
    VEER_FIELD(radius_around);
    VEER_ARRAY_FIELD(choices);
    VEER_OPTIONAL_FIELD(lowest);
    VEER_OPTIONAL_FIELD(highest);
    VEER_FIELD(default_value);
}

/// Only defaults are stored, and they are zeros.
void link(Store& /*io*/, veer_field& /*c*/, const DeclaredField& /*cpp*/) {}

void link(Load& io, const veer_record_table& c, DeclaredRecord& cpp) {
    VEER_FIELD(name);
    if (c.help != nullptr) VEER_FIELD(help);
    VEER_ARRAY_FIELD(fields);
}

namespace {

enum class AnyChoice : std::int32_t {};

template <class T>
struct Alone {
    T value;
};

/// A field at offset 0, and the room that it takes.
struct Shape {
    Field field;
    std::size_t size = 0;
    std::size_t alignment = 1;
};

template <class T>
constexpr Shape shape_of{field<&Alone<T>::value>("", ""), sizeof(T), alignof(T)};

struct Shapes {
    const Shape* one;
    const Shape* list = nullptr;
};

template <class T>
constexpr Shapes shapes_of{&shape_of<T>, &shape_of<List<T>>};

/// By Stored.
constexpr Shapes declarable[] = {shapes_of<float>,  shapes_of<double>,    shapes_of<std::int32_t>,
                                 {&shape_of<bool>}, shapes_of<AnyChoice>, shapes_of<Vec3>,
                                 shapes_of<Name>,   shapes_of<EntityRef>, shapes_of<Target>};

static_assert(sizeof(Name) == 12 && sizeof(EntityRef) == 12 && sizeof(Target) == 28, "as veer_storage says");

std::size_t round_up(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

Field describe(const DeclaredField& declared, Field field) {
    field.name = declared.name;
    field.help = declared.help;
    field.unit = declared.unit;
    field.is_required = declared.is_required;
    field.is_state = declared.is_state;
    field.around = declared.radius_around;
    field.choices = declared.choices;
    field.lowest = declared.lowest.value_or(field.lowest);
    field.highest = declared.highest.value_or(field.highest);
    return field;
}

}  // namespace

Status DeclaredTable::build(const DeclaredRecord& declared, Entities entities) {
    std::size_t size = 0;
    std::size_t alignment = 1;
    for (const DeclaredField& each : declared.fields) {
        const Shapes& shapes = declarable[static_cast<std::size_t>(each.type)];
        const Shape* shape = each.is_list ? shapes.list : shapes.one;
        if (shape == nullptr)
            return Error(ErrorCode::invalid_argument, {declared.name, ".", each.name}, {"cannot be a list"});
        if (each.is_state && each.type >= Stored::name) {
            return Error(ErrorCode::invalid_argument, {declared.name, ".", each.name},
                         {"is state, which is written in place, and so cannot hold a name or an id"});
        }
        if (shape == &shape_of<EntityRef> && entities == Entities::identities) shape = &shape_of<Identity>;
        fields_.push_back(describe(each, shape->field));
        fields_.back().offset = round_up(size, shape->alignment);
        size = fields_.back().offset + shape->size;
        alignment = std::max(alignment, shape->alignment);
    }
    size = std::max<std::size_t>(round_up(size, alignment), 1);
    if (size > detail::largest_record) {
        return Error(ErrorCode::limit_exceeded, {declared.name},
                     {"may have at most ", detail::NumberText(detail::largest_record), " bytes"});
    }

    alignas(8) static constexpr std::byte zeros[detail::largest_record] = {};
    const Record blank{
        .name = declared.name, .help = declared.help, .fields = fields_, .size = size, .defaults = zeros};
    detail::Draft defaults(blank);
    detail::Reader reader(Space::xyz);
    reader.reads_state = true;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        const Value& value = declared.fields[index].default_value;
        if (value.is_null()) continue;
        const std::string place = std::string(declared.name) + "." + std::string(fields_[index].name);
        reader.read_field(blank, fields_[index], value, defaults.data(), place + ".defaultValue");
    }
    VEER_TRY(reader.status());
    // A world keeps only the texts that it was given.
    if (!reader.mentions.empty())
        return Error(ErrorCode::invalid_argument, reader.mentions.front().place,
                     "cannot be a name or an id; give that in a prefab or a scene");
    detail::pack(blank, defaults.data(), defaults_, detail::Aliases::keep);
    record_ = blank;
    record_.defaults = defaults_.data();
    return {};
}

std::optional<Stored> stored_as(const Field& field) {
    for (std::size_t index = 0; index < std::size(declarable); ++index) {
        if (declarable[index].one->field.type == field.type) return static_cast<Stored>(index);
    }
    return std::nullopt;
}

}  // namespace veer::capi
