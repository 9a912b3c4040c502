// What takes C++ to check: the corpus's scenes through both interfaces, and calls from several threads.
// Usage: capi_beside_cpp CORPUS

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>

#include "checks.h"
#include "veer/scene.hpp"
#include "veer/veer.h"

namespace {

std::string read_file(const char* path) {
    std::string text;
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr) return text;
    for (int letter = std::fgetc(file); letter != EOF; letter = std::fgetc(file)) {
        text += static_cast<char>(letter);
    }
    std::fclose(file);
    return text;
}

void compare_events(const veer::World& native, veer_world world) {
    const veer_event* events = nullptr;
    std::size_t count = 0;
    MUST(veer_world_events(world, nullptr, &events, &count));
    if (!SAME(count, native.events().size())) return;
    for (std::size_t index = 0; index < count; ++index) {
        const char* json = "";
        MUST(veer_to_json(&events[index].payload, nullptr, &json));
        SAME(events[index].name, veer::event_name(native.events()[index]));
        SAME(json, veer::to_json(native.describe(native.events()[index])));
    }
}

void compare_scene(const std::string& name, int ticks) {
    context = name.c_str();
    const std::string_view text = veer::find_builtin_scene(name)->text;
    veer::World native = *veer::load_scene(text).world;
    veer_scene scene{};
    MUST(veer_load_scene(text.data(), text.size(), nullptr, &scene));
    for (int tick = 0; tick < ticks; ++tick) {
        CHECK(native.step().has_value());
        MUST(veer_world_step(scene.world));
        compare_events(native, scene.world);
    }
    std::uint64_t hash = 0;
    MUST(veer_world_hash(scene.world, &hash));
    SAME(hash, native.hash());
    MUST(veer_world_destroy(scene.world));
    context = "";
}

/// Whether this thread's objects, loans and errors stayed its own while it read a shared world.
bool work_beside_others(veer_world shared, const std::string& name) {
    bool is_well = true;
    for (int round = 0; round < 300; ++round) {
        veer_world own = 0;
        veer_entity entity = 0;
        const char* id = "";
        std::uint64_t hash = 0;
        is_well &= veer_world_create(nullptr, &own) == VEER_OK;
        is_well &= veer_world_create_entity(own, name.c_str(), &entity) == VEER_OK;
        is_well &= veer_world_id(own, entity, &id) == VEER_OK;
        is_well &= veer_world_remove(own, entity, name.c_str()) == VEER_NOT_FOUND;
        is_well &= veer_world_hash(shared, &hash) == VEER_OK;
        is_well &= veer_world_destroy(own) == VEER_OK;
        is_well &= id == name && std::strstr(veer_last_error(), name.c_str()) != nullptr;
    }
    return is_well;
}

void use_two_threads() {
    veer_world shared = 0;
    MUST(veer_world_create(nullptr, &shared));
    bool other_is_well = false;
    std::thread other([&] { other_is_well = work_beside_others(shared, "Left"); });
    CHECK(work_beside_others(shared, "Right"));
    other.join();
    CHECK(other_is_well);
    MUST(veer_world_destroy(shared));
}

/// A host may save its game in the destructor of a global, which runs after those of the thread's objects.
struct CallsAtExit {
    ~CallsAtExit() {
        const char* json = "";
        const veer_value nothing{};
        if (veer_to_json(&nothing, nullptr, &json) != VEER_OK || std::strcmp(json, "null") != 0) std::abort();
    }
} const calls_at_exit;

}  // namespace

int main(int count, char** arguments) {
    const veer::Value corpus = *veer::from_json(read_file(arguments[count - 1]));
    for (const veer::Value& scene : *corpus.find("scenes")->items()) {
        compare_scene(*scene.find("scene")->text(), static_cast<int>(*scene.find("ticks")->number()));
    }
    use_two_threads();
    return finish();
}
