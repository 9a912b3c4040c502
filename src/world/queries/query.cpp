// World: queries, and destroying what they find.

#include "world/queries/query.hpp"

#include <algorithm>

#include "reflect/validation.hpp"
#include "veer/float_guard.hpp"
#include "world/commands/commands.hpp"
#include "world/entities/editing.hpp"
#include "world/queries/region.hpp"
#include "world/queries/sieve.hpp"

namespace veer {
namespace detail {
namespace {

/// Keeps the first of what it is offered in a heap, which has the last of those on top.
class Ranking {
public:
    Ranking(const Storage& entities, const Query& query, std::span<Found> room)
        : keys_(entities.keys()),
          room_(query.nearest == 0 ? room : room.first(min(room.size(), query.nearest))),
          most_(query.nearest == 0 ? most_entities : query.nearest),
          is_by_distance_(query.nearest > 0 || query.to) {}

    /// False if this one, and any that would come after it, makes no difference.
    bool offer(const Found& found) {
        const auto before = [this](const Found& a, const Found& b) { return is_before(a, b); };
        if (count_ < room_.size()) {
            room_[count_++] = found;
            if (count_ == room_.size()) std::ranges::make_heap(room_, before);
            return true;
        }
        ++count_;
        if (room_.empty() || !is_before(found, room_.front())) return count_ < most_;
        std::ranges::pop_heap(room_, before);
        room_.back() = found;
        std::ranges::push_heap(room_, before);
        return true;
    }

    /// None at a greater distance makes a difference.
    float farthest() const {
        if (count_ < most_) return infinity<float>;
        return room_.empty() ? -1 : room_.front().distance;
    }

    std::size_t finish() {
        std::ranges::sort(room_.first(min(count_, room_.size())),
                          [this](const Found& a, const Found& b) { return is_before(a, b); });
        return min(count_, most_);
    }

private:
    bool is_before(const Found& a, const Found& b) const {
        if (!is_by_distance_) return a.entity.index < b.entity.index;
        return a.distance != b.distance ? a.distance < b.distance
                                        : keys_[a.entity.index] < keys_[b.entity.index];
    }

