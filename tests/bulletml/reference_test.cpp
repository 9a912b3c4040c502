// Imported patterns beside libbulletml, tick by tick, with the same random numbers.

#include <bulletml/bulletmlparser.h>
// This one needs the one before it.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <memory>
#include <numbers>

#include "bulletml/patterns.hpp"
#include "math/hash.hpp"
#include "reflect/name_table.hpp"
#include "veer/components/shooter.hpp"

namespace veer::testing {
namespace {

constexpr double degree = std::numbers::pi / 180;

class Twin;

struct Stage {
    World world;
    double rank = 0;
    int turn = 0;

    struct Shot {
        Vec3 from;
        double direction = 0;
        double speed = 0;
        std::unique_ptr<Twin> twin;  ///< Of a bullet with actions.
    };
    std::vector<Shot> shots;
};

Vec3 velocity_of(double direction, double speed, double right = 0, double down = 0) {
    return {static_cast<float>(60 * (speed * std::sin(direction * degree) + right)),
            static_cast<float>(60 * (speed * std::cos(direction * degree) - down)), 0};
}

bool is_near(Vec3 a, Vec3 b) {
    return std::hypot(a.x - b.x, a.y - b.y) <= 1e-6 * (1 + std::hypot(b.x, b.y));
}

/// What libbulletml makes of one of the world's entities. It aims from where that stands.
class Twin final : public BulletMLRunner {
public:
    template <class Source>
    Twin(Source* source, Stage& stage, double direction, double speed)
        : BulletMLRunner(source), stage_(stage), direction_(direction), speed_(speed) {}

    void play() {
        draws_ = 0;
        run();
    }

    Vec3 velocity() const { return velocity_of(direction_, speed_, right_, down_); }

    double getBulletDirection() override { return direction_; }
    double getBulletSpeed() override { return speed_; }
    double getBulletSpeedX() override { return right_; }
    double getBulletSpeedY() override { return down_; }
    double getDefaultSpeed() override { return 1; }
    double getRank() override { return stage_.rank; }
    int getTurn() override { return stage_.turn; }
    void doVanish() override { has_vanished = true; }
    void doChangeDirection(double to) override {
        direction_ = to == 360 ? to : to - 360 * std::floor(to / 360);
    }
    void doChangeSpeed(double to) override { speed_ = to; }
    void doAccelX(double to) override { right_ = to; }
    void doAccelY(double to) override { down_ = to; }

    double getAimDirection() override {
        const double aim = std::atan2(0.0 - position().x, -200.0 - position().y) / degree;
        return aim < 0 ? aim + 360 : aim;
    }

    double getRand() override {
        return detail::random_unit<double>(stage_.world.settings().seed, detail::key_of(identity.id),
                                           stage_.world.tick() + 1,
                                           detail::hash_combine(detail::key_of("BulletPattern"), draws_++));
    }

    void createSimpleBullet(double direction, double speed) override {
        stage_.shots.push_back({position(), direction, speed, nullptr});
    }

    void createBullet(BulletMLState* state, double direction, double speed) override {
        stage_.shots.push_back(
            {position(), direction, speed, std::make_unique<Twin>(state, stage_, direction, speed)});
    }

    Identity identity;
    bool has_vanished = false;

private:
    Vec3 position() const { return *stage_.world.position(identity.handle); }

