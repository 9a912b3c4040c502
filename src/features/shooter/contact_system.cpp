// Hitboxes of different teams that touch: their events, and the harm that they do.

#include <algorithm>
#include <tuple>

#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "math/number_text.hpp"
#include "veer/components/crowd.hpp"
#include "world/entities/editing.hpp"

namespace veer::detail {

struct Contact {
    Identity player;
    Identity monster;

    friend bool operator==(const Contact&, const Contact&) = default;
};

/// Those in which an entity took part in the last step. Both sides keep each, so either can report its end.
struct HitboxContacts {
    static constexpr std::string_view type_name = "Contacts";
    List<Contact> contacts;
};

template <>
struct ScratchOf<HitboxContacts> {
    /// An entity's part in a contact.
    struct Side {
        std::uint32_t slot = 0;
        float damage = 0;  ///< A second, to it.
        std::uint32_t contact = 0;

        friend auto operator<=>(const Side&, const Side&) = default;
    };

    BallTree fewer;  ///< The smaller team: a ball around each one's move.
    std::vector<Contact> before;
    std::vector<Contact> now;
    std::vector<Contact> own;
    std::vector<Side> sides;
};

namespace {

using ContactScratch = ScratchOf<HitboxContacts>;

constexpr std::size_t most_contacts = 250'000;

/// Solids and the crowd keep bodies a little apart, so those touch at this many times the sum of their radii.
constexpr float kept_apart_reach = 1.2F;

auto order_of(const Contact& contact) {
    return std::tuple(contact.player.handle.index, contact.monster.handle.index,
                      contact.player.handle.generation, contact.monster.handle.generation);
}

bool are_kept_apart(const Storage& entities, std::uint32_t first, std::uint32_t second) {
    const auto is_on = [](const auto* component) { return component != nullptr && component->enabled; };
    return is_on(entities.find<Collider>(first)) || is_on(entities.find<Collider>(second)) ||
           (is_on(entities.find<CrowdAvoidance>(first)) && is_on(entities.find<CrowdAvoidance>(second)));
}

/// Whether they touch now, or have passed through each other within the step. Each is taken to have come at
/// its velocity.
bool are_touching(const Simulation& simulation, std::uint32_t first, std::uint32_t second) {
    const Storage& entities = simulation.entities;
    const double radii =
        static_cast<double>(hitbox_radius(simulation, first)) + hitbox_radius(simulation, second);
    const double reach = are_kept_apart(entities, first, second) ? radii * kept_apart_reach : radii;
    const Vec3d end = in_space(to_double(entities.positions[first]) - to_double(entities.positions[second]),
                               simulation.space());
    if (length(end) <= reach) return true;
    const Vec3d move =
        to_double(entities.velocities[first] - entities.velocities[second]) * simulation.exact_dt();
    // One that was touching as the step began, to within a rounding, is only leaving.
    return length(end - move) > reach * 1.01 && first_touch({end - move, end, reach}, {}).has_value();
}

IndexedBall ball_around_move(const Simulation& simulation, std::uint32_t slot) {
    const Vec3 velocity = simulation.entities.velocities[slot];
    const float stride = (abs(velocity.x) + abs(velocity.y) + abs(velocity.z)) * simulation.dt();
    return {in_space(simulation.entities.positions[slot], simulation.space()),
            hitbox_radius(simulation, slot) * kept_apart_reach + stride, slot};
}

void find_contacts(Simulation& simulation, ContactScratch& scratch) {
    const Storage& entities = simulation.entities;
    const auto team_of = [&](std::uint32_t slot) { return entities.find<Hitbox>(slot)->team; };
    std::uint32_t players = 0;
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        players += team_of(slot) == Team::player ? 1 : 0;
    }
    const std::uint32_t monsters = entities.pool(id_of<Hitbox>).size() - players;
    const Team fewer = players <= monsters ? Team::player : Team::monster;
    scratch.now.clear();
    if (players == 0 || monsters == 0) return;

    scratch.fewer.clear();
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        if (team_of(slot) == fewer) scratch.fewer.add(ball_around_move(simulation, slot));
        if (scratch.fewer.size() == min(players, monsters)) break;
    }
    scratch.fewer.build();
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        if (team_of(slot) == fewer) continue;
        const std::size_t earlier = scratch.now.size();
        const IndexedBall ball = ball_around_move(simulation, slot);
        scratch.fewer.visit_touching(ball.center, ball.radius, [&](const IndexedBall& other) {
            const std::uint32_t player = fewer == Team::player ? other.index : slot;
            const std::uint32_t monster = fewer == Team::player ? slot : other.index;
            if (are_touching(simulation, player, monster))
                scratch.now.push_back({entities.identity(player), entities.identity(monster)});
        });
        if (scratch.now.size() <= most_contacts) continue;
        scratch.now.resize(earlier);
        simulation.warn(
            {ErrorCode::limit_exceeded,
             {"Hitbox"},
             {"more than ", NumberText(most_contacts), " pairs touch; the rest are passed over"}});
        break;
    }
    std::ranges::sort(scratch.now, {}, order_of);
}

