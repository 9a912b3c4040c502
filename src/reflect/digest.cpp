#include "reflect/digest.hpp"

#include <bit>
#include <cstring>

#include "math/hash.hpp"
#include "veer/color.hpp"

namespace veer::detail {
namespace {

template <class Word>
Word bits_at(const void* item) {
    Word word = 0;
    std::memcpy(&word, item, sizeof(word));
    return word;
}

std::uint64_t join(std::uint32_t high, std::uint32_t low) {
    return (std::uint64_t{high} << 32U) | low;
}

void add_item(Digest& digest, const Field& field, const void* item) {
    switch (field.type) {
        case FieldType::boolean:
            return digest.add(as<bool>(item) ? 1U : 0U);
        case FieldType::integer:
        case FieldType::real:
        case FieldType::choice:
            return digest.add(bits_at<std::uint32_t>(item));
        case FieldType::count:
        case FieldType::precise:
            return digest.add(bits_at<std::uint64_t>(item));
        case FieldType::vector:
        case FieldType::rotation:
            return digest.add(as<Vec3>(item));
        case FieldType::color:
            return digest.add(join(as<Color>(item).red, as<Color>(item).green * 256U + as<Color>(item).blue));
        case FieldType::letter:
            return digest.add(bits_at<std::uint8_t>(item));
        case FieldType::name:
            return digest.add(as<Name>(item));
        case FieldType::entity:
            return digest.add(as<EntityRef>(item));
        case FieldType::target:
            digest.add(as<Target>(item).is_point() ? 1U : 0U);
            digest.add(as<Target>(item).point());
            return digest.add(as<Target>(item).entity());
        case FieldType::identity:
            digest.add(as<Identity>(item).handle);
            return digest.add(as<Identity>(item).id);
        case FieldType::record:
            return digest.add(digest_record(*field.record, item));
    }
}

}  // namespace

void Digest::add(std::uint64_t word) {
    value_ = mix64((value_ ^ word) + golden_step);
}

void Digest::add(Vec3 vector) {
    add(join(std::bit_cast<std::uint32_t>(vector.x), std::bit_cast<std::uint32_t>(vector.y)));
    add(std::bit_cast<std::uint32_t>(vector.z));
}

void Digest::add(Name name) {
    add(join(name.stem_high, name.stem_low));
    add(name.suffix);
}

void Digest::add(Entity entity) {
    add(join(entity.index, entity.generation));
}

void Digest::add(EntityRef reference) {
    add(reference.handle());
    add(reference.id());
}

std::uint64_t digest_field(const Field& field, const void* owner) {
    Digest digest;
    digest.add(field.key);
    for_each_item(field, owner, [&](const void* item) { add_item(digest, field, item); });
    return digest.value();
}

std::uint64_t digest_record(const Record& record, const void* object) {
    const Draft defaults(record);
    std::uint64_t sum = 0;
    for (const Field& field : record.fields) {
        if (field.alias != Alias::none) continue;
        sum += digest_field(field, object) - digest_field(field, defaults.data());
    }
    return sum;
}

}  // namespace veer::detail
