// Registry: checks a game's tables, and copies them into a catalog.

#include "veer/registry.hpp"

#include <algorithm>
#include <climits>
#include <string>

#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "reflect/packing.hpp"
#include "reflect/validation.hpp"
#include "veer/components/body.hpp"
#include "world/game/callbacks.hpp"
#include "world/game/range_screen.hpp"
#include "world/game/registering.hpp"

namespace veer {

using namespace detail;

namespace {

constexpr std::size_t most_letters = 64;
constexpr std::size_t most_fields = 255;
constexpr std::size_t most_choices = 4096;
constexpr int deepest_record = 4;

/// Of components with their states, of commands, of events and of systems, each with Veer's own.
constexpr std::size_t most_of_a_kind = 1024;

Error refusal(std::string_view place, std::initializer_list<std::string_view> cause) {
    return {ErrorCode::invalid_argument, {place}, cause};
}

/// Such names can be written as they are in every language and file. Paths are made with dots.
Status check_name(std::string_view place, std::string_view name, bool may_have_dots) {
    const auto is_letter = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    };
    const auto is_allowed = [&](char letter) {
        return is_letter(letter) || (letter >= '0' && letter <= '9') || letter == '_' ||
               (may_have_dots && letter == '.');
    };
    if (!name.empty() && name.size() <= most_letters && is_letter(name.front()) &&
        std::ranges::all_of(name, is_allowed))
        return {};
    return refusal(place, {"the name \"", name.substr(0, most_letters),
                           "\" must begin with a letter, and have at most ", NumberText(most_letters),
                           may_have_dots ? " letters, digits, dots and _" : " letters, digits and _"});
}

Status check_room(std::string_view name, std::size_t count, std::size_t most, std::string_view kinds) {
    if (count < most) return {};
    return Error(ErrorCode::limit_exceeded, {name},
                 {"a registry holds at most ", NumberText(most), " ", kinds});
}

Status check_free_of(const Record& record, std::initializer_list<std::string_view> names,
                     std::string_view use) {
    for (const std::string_view name : names) {
        if (field_named(record, name) != nullptr)
            return refusal(record.name, {"must not have a field \"", name, "\", which ", use});
    }
    return {};
}

Error taken(std::string_view name) {
    return {ErrorCode::already_exists, name, "is the name of one that is registered already"};
}

/// What a table may hold.
struct Rules {
    bool lists = true;
    bool identities = false;
    bool is_saved = true;  ///< An older save may lack any of its fields.
};

Status check_table(const Record& record, const std::string& place, Rules rules, int depth);

Status check_field(const Field& field, const std::string& place, Rules rules, int depth) {
    const bool is_list = field.multiplicity == Multiplicity::list;
    if (is_list && !rules.lists)
        return refusal(place, {"is a list, which only a component or a command may have"});
    if (field.type == FieldType::identity && !rules.identities)
        return refusal(place, {"is an Identity, which only an event may have; use an EntityRef"});
    if (field.type == FieldType::letter && !is_list) return refusal(place, {"is a char; use a List<char>"});
    if (field.alias != Alias::none)
        return refusal(place, {"must not stand for a position, rotation or velocity"});
    if (!(field.lowest <= field.highest) || field.lowest < -0x1p53 || field.highest > 0x1p53)
        return refusal(place, {"must have a range within 2^53 of zero, with its lowest value first"});
    if ((field.type == FieldType::choice) == field.choices.empty() || field.choices.size() > most_choices)
        return refusal(place, {"needs one_of() with 1 to ", NumberText(most_choices),
                               " names if, and only if, it is an enum"});
    for (const std::string_view& choice : field.choices) {
        if (choice.empty() || &*std::ranges::find(field.choices, choice) != &choice)
            return refusal(place, {"has the empty or repeated choice \"", choice, "\""});
    }
    if (field.around != Around::nothing && field.type != FieldType::real)
        return refusal(place, {"must be a float to be a radius"});
    if (field.is_by_axis && (field.type != FieldType::vector || field.multiplicity != Multiplicity::one))
        return refusal(place, {"must be a Vec3 to be described by axis"});
    if ((field.type == FieldType::record) != (field.record != nullptr))
        return refusal(place, {"needs of() with a table if, and only if, it is a struct"});
    if (field.record == nullptr) return {};
    if (field.record->size != field.item_size) return refusal(place, {"has the table of another struct"});
    return check_table(*field.record, place, {rules.lists && !is_list, rules.identities}, depth + 1);
}

Status check_table(const Record& record, const std::string& place, Rules rules, int depth) {
    if (depth > deepest_record)
        return refusal(place, {"lies within more than ", NumberText(deepest_record), " structs"});
    if (record.size > largest_record || record.fields.size() > most_fields) {
        return refusal(place, {"may have at most ", NumberText(largest_record), " bytes and ",
                               NumberText(most_fields), " fields"});
    }
    if (record.members > record.fields.size()) {
        return refusal(place, {"has ", NumberText(record.members), " members, but its table lists ",
                               NumberText(record.fields.size()), "; the others would be lost"});
    }
    alignas(8) const std::byte object[largest_record] = {};
    for (const Field& field : record.fields) {
        VEER_TRY(check_name(place, field.name, false));
        const std::string field_place = place + "." + std::string(field.name);
        for (const Field& earlier : std::span(record.fields.data(), &field)) {
            if (earlier.name == field.name || earlier.member(object) == field.member(object))
                return refusal(field_place, {"repeats the name or the member of ", earlier.name});
        }
        VEER_TRY(check_field(field, field_place, rules, depth));
    }
    return {};
}

/// A required field of what is not saved is given each time, so its default may be anything.
Status check_defaults(const Record& record, std::string_view place, Rules rules) {
    const Draft defaults(record);
    for (const Field& field : record.fields) {
        if (field.is_required && !rules.is_saved) continue;
        const Status valid = check_record({.fields = std::span(&field, 1)}, defaults.data(), place);
        if (!valid) return refusal(valid.error().place(), {"its default ", valid.error().cause()});
    }
    return {};
}

std::string_view own_text(Catalog& catalog, std::string_view text) {
    return catalog.own(std::string(text));
}

Record own_table(Catalog& catalog, Record record) {
    std::vector<Field> fields(record.fields.begin(), record.fields.end());
    for (Field& field : fields) {
        for (std::string_view* text : {&field.name, &field.help, &field.unit}) {
            *text = own_text(catalog, *text);
        }
        field.key = text_hash(field.name);
        std::vector<std::string_view> choices;
        for (const std::string_view choice : field.choices) {
            choices.push_back(own_text(catalog, choice));
        }
        field.choices = catalog.own(std::move(choices));
        if (field.record != nullptr) field.record = &catalog.own(own_table(catalog, *field.record));
    }
    if (record.defaults != nullptr) {
        std::vector<std::byte> defaults;
        pack(record, record.defaults, defaults, Aliases::keep);
        record.defaults = catalog.own(std::move(defaults)).data();
    }
    record.name = own_text(catalog, record.name);
    record.help = own_text(catalog, record.help);
    record.key = text_hash(record.name);
    record.fields = catalog.own(std::move(fields));
    return record;
}

/// The catalog's own copy of a valid table.
Result<Record> adopt(Catalog& catalog, const Record& record, const std::string& place, Rules rules) {
    VEER_TRY(check_table(record, place, rules, 1));
    VEER_TRY(check_defaults(record, place, rules));
    return own_table(catalog, record);
}

bool has_lists(const Record& record) {
    return std::ranges::any_of(record.fields, [](const Field& field) {
        return field.multiplicity == Multiplicity::list ||
               (field.record != nullptr && has_lists(*field.record));
    });
}

ComponentSpec spec_for(Catalog& catalog, const Record& record, Storing storing) {
    ComponentSpec spec{.record = record, .is_games = true};
    if (storing == Storing::shared || has_lists(record)) return spec;
    spec.is_written = true;
    spec.screen = &catalog.own(RangeScreen(record));
    return spec;
}

Result<ComponentSpec> new_component(Catalog& catalog, const Record& record, Storing storing) {
    VEER_TRY(check_name("component", record.name, false));
    VEER_TRY(check_room(record.name, catalog.id_count(), most_of_a_kind, "components"));
    if (catalog.with_key(text_hash(record.name)) != ComponentId::none) return taken(record.name);
    const Result<Record> owned = adopt(catalog, record, std::string(record.name), {});
    VEER_TRY(owned);
    return spec_for(catalog, *owned, storing);
}

std::size_t offset_of(const Record& record, std::string_view name) {
    alignas(8) const std::byte object[largest_record] = {};
    return static_cast<std::size_t>(static_cast<const std::byte*>(field_named(record, name)->member(object)) -
                                    object);
}

/// Has `change(Catalog&)` work on a copy, which the registry takes if all went well.
template <class Change>
Status extend(Registry& registry, const Change& change) {
    return allocating("registry", [&]() -> Status {
        auto catalog = std::make_shared<Catalog>(*RegistryAccess::of(registry));
        VEER_TRY(change(*catalog));
        registry = RegistryAccess::with(std::move(catalog));
        return {};
    });
}

/// A game's systems come after Veer's in each phase.
SystemSpec game_system(std::string_view name, Phase phase, Callback callback) {
    return {.name = name, .phase = phase, .order = INT_MAX, .callback = std::move(callback)};
}

}  // namespace

