// The corpus's batch calls through the C++ interface.

#include "reference.hpp"
#include "veer/crowd.hpp"
#include "veer/neighbor_grid.hpp"

namespace veer::corpus {
namespace {

/// A record with the arrays of one call.
struct Arrays {
    const Value& record;
    Space space;

    std::span<float> floats(const char* key) const { return get<std::span<float>>(record, key); }

    VectorsOut view(std::span<float> all) const {
        if (space == Space::xy)
            return vectors(std::span(reinterpret_cast<Vec2*>(all.data()), all.size() / 2));
        return vectors(std::span(reinterpret_cast<Vec3*>(all.data()), all.size() / 3), space);
    }

    VectorsOut view(const char* key) const { return view(floats(key)); }

    template <class T>
    std::span<const T> items(const char* key) const {
        return get<std::span<const T>>(record, key);
    }
};

Arrays arrays_of(const Value& record) {
    return {record, get<Space>(record, "space")};
}

Value results(const char* key, const Value& arrays, const BatchReport& report) {
    return with(with({}, key, arrays), "report", write(report));
}

Value steer_flock(const Value& args) {
    const Arrays in = arrays_of(*args.find("input"));
    const Arrays out{*args.find("output"), in.space};
    const std::span<float> sum = out.floats("acceleration");
    const std::span<float> separation = out.floats("separation");
    const std::span<float> alignment = out.floats("alignment");
    const std::span<float> cohesion = out.floats("cohesion");
    const FlockInput input{in.view("positions"), in.view("velocities"), in.items<Species>("species"),
                           strided(in.items<std::uint32_t>("speciesIndices")),
                           strided(in.items<std::uint64_t>("ids"))};
    const BatchReport report =
        *Flock().steer(input, {out.view(sum), out.view(separation), out.view(alignment), out.view(cohesion)});
    Value written = with(with({}, "acceleration", write(sum)), "separation", write(separation));
    written = with(with(written, "alignment", write(alignment)), "cohesion", write(cohesion));
    return results("output", written, report);
}

Value avoid_in_crowd(const Value& args) {
    const Arrays in = arrays_of(*args.find("input"));
    const Arrays out{*args.find("output"), in.space};
    const std::span<float> velocities = out.floats("velocities");
    const auto words = get<std::span<std::uint32_t>>(out.record, "memories");
    const CrowdInput input{.positions = in.view("positions"),
                           .velocities = in.view("velocities"),
                           .preferred_velocities = in.view("preferredVelocities"),
                           .goals = in.view("goals"),
                           .goal_flags = strided(in.items<std::uint8_t>("goalFlags")),
                           .kinds = in.items<CrowdKind>("kinds"),
                           .kind_indices = strided(in.items<std::uint32_t>("kindIndices")),
                           .ids = strided(in.items<std::uint64_t>("ids")),
                           .time_step = get<float>(in.record, "timeStep")};
    const Strided<CrowdMemory> memories{reinterpret_cast<CrowdMemory*>(words.data()), input.positions.count,
                                        words.size_bytes() / input.positions.count};
    const BatchReport report = *Crowd().avoid(input, {out.view(velocities), memories});
    return results("output", with(with({}, "velocities", write(velocities)), "memories", write(words)),
                   report);
}

/// C++ has no such call: its hosts call integrate() for each agent.
template <Vector V>
Value integrate_each(const Value& args) {
    const Arrays in = arrays_of(*args.find("motion"));
    const std::span<float> all[] = {in.floats("positions"), in.floats("velocities"),
                                    in.floats("accelerations")};
    const auto indices = in.items<std::uint32_t>("speciesIndices");
    for (std::size_t index = 0; index < indices.size(); ++index) {
        const auto coordinate = [&](int array, int axis) -> float& {
            return in.view(all[array]).axis(axis)[index];
        };
        V vectors[3];
        for (int array = 0; array < 3; ++array) {
            vectors[array] = {coordinate(array, 0), coordinate(array, 1)};
            if constexpr (V::dimensions == 3) vectors[array].z = coordinate(array, 2);
        }
        const BasicAgent<V> agent{vectors[0], vectors[1],
                                  in.items<Species>("species")[indices[index]].max_speed};
        const BasicAgent<V> next = *integrate(agent, vectors[2], get<float>(args, "dt"));
        for (int array = 0; array < 2; ++array) {
            const V moved = array == 0 ? next.position : next.velocity;
            coordinate(array, 0) = moved.x;
            coordinate(array, 1) = moved.y;
            if constexpr (V::dimensions == 3) coordinate(array, 2) = moved.z;
        }
    }
    return results("motion", with(with({}, "positions", write(all[0])), "velocities", write(all[1])), {});
}

Value query_grid(const Value& args, const Value& build) {
    const Arrays in = arrays_of(build);
    NeighborGrid grid;
    if (!grid.build(in.view("positions"), get<float>(build, "typicalRadius"))) std::abort();

    const auto most = get<std::optional<std::size_t>>(args, "count");
    const std::span<NearPoint> found = keep<NearPoint>(most.value_or(grid.size()));
    const auto radius = get<float>(args, "radius");
    const auto query = [&](auto at) {
        return *(most ? grid.nearest(at, found, radius) : grid.within(at, radius, found));
    };
    const auto center = get<Vec3>(args, "center");
    const Vec2 in_plane{center.x, in.space == Space::xz ? center.z : center.y};
    return with({}, "points", write(found.first(in.space == Space::xyz ? query(center) : query(in_plane))));
}

}  // namespace

std::optional<Value> answer_batch(const std::string& function, const Value& request) {
    const Value& args = *request.find("args");
    if (function == "flockSteer") return with({}, "result", steer_flock(args));
    if (function == "crowdAvoid") return with({}, "result", avoid_in_crowd(args));
    if (const Value* build = request.find("after"))
        return with({}, "result", query_grid(args, *build->find("args")));
    if (function != "integrateBatch") return std::nullopt;
    const bool is_3d = arrays_of(*args.find("motion")).space == Space::xyz;
    return with({}, "result", is_3d ? integrate_each<Vec3>(args) : integrate_each<Vec2>(args));
}

}  // namespace veer::corpus
