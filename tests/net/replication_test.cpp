#include <algorithm>
#include <set>

#include "net/views.hpp"
#include "net/wire.hpp"
#include "veer/random.hpp"

namespace veer::test {
namespace {

using Bytes = std::vector<std::byte>;
using Kind = ReplicaEvent::Kind;

/// Waves of three kinds of monster against a player who shoots back.
World battle(Space space = Space::xy) {
    World world = make_world(space);
    const float depth = space == Space::xyz ? 7.3F : 0;
    const auto kind = [&](const char* name, const MonsterAI& monster) {
        const Entity prefab = or_throw(world.create_prefab(name));
        or_throw(world.emplace(prefab, monster));
        or_throw(world.emplace(prefab, MovementPattern{.pattern = PatternKind::sine, .speed = 60}));
        or_throw(world.emplace(prefab, Hitbox{.radius = 15, .health = 20}));
        or_throw(world.add_tag(prefab, "monster"));
    };
    kind("gunner", {.shoot_interval = 0.4, .target = "Player", .aim = Aim::lead});
    kind("ringer", {.shoot_interval = 0.7, .missile = {.lifetime = 1}, .volley = {VolleyShape::ring, 5}});
    kind("homer", {.shoot_interval = 0.9, .target = "Player", .missile = {.damage = 3, .turn_rate = 1}});
    add(world, "Level", {400, 0, depth}, PlayArea{{-200, -200, -200}, {500, 200, 200}},
        Spawner{.waves = {{.prefab = "gunner", .count = 3, .time = 0, .first_shot_spread = 1},
                          {.prefab = "homer", .count = 3, .time = 1},
                          {.prefab = "ringer", .count = 3, .time = 2}}});
    add(world, "Player", {}, Hitbox{8, 1e6, Team::player},
        MovementPattern{.pattern = PatternKind::zigzag, .speed = 0},
        MonsterAI{
            .shoot_interval = 0.2, .target_tag = "monster", .aim = Aim::lead, .missile = {.radius = 9}});
    return world;
}

/// A server, with a client that has joined at once and misses nothing.
struct Session {
    explicit Session(World start) : world(std::move(start)) {
        or_throw(replicator.update(world));
        or_throw(replica.receive(welcome()));
    }

    Bytes welcome() const { return or_throw(replicator.welcome()).bytes; }
    Sky sky() const { return sky_of(world, replicator); }

    std::vector<NetMessage> step() {
        or_throw(world.step());
        return update();
    }

    std::vector<NetMessage> update() {
        std::vector<NetMessage> messages = or_throw(replicator.update(world));
        for (const NetMessage& message : messages) {
            if (message.delivery == Delivery::reliable) reliable_bytes += message.bytes.size();
            const std::vector<ReplicaEvent> news = or_throw(replica.receive(message.bytes));
            events.insert(events.end(), news.begin(), news.end());
        }
        return messages;
    }

    std::size_t count(Kind kind) const {
        return std::count_if(events.begin(), events.end(),
                             [&](const auto& event) { return event.kind == kind; });
    }