Status detail::register_component(Registry& registry, const Record& record,
                                  const ComponentOptions& options) noexcept {
    return extend(registry, [&](Catalog& catalog) -> Status {
        Result<ComponentSpec> spec = new_component(catalog, record, options.storing);
        VEER_TRY(spec);
        if (!options.needs.empty()) {
            const Result<ComponentId> needed = catalog.find(options.needs);
            if (!needed)
                return Error(needed.error().code(), {record.name, ".needs"}, {needed.error().cause()});
            spec->needs = *needed;
        }
        catalog.add(*spec);
        return {};
    });
}

Status detail::register_behavior(Registry& registry, const Record& record, const Record* state,
                                 Callback steer) noexcept {
    return extend(registry, [&](Catalog& catalog) -> Status {
        const auto steers = [&](ComponentId id) { return catalog.spec(id).steer != nullptr; };
        const auto behaviors = static_cast<std::size_t>(std::ranges::count_if(catalog.ids(), steers));
        VEER_TRY(check_room(record.name, behaviors, most_behaviors, "behaviors, Veer's own included"));
        Result<ComponentSpec> spec = new_component(catalog, record, Storing::shared);
        VEER_TRY(spec);
        spec->needs = id_of<Agent>;
        spec->steer = blend_desired;
        spec->blending = {offset_of(record, "enabled"), offset_of(record, "weight"),
                          offset_of(record, "priority")};

        SystemSpec system = game_system(spec->record.name, Phase::planning, steer);
        system.component = catalog.add(*spec);
        catalog.add_system(system);
        if (state == nullptr) return {};
        const Result<Record> owned =
            adopt(catalog, *state, std::string(record.name) + ".state", {.lists = false});
        VEER_TRY(owned);
        catalog.add_state(system.component, spec_for(catalog, *owned, Storing::column));
        return {};
    });
}