void recall_contacts(const Storage& entities, std::vector<Contact>& before) {
    before.clear();
    for (const std::uint32_t slot : entities.with<HitboxContacts>()) {
        const List<Contact>& contacts = entities.find<HitboxContacts>(slot)->contacts;
        before.insert(before.end(), contacts.begin(), contacts.end());
    }
    std::ranges::sort(before, {}, order_of);
    before.erase(std::ranges::unique(before, {}, order_of).begin(), before.end());
}

/// Reports a `Kind` for each of `contacts` that is not among `others`.
template <class Kind>
void report_missing(Simulation& simulation, std::span<const Contact> contacts,
                    std::span<const Contact> others) {
    auto other = others.begin();
    for (const Contact& contact : contacts) {
        while (other != others.end() && order_of(*other) < order_of(contact)) {
            ++other;
        }
        if (other == others.end() || order_of(*other) != order_of(contact))
            simulation.events.emplace_back(Kind{contact.player, contact.monster});
    }
}

void remember_contacts(Simulation& simulation, std::uint32_t slot, std::span<const Contact> contacts) {
    const auto* kept = simulation.entities.find<HitboxContacts>(slot);
    if (kept != nullptr && std::ranges::equal(kept->contacts, contacts)) return;
    HitboxContacts fresh;
    borrow_list(simulation.spec(id_of<HitboxContacts>).record.fields.front(),
                {std::as_bytes(contacts).data(), contacts.size()}, &fresh);
    store_component(simulation, {simulation.entities, slot}, fresh);
}

/// Deals each entity's damage, and has it remember its contacts.
void settle_contacts(Simulation& simulation, ContactScratch& scratch) {
    Storage& entities = simulation.entities;
    std::vector<ContactScratch::Side>& sides = scratch.sides;
    sides.clear();
    for (std::uint32_t index = 0; index < scratch.now.size(); ++index) {
        const std::uint32_t player = scratch.now[index].player.handle.index;
        const std::uint32_t monster = scratch.now[index].monster.handle.index;
        sides.push_back({player, entities.find<Hitbox>(monster)->contact_damage, index});
        sides.push_back({monster, entities.find<Hitbox>(player)->contact_damage, index});
    }
    // By damage too, since the rounding of a sum must not depend on the order of the slots.
    std::ranges::sort(sides);

    for (const std::uint32_t slot : entities.with<HitboxContacts>()) {
        if (!std::ranges::binary_search(sides, slot, {}, &ContactScratch::Side::slot))
            entities.pool(id_of<HitboxContacts>).erase(slot);
    }
    for (auto side = sides.begin(); side != sides.end();) {
        const std::uint32_t slot = side->slot;
        double damage = 0;
        scratch.own.clear();
        for (; side != sides.end() && side->slot == slot; ++side) {
            damage += side->damage;
            scratch.own.push_back(scratch.now[side->contact]);
        }
        float& health = entities.find_to_write<Hitbox>(slot)->health;
        health = static_cast<float>(max(health - damage * simulation.exact_dt(), 0));
        remember_contacts(simulation, slot, scratch.own);
    }
}

void touch_hitboxes(Simulation& simulation) {
    ContactScratch& scratch = simulation.scratch<HitboxContacts>();
    find_contacts(simulation, scratch);
    recall_contacts(simulation.entities, scratch.before);
    report_missing<ContactEnded>(simulation, scratch.before, scratch.now);
    report_missing<ContactBegan>(simulation, scratch.now, scratch.before);
    settle_contacts(simulation, scratch);
}

constexpr Field contact_fields[] = {field<&Contact::player>("player", ""),
                                    field<&Contact::monster>("monster", "")};
constexpr Record contact_record = record<Contact>("Contact", "", contact_fields);
constexpr Field contacts_fields[] = {field<&HitboxContacts::contacts>("contacts", "").of(contact_record)};

template <class Kind>
constexpr Field contact_event[] = {
    field<&Kind::entity>("entityId", "The one of the team player."),
    field<&Kind::other>("otherId", "The one of the team monster."),
};

}  // namespace

void register_contacts(Catalog& catalog) {
    catalog.add<HitboxContacts>("", contacts_fields, {.is_private = true});
    catalog.add_event<ContactBegan>("Two hitboxes of different teams came to touch.",
                                    contact_event<ContactBegan>);
    catalog.add_event<ContactEnded>("They have parted, or one of them is gone.", contact_event<ContactEnded>);
    catalog.add_system({.name = "touch hitboxes",
                        .phase = Phase::contact,
                        .has_work = has_any<Hitbox, HitboxContacts>,
                        .run = touch_hitboxes});
}

}  // namespace veer::detail