    World world;
    Replicator replicator;
    Replica replica;
    std::vector<ReplicaEvent> events;
    std::size_t reliable_bytes = 0;
};

auto as_tuples(const std::vector<ReplicaEvent>& events) {
    std::multiset<std::tuple<std::uint64_t, Kind, std::uint64_t, std::uint64_t, float>> tuples;
    for (const ReplicaEvent& event : events) {
        tuples.emplace(event.tick, event.kind, event.missile, event.body, event.damage);
    }
    return tuples;
}

TEST(Replication, ACurvedMissileIsSentOnceAndHasTheServersBits) {
    for (const Space space : {Space::xy, Space::xz, Space::xyz}) {
        World world = make_world(space);
        const auto gun = [&](const char* id, float speed, float acceleration, float turn) {
            add(world, id, {1, 2, 3},
                MonsterAI{.shoot_interval = 100,
                          .missile = {.speed = speed,
                                      .direction = {1, 0.5F, 0.3F},
                                      .lifetime = 2,
                                      .acceleration = acceleration,
                                      .angular_velocity = turn},
                          .volley = {VolleyShape::ring, 3}});
        };
        gun("Spiral", 40, 25, -1.5F);
        gun("Brake", 40, -50, 0.5F);
        gun("Rocket", 0, 90, 0);
        Session session(std::move(world));
        session.step();
        const std::size_t sent = session.reliable_bytes;
        while (session.world.tick() < 130) {
            ASSERT_TRUE(shows(session.replica, session.sky()));
            Replica late;
            or_throw(late.receive(session.welcome()));
            ASSERT_TRUE(shows(late, session.sky()));
            ASSERT_LT(session.step().back().bytes.size(), 80U);  // The poses of the guns alone.
        }
        EXPECT_EQ(session.count(Kind::missile_removed), 9U);
        EXPECT_EQ(session.reliable_bytes, sent);
    }
}

TEST(Replication, AScriptedMissileIsRightOnceItsChangeIsOverThoughAllPosesAreLost) {
    using Step = Value::Members;
    const Value::Items slow_and_split{Step{{"changeSpeed", 20}, {"over", 0.5}}, Step{{"wait", 1}},
                                      Step{{"fire", Step{{"direction", 40}}}}, "vanish"};
    const Value script = Value::Items{Step{{"fire", Step{{"bullet", Step{{"do", slow_and_split}}}}}}};
    World world = make_world(Space::xy);
    add(world, "Gun", {}, BulletPattern{or_throw(bullet_script(script))});
    add(world, "Wall", {-150, 100, 0}, MeshPrimitive{.width = 9, .height = 190}, Collider{});
    or_throw(world.set(*world.find("Gun"), "BulletPattern", "missile.stopsAtSolids", true));
    Session session(std::move(world));
    Replica deaf;
    or_throw(deaf.receive(session.welcome()));
    int reliable_messages = 0;
    while (session.world.tick() < 120) {
        for (const NetMessage& message : session.step()) {
            if (message.delivery != Delivery::reliable) continue;
            or_throw(deaf.receive(message.bytes));
            ++reliable_messages;
        }
        const auto tick = static_cast<double>(session.world.tick());
        const bool is_changing = tick > 2 && tick < 32;
        const Sky sky = session.sky();
        for (const Replica* replica : {&session.replica, is_changing ? &session.replica : &deaf}) {
            const std::vector<ReplicaMissile> shown = or_throw(replica->missiles(tick));
            ASSERT_EQ(shown.size(), sky.size()) << tick;
            for (const ReplicaMissile& seen : shown) {
                ASSERT_TRUE(same_bits(seen.position, sky.at(seen.id).position)) << tick;
                ASSERT_EQ(seen.homes, is_changing) << tick;
            }
        }
    }
    EXPECT_EQ(reliable_messages, 5);  // Fired, changing, changed, split and stopped.
}

TEST(Replication, AReplicaHasTheServersMissilesBodiesAndEvents) {
    for (const Space space : {Space::xy, Space::xz, Space::xyz}) {
        Session session(battle(space));
        std::map<Kind, std::size_t> expected;
        while (session.world.tick() < 700) {
            session.step();
            ASSERT_EQ(session.replica.tick(), session.world.tick());
            ASSERT_TRUE(shows(session.replica, session.sky()));
            for (const ReplicaBody& body : session.replica.bodies()) {
                ASSERT_EQ(session.world.position(session.world.find(body.name).value()), body.position);
            }
            expected[Kind::missile_spawned] += events_of<MissileSpawned>(session.world).size();
            expected[Kind::missile_hit] += events_of<MissileHit>(session.world).size();
            expected[Kind::missile_removed] += events_of<MissileExpired>(session.world).size();
            expected[Kind::body_removed] += events_of<EntityDestroyed>(session.world).size();
        }
        expected[Kind::body_spawned] = 9;
        for (const auto& [kind, count] : expected) {
            EXPECT_EQ(session.count(kind), count);
            EXPECT_GT(count, 5U);
        }
        for (const ReplicaEvent& event : session.events) {
            EXPECT_EQ(event.body == 0, event.kind == Kind::missile_removed);
        }
    }
}

/// Delays each message by up to 20 ticks, repeats some, and loses a third of those that it may.
class BadNetwork {
public:
    explicit BadNetwork(std::uint64_t seed) : random_(seed) {}

