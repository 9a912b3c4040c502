// A job for an installed library, in C++. It prints the hash of a world, which must be the same by every
// route.

#include <cinttypes>
#include <cstdio>
#include <string>
#include <veer/veer.hpp>

namespace {

template <class T>
T require(veer::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message());
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace

int main() {
    require(veer::self_test());

    const veer::ThreadPool pool = require(veer::ThreadPool::make(2));
    veer::World world;
    world.set_executor(pool.executor());
    for (int index = 0; index < 50; ++index) {
        const veer::Entity fish = require(world.create("Fish#" + std::to_string(index)));
        require(world.emplace(fish, veer::Separation{}));
        require(world.emplace(fish, veer::Arrive{.target = {30, 0, 40}}));
    }
    for (int tick = 0; tick < 600; ++tick) {
        require(world.step());
    }
    const veer::Vec3 reached = world.positions()[0];
    if (require(veer::distance(reached, {0, 0, 0})) < 10) return 1;
    std::printf("%016" PRIx64 "\n", world.hash());
}
