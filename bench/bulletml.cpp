// Real BulletML patterns in a world, against libbulletml with the least host that can move its bullets.

#include "benchmarks.hpp"

#ifdef VEER_HAS_LIBBULLETML

#include <bulletml/bulletmlparser.h>
// This one needs the one before it.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <memory>
#include <numbers>

#include "bulletml/patterns.hpp"
#include "veer/components.hpp"
#include "veer/random.hpp"

namespace veer::bench {
namespace {

constexpr int ticks_played = 300;
constexpr int emitters_a_pattern = 20;
constexpr double degree = std::numbers::pi / 180;

class HostedBullet;

struct Host {
    struct Plain {
        Vec2 position;
        Vec2 velocity;
    };

    int turn = 0;
    double shots = 0;
    Random random{1};
    std::vector<Plain> plain;
    std::vector<std::unique_ptr<HostedBullet>> scripted;
};

Vec2 stride_of(double direction, double speed) {
    return {static_cast<float>(speed * std::sin(direction * degree)),
            static_cast<float>(speed * std::cos(direction * degree))};
}

class HostedBullet final : public BulletMLRunner {
public:
    template <class Source>
    HostedBullet(Source* source, Host& host, Vec2 position, double direction, double speed)
        : BulletMLRunner(source), host_(host), position_(position), direction_(direction), speed_(speed) {}

    /// False once it needs its script no more.
    bool play() {
        run();
        if (std::exchange(has_changed_, false))
            velocity_ =
                stride_of(direction_, speed_) + Vec2{static_cast<float>(right_), -static_cast<float>(down_)};
        if (has_vanished_) return false;
        if (!is_emitter && isEnd()) {
            host_.plain.push_back({position_, velocity_});
            return false;
        }
        position_ = position_ + velocity_;
        return true;
    }

    double getBulletDirection() override { return direction_; }
    double getAimDirection() override { return std::atan2(-position_.x, -200 - position_.y) / degree; }
    double getBulletSpeed() override { return speed_; }
    double getBulletSpeedX() override { return right_; }
    double getBulletSpeedY() override { return down_; }
    double getDefaultSpeed() override { return 1; }
    double getRank() override { return 0.5; }
    double getRand() override { return host_.random(); }
    int getTurn() override { return host_.turn; }
    void doVanish() override { has_vanished_ = true; }
    void doChangeDirection(double to) override { change(direction_, to); }
    void doChangeSpeed(double to) override { change(speed_, to); }
    void doAccelX(double to) override { change(right_, to); }
    void doAccelY(double to) override { change(down_, to); }

    void createSimpleBullet(double direction, double speed) override {
        ++host_.shots;
        host_.plain.push_back({position_, stride_of(direction, speed)});
    }

    void createBullet(BulletMLState* state, double direction, double speed) override {
        ++host_.shots;
        host_.scripted.push_back(std::make_unique<HostedBullet>(state, host_, position_, direction, speed));
    }

    bool is_emitter = false;

private:
    void change(double& number, double to) {
        number = to;
        has_changed_ = true;
    }

    Host& host_;
    Vec2 position_;
    Vec2 velocity_;
    double direction_;
    double speed_;
    double right_ = 0;
    double down_ = 0;
    bool has_changed_ = true;
    bool has_vanished_ = false;
};

void step_host(Host& host) {
    for (std::size_t index = 0, count = host.scripted.size(); index < count; ++index) {
        HostedBullet& bullet = *host.scripted[index];
        if (!bullet.play()) host.scripted[index].reset();
    }
    std::erase(host.scripted, nullptr);
    for (Host::Plain& bullet : host.plain) {
        bullet.position = bullet.position + bullet.velocity;
    }
    std::erase_if(host.plain, [](const Host::Plain& bullet) {
        return std::abs(bullet.position.x) > 240 || std::abs(bullet.position.y + 80) > 240;
    });
    ++host.turn;
}

/// Each of these gives the seconds for one shot's whole life, and leaves out the loading.
double time_libbulletml(const std::vector<std::string>& paths, double& shots) {
    double seconds = 0;
    shots = 0;
    for (const std::string& path : paths) {
        BulletMLParserTinyXML parser(path.c_str());
        parser.build();
        Host host;
        for (int index = 0; index < emitters_a_pattern; ++index) {
            host.scripted.push_back(
                std::make_unique<HostedBullet>(static_cast<BulletMLParser*>(&parser), host, Vec2{}, 180, 0));
            host.scripted.back()->is_emitter = true;
        }
        seconds += ticks_played * repeated_seconds(ticks_played, [&] { step_host(host); });
        shots += host.shots;
    }
    return seconds / shots;
}

double time_imports(const std::vector<std::string>& paths, double& shots) {
    double seconds = 0;
    shots = 0;
    for (const std::string& path : paths) {
        World world = load_scene(testing::imported(path, 0.5)).world.value();
        const BulletPattern pattern = *world.get<BulletPattern>(*world.find("Emitter"));
        for (int index = 1; index < emitters_a_pattern; ++index) {
            or_throw(world.emplace(or_throw(world.create()), pattern));
        }
        seconds += ticks_played * repeated_seconds(ticks_played, [&] {
                       or_throw(world.step());
                       for (const Event& event : world.events()) {
                           shots += event_if<MissileSpawned>(event) != nullptr ? 1 : 0;
                       }
                   });
    }
    return seconds / shots;
}

}  // namespace

void bulletml(const Settings& settings) {
    const std::vector<std::string> paths = testing::installed_patterns();
    require(paths.size() == 141, "install rrootage-data and noiz2sa-data");
    double their_shots = 0;
    double own_shots = 0;
    compare("bulletml", Ratio::speed,
            {{"libbulletml", [&] { return time_libbulletml(paths, their_shots); }},
             {"Veer", [&] { return time_imports(paths, own_shots); }, 5}},
            settings.repeats.value_or(3));
    require(std::abs(own_shots / their_shots - 1) < 0.02, "the two fire different numbers of shots");
}

}  // namespace veer::bench

#else

void veer::bench::bulletml(const Settings& /*settings*/) {
    record_table({{"bulletml"}, {"Left out, since libbulletml or the program is not in this build"}});
}

#endif