    void send(std::uint64_t tick, const NetMessage& message) {
        if (message.delivery == Delivery::droppable && random_() < 0.33) return;
        do {
            in_flight_.emplace(static_cast<double>(tick) + 20 * random_(), message.bytes);
        } while (random_() < 0.3);
    }

    std::optional<Bytes> take(std::uint64_t tick) {
        if (in_flight_.empty() || in_flight_.begin()->first > static_cast<double>(tick)) return std::nullopt;
        return std::move(in_flight_.extract(in_flight_.begin()).mapped());
    }

private:
    Random random_;
    std::multimap<double, Bytes> in_flight_;
};

TEST(Replication, CopesWithLateRepeatedReorderedAndLostMessagesAndALateJoin) {
    for (const std::uint64_t join : {1, 77, 200}) {
        Session session(battle());
        BadNetwork network(join);
        Replica late;
        std::vector<ReplicaEvent> events;
        std::vector<Sky> history = {Sky()};
        for (std::uint64_t tick = 1; tick <= 520; ++tick) {
            if (tick <= 500) {
                for (const NetMessage& message : session.step()) {
                    if (tick + 10 > join) network.send(tick, message);
                }
                history.push_back(session.sky());
            }
            if (tick == join) network.send(tick, {Delivery::reliable, session.welcome()});
            while (const std::optional<Bytes> bytes = network.take(tick)) {
                const std::vector<ReplicaEvent> news = or_throw(late.receive(*bytes));
                events.insert(events.end(), news.begin(), news.end());
                // A third of a second at 200 units and 1 radian a second strays by about 11.
                ASSERT_TRUE(shows(late, history.at(late.tick()), 20));
            }
        }
        EXPECT_GT(late.tick(), 480U);
        EXPECT_TRUE(std::is_sorted(events.begin(), events.end(),
                                   [](const auto& a, const auto& b) { return a.tick < b.tick; }));
        std::erase_if(session.events,
                      [&](const auto& event) { return event.tick <= join || event.tick > late.tick(); });
        EXPECT_TRUE(as_tuples(events) == as_tuples(session.events));
    }
}

TEST(Replication, AStraightMissileNeedsItsSpawnAlone) {
    World world = make_world(Space::xyz);
    add(world, "Gun", {0.1F, 0.2F, 0.3F}, MonsterAI{.shoot_interval = 99, .target = Target(-7, 3, 11)});
    Session session(std::move(world));
    Replica deaf;
    or_throw(deaf.receive(session.welcome()));
    or_throw(deaf.receive(session.step().at(0).bytes));
    const std::size_t sent = session.reliable_bytes;
    while (session.world.tick() < 200) {
        session.step();
        const Sky sky = session.sky();
        const auto shown = or_throw(deaf.missiles(static_cast<double>(session.world.tick())));
        ASSERT_EQ(shown.size(), sky.size());
        if (sky.empty()) continue;
        ASSERT_TRUE(same_bits(shown[0].position, sky.at(1).position));
    }
    EXPECT_EQ(session.reliable_bytes, sent);
    EXPECT_TRUE(or_throw(deaf.missiles(0.5)).empty());
    EXPECT_NEAR(norm(or_throw(deaf.missiles(1.5)).at(0).position - Vec3{20.1F, 0.2F, 0.3F}), 200 / 120.0,
                1e-4);
    EXPECT_TRUE(fails_with(deaf.missiles(-1), "tick"));
}

/// All reliable bytes, headers included, over the missiles of moving guns that fire on the same ticks.
double bytes_a_missile(Space space, int guns, int ring) {
    World world = make_world(space);
    for (int gun = 0; gun < guns; ++gun) {
        const auto aside = static_cast<float>(gun);
        add(world, "", {aside, 9 * aside, space == Space::xy ? 0 : 5 * aside},
            MovementPattern{.direction = {1, 2, 3}},
            MonsterAI{
                .shoot_interval = 0.1, .target = Target(5, -70, 9), .volley = {VolleyShape::ring, ring}});
    }
    Session session(std::move(world));
    while (session.world.tick() < 600) {
        session.step();
    }
    return static_cast<double>(session.reliable_bytes) /
           static_cast<double>(session.count(Kind::missile_spawned));
}

TEST(Replication, BytesAStraightMissileCostsWithItsShareOfTheMessage) {
    EXPECT_NEAR(bytes_a_missile(Space::xy, 1, 1), 27, 0.5);
    EXPECT_NEAR(bytes_a_missile(Space::xy, 10, 1), 20, 0.5);
    EXPECT_NEAR(bytes_a_missile(Space::xy, 1, 16), 10, 0.5);
    EXPECT_NEAR(bytes_a_missile(Space::xyz, 2, 1), 31, 0.5);
    // In 3D a message with only one goes over, by its header and checksum.
    EXPECT_NEAR(bytes_a_missile(Space::xyz, 1, 1), 35, 0.5);
}

TEST(Replication, SendsNoCooldownOrTarget) {
    const auto traffic = [](const MonsterAI& monster) {
        World world = make_world();
        add(world, "A", {1, 0, 0});
        add(world, "B", {2, 0, 0});
        add(world, "Monster", {}, monster);
        Session session(std::move(world));
        return std::vector{session.step().at(0).bytes, session.welcome()};
    };
    EXPECT_EQ(traffic({.shoot_interval = 3, .shoot_cooldown = 1, .target = "A"}),
              traffic({.shoot_interval = 4, .shoot_cooldown = 2, .target = "B"}));
}

TEST(Replication, AHostsEditsReachReplicasWheneverTheyAreMade) {
    Session session(battle());
    World& world = session.world;
    Random random(3);
    const auto meddle = [&] {
        const auto view = world.view<Missile>();
        const std::vector<Entity> missiles(view.begin(), view.end());
        const auto amount = static_cast<float>(random());
        const Entity made = add(world, "", {amount, 0, 0}, Missile{.velocity = {0, 9, 0}, .damage = amount});
        const Entity one = missiles.empty() ? made : missiles[random.next_bits() % missiles.size()];
        const std::uint64_t edit = random.next_bits() % 7;
        if (edit == 0) or_throw(world.set_position(one, {100 * amount, 3, 4}));
        if (edit == 1) or_throw(world.set_velocity(one, {1, 90 * amount, 0}));
        if (edit == 2) or_throw(world.set(one, "Missile", "lifetime", 4 * amount));
        if (edit == 3) or_throw(world.set(one, "Missile", "turnRate", amount < 0.5 ? 0 : 1));
        if (edit == 4) or_throw(world.spawn(one));
        if (edit == 5) or_throw(world.destroy(one));
        if (edit == 6) or_throw(world.remove<Missile>(one));
    };
    Replica late;
    while (world.tick() < 300) {
        meddle();
        or_throw(world.step());
        meddle();
        for (const NetMessage& message : session.update()) {
            or_throw(late.receive(message.bytes));
        }
        const Sky sky = session.sky();
        ASSERT_TRUE(shows(session.replica, sky));
        // By now there have been more styles than the table holds.
        if (world.tick() == 150) or_throw(late.receive(session.welcome()));
        if (world.tick() < 150) continue;
        ASSERT_TRUE(shows(late, sky));
    }
}

TEST(Replication, AMissileThatComesRoundIsShownExactlyNearTheOriginAndFarFromIt) {
    std::vector<Vec3> ends;
    for (const float x : {0.0F, 300'000.0F}) {
        World start = make_world(Space::xy);
        add(start, "Mark", {x + 1, 2, 0});
        const Entity shot =
            add(start, "Shot", {x, 0, 0},
                Missile{.velocity = {0.5F, -0.3F, 0}, .lifetime = 30, .turn_rate = 0.2F, .target = "Mark"});
        Session session(std::move(start));
        while (session.world.tick() < 1200) {
            session.step();
            ASSERT_TRUE(shows(session.replica, session.sky()));
        }
        ends.push_back(*session.world.position(shot) - Vec3{x, 0, 0});
    }
    EXPECT_LT(norm(ends[0] - ends[1]), 0.3);
}

TEST(Replication, ANewWelcomeRescuesAReplicaThatLostAReliableMessage) {
    Session session(battle());
    Replica stalled;
    const Bytes first_welcome = session.welcome();
    or_throw(stalled.receive(first_welcome));
    session.step();
    while (session.world.tick() < 100) {
        for (const NetMessage& message : session.step()) {
            or_throw(stalled.receive(message.bytes));
        }
    }
    EXPECT_EQ(stalled.tick(), 0U);
    or_throw(stalled.receive(session.welcome()));
    or_throw(stalled.receive(first_welcome));
    EXPECT_EQ(stalled.tick(), 100U);
    EXPECT_TRUE(shows(stalled, session.sky()));
}

TEST(Replication, PosesEachFitADatagram) {
    World world = make_world(Space::xyz);
    for (float place = 1; world.size() < 500; ++place) {
        add(world, "", {place, -place, 1 / place}, MovementPattern{});
    }
    Session session(std::move(world));
    const std::vector<NetMessage> messages = session.step();
    EXPECT_GT(messages.size(), 5U);
    for (const NetMessage& message : messages) {
        EXPECT_EQ(message.delivery, Delivery::droppable);
        EXPECT_LE(message.bytes.size(), 1200U);
    }
    const std::vector<ReplicaBody> bodies = session.replica.bodies();
    EXPECT_EQ(std::count_if(bodies.begin(), bodies.end(), [](const auto& body) { return body.tick == 1; }),
              500);
}

TEST(Replication, TheServerMustUpdateOnEveryTick) {
    World world;
    Replicator replicator;
    EXPECT_TRUE(fails_with(replicator.welcome(), "update()"));
    or_throw(replicator.update(world));
    EXPECT_TRUE(fails_with(replicator.update(world), "once after every step"));
    run(world, 1);
    EXPECT_TRUE(fails_with(replicator.update(world), "is at tick 60"));
}

Bytes sealed(Bytes content) {
    const std::uint32_t checksum = detail::wire::checksum_of(content);
    for (unsigned shift = 0; shift < 32; shift += 8) {
        content.push_back(static_cast<std::byte>(checksum >> shift));
    }
    return content;
}

Bytes sealed(std::initializer_list<int> content) {
    Bytes bytes;
    for (const int byte : content) {
        bytes.push_back(static_cast<std::byte>(byte));
    }
    return sealed(bytes);
}

TEST(Wire, IsAsDocumented) {
    EXPECT_EQ(detail::wire::checksum_of(std::as_bytes(std::span("123456789", 9))), 0xE3069283);
    World world = make_world();
    add(world, "Gun", {}, MonsterAI{.shoot_interval = 1});
    const std::vector<NetMessage> messages = Session(std::move(world)).step();
    ASSERT_EQ(messages.size(), 2U);
    EXPECT_EQ(messages[0].bytes, sealed({0x11, 2, 1,  // changes
                                         0,    0, 0, 0,    0x20, 0x41, 0, 0,    0,    0, 0xB4, 1, 0,  // style
                                         0xC9, 0, 0, 0xA0, 0x41, 0,    0, 0x48, 0xC3, 0, 1}));  // launch
    EXPECT_EQ(messages[1].bytes, sealed({0x12, 2, 1, 7, 1, 0}));
}

TEST(Wire, RefusesWhatNoServerWrites) {
    Replica replica;
    EXPECT_EQ(replica.receive(sealed({0x21, 1, 1})).error().code(), ErrorCode::unsupported);
    EXPECT_TRUE(fails_with(replica.receive(sealed({0x13, 1, 1})), "kind is unknown"));
    EXPECT_TRUE(fails_with(replica.receive(sealed({0x11, 1, 1, 9})), "kind is unknown"));
    EXPECT_TRUE(fails_with(replica.receive(sealed({0x12, 1, 1, 4, 1})), "out of its place"));
    EXPECT_TRUE(
        fails_with(replica.receive(sealed({0x11, 1, 1, 0x81, 0, 0, 0xC0, 0x7F})), "out of its range"));
    EXPECT_TRUE(fails_with(replica.receive(sealed({0x11, 1, 1, 0x81, 0})), "ends too soon"));
    EXPECT_TRUE(fails_with(replica.receive(sealed({0x10, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0})), "tick rate"));
    EXPECT_FALSE(replica.tick_rate());
}

TEST(Wire, AReplicaHoldsOnlySoMuch) {
    Bytes launches = {std::byte{0x11}, std::byte{5}, std::byte{5}};
    launches.resize(3 + detail::wire::most_records, std::byte{0x80});
    EXPECT_EQ(Replica().receive(sealed(launches)).error().code(), ErrorCode::limit_exceeded);
}

TEST(Wire, TruncatedOrAlteredBytesGetAnErrorAndChangeNothing) {
    Session session(battle());
    Replica replica;
    const auto damage_and_deliver = [&](const Bytes& intact, const Sky& before) {
        for (std::size_t at = 0; at < intact.size(); ++at) {
            Bytes altered = intact;
            altered[at] ^= static_cast<std::byte>(1U << (at % 8));
            ASSERT_EQ(replica.receive(altered).error().code(), ErrorCode::corrupt_data);
            ASSERT_EQ(replica.receive(std::span(intact).first(at)).error().code(), ErrorCode::corrupt_data);
        }
        // Here the checksum is right, and the fault comes after every record.
        Bytes overlong(intact.begin(), intact.end() - 3);
        overlong.back() = std::byte{9};
        ASSERT_FALSE(replica.receive(sealed(overlong)));
        ASSERT_TRUE(shows(replica, before));
        or_throw(replica.receive(intact));
    };
    damage_and_deliver(session.welcome(), {});
    while (session.world.tick() < 200 && !HasFatalFailure()) {
        const Sky before = session.sky();
        const std::vector<NetMessage> messages = session.step();
        damage_and_deliver(messages.front().bytes, before);
        or_throw(replica.receive(messages.back().bytes));
    }
}

TEST(Wire, AnyBytesUnderARightChecksumLeaveAFiniteReplica) {
    Session session(battle());
    Random random(5);
    int accepted = 0;
    while (session.world.tick() < 300) {
        const Bytes welcome = session.welcome();
        for (Bytes bytes : {welcome, session.step().front().bytes}) {
            bytes.resize(bytes.size() - 4);
            bytes[random.next_bits() % bytes.size()] = static_cast<std::byte>(random.next_bits());
            Replica replica;
            accepted += replica.receive(sealed(bytes)) ? 1 : 0;
            or_throw(replica.receive(welcome));
            for (const ReplicaMissile& missile :
                 or_throw(replica.missiles(static_cast<double>(replica.tick())))) {
                ASSERT_LE(norm(missile.position), 2e9);
            }
        }
    }
    EXPECT_GT(accepted, 100);
    EXPECT_LT(accepted, 550);
}

}  // namespace
}  // namespace veer::test