Status detail::register_command(Registry& registry, const Record& record, Callback apply) noexcept {
    return extend(registry, [&](Catalog& catalog) -> Status {
        VEER_TRY(check_name("command", record.name, true));
        VEER_TRY(check_room(record.name, catalog.commands().size(), most_of_a_kind, "commands"));
        const auto is_namesake = [&](const CommandSpec& other) { return other.record.name == record.name; };
        if (std::ranges::any_of(catalog.commands(), is_namesake)) return taken(record.name);
        VEER_TRY(check_free_of(record, {"command", "tick"}, "a timeline uses"));
        const Result<Record> owned = adopt(catalog, record, std::string(record.name), {.is_saved = false});
        VEER_TRY(owned);
        catalog.add_command({.record = *owned, .callback = apply});
        return {};
    });
}

Status detail::register_event(Registry& registry, const Record& record) noexcept {
    return extend(registry, [&](Catalog& catalog) -> Status {
        VEER_TRY(check_name("event", record.name, true));
        VEER_TRY(check_room(record.name, catalog.events().size(), most_of_a_kind, "events"));
        if (catalog.find_event(text_hash(record.name)) != nullptr) return taken(record.name);
        VEER_TRY(
            check_free_of(record, {"name", "tick", "occurrence"}, "logs and bindings give to each event"));
        if (record.size > GameEvent::capacity)
            return refusal(record.name, {"has ", NumberText(record.size), " bytes; an event has at most ",
                                         NumberText(GameEvent::capacity)});
        const Result<Record> owned = adopt(catalog, record, std::string(record.name),
                                           {.lists = false, .identities = true, .is_saved = false});
        VEER_TRY(owned);
        catalog.add_event(*owned);
        return {};
    });
}

Status detail::register_system(Registry& registry, std::string_view name, Phase phase,
                               Callback run) noexcept {
    return extend(registry, [&](Catalog& catalog) -> Status {
        if (name.empty() || name.size() > most_letters)
            return refusal("system", {"its name must have 1 to ", NumberText(most_letters), " bytes"});
        if (phase < Phase::before_steering || phase > Phase::after_moving)
            return refusal(name, {"has no such phase"});
        VEER_TRY(check_room(name, catalog.systems().size(), most_of_a_kind, "systems"));
        catalog.add_system(game_system(own_text(catalog, name), phase, run));
        return {};
    });
}

Status Registry::add_component(const Record& record, const ComponentOptions& options) noexcept {
    return register_component(*this, record, options);
}

Status Registry::add_behavior(const Record& record, const Record* state, Callback steer) noexcept {
    return register_behavior(*this, record, state, std::move(steer));
}

Status Registry::add_command(const Record& record, Callback apply) noexcept {
    return register_command(*this, record, std::move(apply));
}

Status Registry::add_event(const Record& record) noexcept {
    return register_event(*this, record);
}

Status Registry::add_callback(std::string_view name, Phase phase, Callback run) noexcept {
    return register_system(*this, name, phase, std::move(run));
}

}  // namespace veer