    std::span<const std::uint64_t> keys_;
    std::span<Found> room_;
    std::size_t most_;
    std::size_t count_ = 0;
    bool is_by_distance_;
};

const BallTree* tree_for(Simulation& simulation, const EntityFilter& filter) {
    const bool may_move_unseen =
        simulation.stepped != nullptr && simulation.is_lending() && simulation.loans.positions;
    if (may_move_unseen) return nullptr;
    while (simulation.is_indexing.exchange(true, std::memory_order_acquire)) {
    }
    const Undo unlocking([&] { simulation.is_indexing.store(false, std::memory_order_release); });
    return simulation.index.tree_of(simulation, filter);
}

/// Calls `offer(slot, distance)` for what is in the query's region, in any order, but may leave out what is
/// beyond `farthest()`. A negative distance is a miss. `offer` returns false as Ranking::offer() does.
template <class Farthest, class Offer>
void search_entities(Simulation& simulation, const Query& query, ComponentId component,
                     const Farthest& farthest, const Offer& offer) {
    const Storage& entities = simulation.entities;
    const EntityFilter filter{query.tag, query.team, component};
    const Region region(query, simulation.space());
    const std::uint32_t ignored = entities.slot_of(query.ignored);
    const auto consider = [&](const IndexedBall& ball) {
        if (ball.index != ignored) offer(ball.index, region.distance_of(ball));
    };
    const BallTree* tree = tree_for(simulation, filter);
    Sieve sieve(simulation, filter);
    if (tree == nullptr) return sieve.for_each(consider);

    const EntityIndex& index = simulation.index;
    for (const std::uint32_t slot : index.edited()) {
        if (const std::optional<IndexedBall> ball = sieve.ball_in(slot)) consider(*ball);
    }
    const auto reaches = [&](const Aabb& centers, float radius) {
        return region.may_reach(centers, radius, farthest());
    };
    tree->search(region.center(), reaches, [&](const IndexedBall& ball) {
        const float distance = region.distance_of(ball);
        if (distance < 0 || ball.index == ignored || index.is_edited(ball.index)) return true;
        // A cast touches the larger balls of a pile sooner.
        return !entities.has<Transform>(ball.index) || offer(ball.index, distance) || query.to;
    });
}

/// A Query as a command holds it.
struct DespawnAllArguments {
    Vec3 center;
    std::optional<float> radius;
    std::optional<Vec3> direction;
    float arc = Query().arc;
    std::optional<Vec3> min;
    std::optional<Vec3> max;
    std::optional<Vec3> to;
    int nearest = 0;
    Name tag;
    std::optional<Team> team;
    Name component;
    EntityRef ignored;
    bool as_points = false;
};

Status check_query(const Query& query, Space space) {
    constexpr Field point{.type = FieldType::vector};
    VEER_TRY(check_item(point, &query.center, "query.center"));
    if (query.radius) VEER_TRY(check_number(Field{}.at_least(0), *query.radius, "query.radius"));
    if (query.team && *query.team != Team::monster && *query.team != Team::player)
        return Error(ErrorCode::invalid_argument, "query.team", "must be monster or player");
    if (query.to) VEER_TRY(check_item(point, &*query.to, "query.to"));
    if (query.direction) {
        if (query.to)
            return Error(ErrorCode::invalid_argument, "query.direction",
                         "is for a cone; a cast takes only to");
        VEER_TRY(check_item(point, &*query.direction, "query.direction"));
        VEER_TRY(check_direction("query.direction", *query.direction, space));
        VEER_TRY(check_number(Field{}.between(0, 6.2832), query.arc, "query.arc"));
    }
    if (!query.min && !query.max) return {};
    if (!query.min || !query.max) {
        return Error(ErrorCode::invalid_argument, query.min ? "query.max" : "query.min",
                     "is missing; a box needs both corners");
    }
    VEER_TRY(check_item(point, &*query.min, "query.min"));
    VEER_TRY(check_item(point, &*query.max, "query.max"));
    return check_corners("query.min", *query.min, *query.max, space);
}

Result<ComponentId> component_of(const Simulation& simulation, const Query& query) {
    return query.component.empty() ? ComponentId::none : simulation.catalog->find(query.component);
}

Result<std::size_t> destroy_found(Simulation& simulation, const Query& query, ComponentId component) {
    VEER_TRY(check_query(query, simulation.space()));
    if (query.tag.empty() && !query.team && component == ComponentId::none) {
        return Error(ErrorCode::invalid_argument, "query",
                     "would destroy the level too; name a tag, a team or a component");
    }
    std::vector<std::uint64_t>& doomed = simulation.index.doomed;
    doomed.assign((std::size_t{simulation.entities.slot_count()} + 63) / 64, 0);
    const auto doom = [words = doomed.data()](std::uint32_t slot, float distance) {
        words[slot / 64] |= static_cast<std::uint64_t>(distance >= 0) << slot % 64;
        return true;
    };
    if (query.nearest == 0) {
        search_entities(simulation, query, component, [] { return infinity<float>; }, doom);
    } else {
        std::vector<Found>& nearest = simulation.index.nearest;
        nearest.resize(min(query.nearest, simulation.entities.size()));
        for (const Found& found :
             std::span(nearest).first(find_entities(simulation, query, component, nearest))) {
            doom(found.entity.index, found.distance);
        }
    }
    const std::size_t count = simulation.entities.pool(id_of<Transform>).count_among(doomed);
    if (count > 0) destroy_entities(simulation, doomed);
    return count;
}

constexpr std::string_view query_teams[] = {"monster", "player"};

constexpr Field despawn_all_fields[] = {
    field<&DespawnAllArguments::center>("center", "Distances are measured from here.").in("units"),
    field<&DespawnAllArguments::radius>("radius", "Those that touch this ball around `center`.")
        .in("units")
        .at_least(0),
    field<&DespawnAllArguments::direction>("direction", "Those that touch the cone that opens this way."),
    field<&DespawnAllArguments::arc>("arc", "From one side of that cone to the other.")
        .in("radians")
        .between(0, 6.2832),
    field<&DespawnAllArguments::min>("min", "Those that touch the box from here to `max`.").in("units"),
    field<&DespawnAllArguments::max>("max", "The box's highest corner.").in("units"),
    field<&DespawnAllArguments::to>("to", "Those that the ball touches on its way from `center` to here.")
        .in("units"),
    field<&DespawnAllArguments::nearest>("nearest", "Only so many, the nearest. 0: all.").at_least(0),
    field<&DespawnAllArguments::tag>("tag", "Those with this tag."),
    field<&DespawnAllArguments::team>("team", "The hitboxes and missiles of this team.").one_of(query_teams),
    field<&DespawnAllArguments::component>("component", "Those with this component."),
    field<&DespawnAllArguments::ignored>("ignored", "An entity to spare."),
    field<&DespawnAllArguments::as_points>("asPoints", "Entities count by their positions alone."),
};

Status despawn_all(Simulation& simulation, const QueuedCommand& command) {
    const auto& given = as<DespawnAllArguments>(command.arguments());
    const Storage& entities = simulation.entities;
    const Query query{.center = given.center,
                      .radius = given.radius,
                      .direction = given.direction,
                      .arc = given.arc,
                      .min = given.min,
                      .max = given.max,
                      .to = given.to,
                      .nearest = static_cast<std::uint32_t>(given.nearest),
                      .tag = given.tag,
                      .team = given.team,
                      .ignored = entities.identity(entities.slot_of(given.ignored)).handle,
                      .as_points = given.as_points};
    simulation.index.clear();  // The commands before it tell the index of no edit.
    VEER_TRY(destroy_found(simulation, query, command.component));
    return {};
}

}  // namespace

std::size_t find_entities(Simulation& simulation, const Query& query, ComponentId component,
                          std::span<Found> found) {
    const Storage& entities = simulation.entities;
    Ranking ranking(entities, query, found);
    search_entities(
        simulation, query, component, [&] { return ranking.farthest(); },
        [&](std::uint32_t slot, float distance) {
            return distance < 0 || ranking.offer({entities.handle(slot), distance});
        });
    return ranking.finish();
}

void register_queries(Catalog& catalog) {
    catalog.add_command(
        {record<DespawnAllArguments>("despawnAll",
                                     "Removes all that a query finds. Give a tag, a team or a component.",
                                     despawn_all_fields),
         despawn_all, CommandForm::filter});
}

}  // namespace detail

using namespace detail;

Result<std::size_t> World::query(const Query& query, std::span<Found> found) noexcept {
    const FloatGuard guard;
    VEER_TRY(check_query(query, state_->space()));
    const Result<std::size_t> count = allocating("query", [&]() -> Result<std::size_t> {
        const Result<ComponentId> component = component_of(*state_, query);
        VEER_TRY(component);
        return find_entities(*state_, query, *component, found);
    });
    if (!count && count.error().code() == ErrorCode::out_of_memory) state_->fail(count.error());
    return count;
}

Result<std::size_t> World::destroy_all(const Query& query) noexcept {
    const FloatGuard guard;
    return editing(*state_, "query", [&]() -> Result<std::size_t> {
        const Result<ComponentId> component = component_of(*state_, query);
        VEER_TRY(component);
        const Result<std::size_t> count = destroy_found(*state_, query, *component);
        if (count && *count > 0) tidy_names(*state_);
        return count;
    });
}

}  // namespace veer
