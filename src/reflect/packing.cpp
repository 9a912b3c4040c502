#include "reflect/packing.hpp"

#include <cstring>

#include "veer/list.hpp"

namespace veer::detail {
namespace {

std::size_t whole_words(std::size_t bytes) {
    return (bytes + 7) / 8 * 8;
}

/// The room that the items of the struct's lists need after it.
std::size_t tail_size(const Record& record, const void* object) {
    std::size_t size = 0;
    for (const Field& field : record.fields) {
        const Items items = field.items(object);
        if (field.multiplicity == Multiplicity::list) {
            size += whole_words(items.count * field.item_size);
        } else if (field.type == FieldType::record && items.count == 1) {
            size += tail_size(*field.record, items.data);
        }
    }
    return size;
}

std::byte* list_in(const Field& field, void* owner) {
    return static_cast<std::byte*>(const_cast<void*>(field.member(owner)));
}

/// Points the list in `to` at the start of `tail`, and moves `tail` past its items.
std::byte* place_list(const Field& field, std::size_t count, void* to, std::byte*& tail) {
    std::byte* list = list_in(field, to);
    const ListLayout layout{.size = static_cast<std::uint32_t>(count),
                            .offset = static_cast<std::uint32_t>(tail - list)};
    std::memcpy(list, &layout, sizeof(layout));
    return std::exchange(tail, tail + whole_words(count * field.item_size));
}

void pack_fields(const Record& record, const void* from, void* to, std::byte*& tail, Aliases aliases) {
    for (const Field& field : record.fields) {
        const Items items = field.items(from);
        if (items.count == 0 || (field.alias != Alias::none && aliases == Aliases::leave_out)) continue;

        const bool is_list = field.multiplicity == Multiplicity::list;
        std::byte* target = is_list ? place_list(field, items.count, to, tail) : field.resize(to, 1);
        if (field.type != FieldType::record) {
            std::memcpy(target, items.data, items.count * field.item_size);
            continue;
        }
        for (std::size_t at = 0; at < items.count * field.item_size; at += field.item_size) {
            pack_fields(*field.record, items.data + at, target + at, tail, aliases);
        }
    }
}

void free_lists(const Record& record, void* object) {
    for (const Field& field : record.fields) {
        if (field.multiplicity != Multiplicity::one) {
            field.resize(object, 0);
        } else if (field.type == FieldType::record) {
            free_lists(*field.record, field.resize(object, 1));
        }
    }
}

}  // namespace

void pack(const Record& record, const void* object, std::vector<std::byte>& block, Aliases aliases) {
    const std::size_t head_size = whole_words(record.size);
    block.assign(head_size + tail_size(record, object), std::byte{});
    std::byte* tail = block.data() + head_size;
    pack_fields(record, object, block.data(), tail, aliases);
}

void borrow_list(const Field& field, Items items, void* to) {
    field.resize(to, 0);
    const ListLayout layout{.heap = const_cast<std::byte*>(items.data),
                            .size = static_cast<std::uint32_t>(items.count),
                            .offset = ListLayout::borrowed};
    std::memcpy(list_in(field, to), &layout, sizeof(layout));
}

void copy_field(const Field& field, const void* from, void* to, Lists lists) {
    const Items items = field.items(from);
    if (field.multiplicity == Multiplicity::list && lists == Lists::borrow)
        return borrow_list(field, items, to);

    std::byte* target = field.resize(to, items.count);
    for (std::size_t at = 0; at < items.count * field.item_size; at += field.item_size) {
        if (field.type == FieldType::record) {
            copy_record(*field.record, items.data + at, target + at, lists);
        } else {
            std::memcpy(target + at, items.data + at, field.item_size);
        }
    }
}

void copy_record(const Record& record, const void* from, void* to, Lists lists) {
    for (const Field& field : record.fields) {
        copy_field(field, from, to, lists);
    }
}

Draft::Draft(const Record& record) : record_(record) {
    if (record.defaults == nullptr) {
        record.construct(bytes_);
        return;
    }
    // As in a packed block, zeros are an empty optional and an empty list.
    std::memset(bytes_, 0, record.size);
    copy_record(record, record.defaults, bytes_, Lists::borrow);
}

Draft::~Draft() {
    if (record_.defaults == nullptr) {
        record_.destroy(bytes_);
    } else {
        free_lists(record_, bytes_);
    }
}

}  // namespace veer::detail
