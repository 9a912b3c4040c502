#include "capi/objects.hpp"

#include <vector>

#include "math/try.hpp"
#include "simd/thread.hpp"
#include "veer/c/base.h"

#ifdef VEER_HAS_THREADS
#include <mutex>
#endif

namespace veer::capi {
namespace {

// A number is a generation above a slot's index, and stays below 2^53 so that any language can hold it.
constexpr int index_bits = 24;
constexpr std::uint32_t most_objects = 1U << index_bits;
constexpr std::uint32_t last_generation = (1U << (53 - index_bits)) - 1;
constexpr int writer = -1;

struct ObjectSlot {
    Object* object = nullptr;
    std::unique_ptr<Object> owned;  ///< Null if the object is lent.
    std::string_view kind;
    std::uint32_t generation = 0;
    int users = 0;  ///< The number of readers, or `writer`.
    std::uint32_t next_free = 0;
};

struct ObjectTable {
    std::vector<ObjectSlot> slots;
    std::uint32_t first_free = most_objects;
#ifdef VEER_HAS_THREADS
    std::mutex mutex;
#endif
};

/// The one table, for as long as this lives.
struct LockedTable {
    /// It is never destroyed, so that the destructors of a host's globals can still call.
    static ObjectTable& shared() {
        static ObjectTable& instance = *new ObjectTable;
        return instance;
    }

    ObjectTable& table = shared();
#ifdef VEER_HAS_THREADS
    std::lock_guard<std::mutex> lock{table.mutex};
#endif
};

Result<ObjectSlot*> find_slot(ObjectTable& table, const ObjectRequest& request, Use use) {
    const auto refuse = [&](ErrorCode code, std::initializer_list<std::string_view> cause) {
        return Error(code, {request.place}, cause);
    };
    if (request.id == 0) return refuse(ErrorCode::invalid_argument, {"must be ", request.kind, ", but is 0"});

    const auto index = static_cast<std::uint32_t>(request.id % most_objects);
    ObjectSlot* slot = index < table.slots.size() ? &table.slots[index] : nullptr;
    if (slot == nullptr || slot->object == nullptr || slot->generation != request.id >> index_bits) {
        return refuse(ErrorCode::not_found, {"has been destroyed, or never was ", request.kind});
    }
    if (slot->kind != request.kind) {
        return refuse(ErrorCode::invalid_argument, {"must be ", request.kind, ", but is ", slot->kind});
    }
    if (slot->users == writer || (use == Use::write && slot->users != 0)) {
        return refuse(static_cast<ErrorCode>(VEER_BUSY), {"is in use by a call that has not yet returned"});
    }
    return slot;
}

void free_slot(ObjectTable& table, std::uint64_t id) {
    const auto index = static_cast<std::uint32_t>(id % most_objects);
    ObjectSlot& slot = table.slots[index];
    slot.object = nullptr;
    if (slot.generation < last_generation) slot.next_free = std::exchange(table.first_free, index);
}

Result<std::uint64_t> fill_slot(std::string_view kind, Object& object, std::unique_ptr<Object> owned) {
    const LockedTable locked;
    ObjectTable& table = locked.table;
    std::uint32_t index = table.first_free;
    if (index != most_objects) {
        table.first_free = table.slots[index].next_free;
    } else if (table.slots.size() < most_objects) {
        index = static_cast<std::uint32_t>(table.slots.size());
        table.slots.emplace_back();
    } else {
        return Error(ErrorCode::limit_exceeded, "objects", "too many exist at once");
    }
    ObjectSlot& slot = table.slots[index];
    slot.object = &object;
    slot.owned = std::move(owned);
    slot.kind = kind;
    return std::uint64_t{++slot.generation} << index_bits | index;
}

}  // namespace

Object::~Object() = default;

Result<std::uint64_t> register_object(std::string_view kind, std::unique_ptr<Object> object) {
    Object& content = *object;
    return fill_slot(kind, content, std::move(object));
}

Result<std::uint64_t> lend_object(std::string_view kind, Object& object) {
    return fill_slot(kind, object, nullptr);
}

void take_back_object(std::uint64_t id) noexcept {
    for (;;) {
        const LockedTable locked;
        if (locked.table.slots[id % most_objects].users == 0) return free_slot(locked.table, id);
    }
}

Result<Object*> acquire_object(const ObjectRequest& request, Use use) noexcept {
    const LockedTable locked;
    const Result<ObjectSlot*> found = find_slot(locked.table, request, use);
    VEER_TRY(found);
    ObjectSlot& slot = **found;
    slot.users = use == Use::write ? writer : slot.users + 1;
    return slot.object;
}

void release_object(std::uint64_t id) noexcept {
    const LockedTable locked;
    int& users = locked.table.slots[id % most_objects].users;
    users = users == writer ? 0 : users - 1;
}

Status destroy_object(const ObjectRequest& request) noexcept {
    std::unique_ptr<Object> doomed;  // Outlives the lock, since ending threads takes time.
    const LockedTable locked;
    const Result<ObjectSlot*> found = find_slot(locked.table, request, Use::write);
    VEER_TRY(found);
    ObjectSlot& slot = **found;
    if (!slot.owned) return Error(static_cast<ErrorCode>(VEER_BUSY), request.place, "is only lent");
    doomed = std::move(slot.owned);
    free_slot(locked.table, request.id);
    return {};
}

}  // namespace veer::capi