    Stage& stage_;
    double direction_;
    double speed_;
    double right_ = 0;
    double down_ = 0;
    std::uint32_t draws_ = 0;
};

/// In the order in which the world makes their shots.
using Twins = std::map<std::uint64_t, std::unique_ptr<Twin>>;

void compare_motion(const World& world, Twins& twins) {
    for (auto entry = twins.begin(); entry != twins.end();) {
        const Twin& twin = *entry->second;
        const auto velocity = world.velocity(twin.identity.handle);
        ASSERT_EQ(velocity.has_value(), !twin.has_vanished) << "it vanishes on another tick";
        ASSERT_TRUE(!velocity || is_near(*velocity, twin.velocity())) << "its course differs";
        // An emitter counts as ended once one of its actions has.
        const bool is_over = twin.isEnd() && !world.has<BulletPattern>(twin.identity.handle);
        entry = !velocity || is_over ? twins.erase(entry) : std::next(entry);
    }
}

void compare_shots(Stage& stage, Twins& twins) {
    std::size_t count = 0;
    for (const Event& event : stage.world.events()) {
        const auto* fired = event_if<MissileSpawned>(event);
        if (fired == nullptr) continue;
        ASSERT_LT(count, stage.shots.size()) << "a shot too many";
        Stage::Shot& shot = stage.shots[count++];
        ASSERT_TRUE(fired->position == shot.from) << "another shooter";
        ASSERT_TRUE(is_near(fired->velocity, velocity_of(shot.direction, shot.speed)))
            << "not toward " << shot.direction << " at " << shot.speed;
        if (!shot.twin) continue;
        shot.twin->identity = fired->entity;
        twins[detail::key_of(fired->entity.id)] = std::move(shot.twin);
    }
    ASSERT_EQ(count, stage.shots.size());
}

/// Gives the number of shots that were compared.
std::size_t compare(const std::string& path, double rank, int ticks) {
    Scene scene = load_scene(imported(path, rank));
    EXPECT_TRUE(scene.diagnostics.empty()) << path;
    BulletMLParserTinyXML parser(path.c_str());
    parser.build();
    Stage stage{std::move(scene.world).value(), rank};
    // Without the play area, only a script removes a bullet.
    or_throw(stage.world.remove<PlayArea>(*stage.world.find("Player")));
    Twins twins;
    auto& emitter = twins[detail::key_of("Emitter")];
    emitter = std::make_unique<Twin>(static_cast<BulletMLParser*>(&parser), stage, 180, 0);
    emitter->identity = stage.world.identity(*stage.world.find("Emitter"));

    std::size_t shots = 0;
    for (; stage.turn < ticks && !twins.empty(); ++stage.turn) {
        SCOPED_TRACE(path + " at rank " + std::to_string(rank) + ", tick " + std::to_string(stage.turn + 1));
        stage.shots.clear();
        for (const auto& [key, twin] : twins) {
            twin->play();
        }
        or_throw(stage.world.step());
        EXPECT_TRUE(stage.world.warnings().empty());
        const int failures =
            ::testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
        compare_motion(stage.world, twins);
        compare_shots(stage, twins);
        if (::testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count() > failures)
            break;
        shots += stage.shots.size();
    }
    return shots;
}

TEST(Libbulletml, FiresTheSameShotsInEveryInstalledPattern) {
    const std::vector<std::string> paths = installed_patterns();
    ASSERT_EQ(paths.size(), 141U) << "install rrootage-data and noiz2sa-data";
    std::size_t shots = 0;
    for (const std::string& path : paths) {
        shots += compare(path, 0.5, 600) + compare(path, 0, 200) + compare(path, 1, 200);
    }
    EXPECT_GT(shots, 25'000U);
    RecordProperty("shots", static_cast<int>(shots));
}

TEST(Libbulletml, AgreesOnItsOwnSamplesWhichAreAlsoHorizontal) {
    const std::filesystem::path folder = "/usr/share/doc/libbulletml-dev/doc/sample";
    if (!std::filesystem::is_directory(folder))
        GTEST_SKIP() << "this system leaves out packages' documentation";
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().stem() == "template") continue;
        // This one's bullets begin a second action after 100 ticks, and there the two differ:
        // docs/bullets.md.
        const int ticks = entry.path().stem() == "[G_DARIUS]_homing_laser" ? 100 : 300;
        EXPECT_GT(compare(entry.path().string(), 0.5, ticks), 0U) << entry.path();
    }
}

}  // namespace
}  // namespace veer::testing
