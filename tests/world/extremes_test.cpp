// Every component, with every field at the ends of its range: the state must stay valid.

#include <algorithm>

#include "reflect/validation.hpp"
#include "veer/random.hpp"
#include "world/access.hpp"
#include "world/entities/editing.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

using detail::ComponentId;

/// Makes up values from the field tables, so that new components join by themselves.
class Inventor {
public:
    explicit Inventor(std::uint64_t seed) : random_(seed) {}

    std::size_t pick(std::size_t count) {
        return static_cast<std::size_t>(random_() * static_cast<double>(count));
    }

    Value record(const Record& table) {
        Value::Members members;
        for (const Field& field : table.fields) {
            if (field.is_state || (!field.is_required && pick(3) == 0)) continue;
            members.push_back({std::string(field.name), field_value(field)});
        }
        return members;
    }

private:
    Value script() {
        using Step = Value::Members;
        const auto any = [&] { return number(Field{}); };
        Value::Items steps{Step{{"changeSpeed", Step{{"sequence", any()}}}, {"over", any()}},
                           Step{{"changeDirection", Step{{"relative", any()}}}, {"over", any()}},
                           Step{{"accelerate", Step{{"x", any()}}}}, Step{{"wait", any()}}};
        const Step shot{{"direction", any()}, {"speed", any()}, {"bullet", Step{{"do", steps}}}};
        steps.insert(steps.begin(), Step{{"fire", shot}});
        return steps;
    }

    Value field_value(const Field& field) {
        if (field.is_tree) return script();
        if (field.multiplicity != detail::Multiplicity::list) return item(field);
        Value::Items items(pick(4));
        for (Value& each : items) {
            each = item(field);
        }
        return items;
    }

    double number(const Field& field) {
        const double choices[] = {0, 1e-44, 1e-20, 1e-3, 1, 1, 3, -3, 1e4, field.lowest, field.highest};
        return std::clamp(choices[pick(std::size(choices))], field.lowest, field.highest);
    }

    Value vector(const Field& field) { return Value::Items{number(field), number(field), number(field)}; }
    Value id() { return "E" + std::to_string(pick(12)); }

    Value item(const Field& field) {
        switch (field.type) {
            case FieldType::boolean:
                return pick(4) != 0;
            case FieldType::integer:
            case FieldType::count:
                return std::floor(std::min(number(field), 50.0));
            case FieldType::real:
            case FieldType::precise:
                return number(field);
            case FieldType::choice:
                return field.choices[pick(field.choices.size())];
            case FieldType::vector:
            case FieldType::rotation:
                return vector(field);
            case FieldType::target:
                return pick(2) == 0 ? id() : vector(field);
            case FieldType::record:
                return record(*field.record);
            case FieldType::color:
                return "#123";
            default:
                return id();
        }
    }

    Random random_;
};

void expect_valid(const World& world) {
    const detail::Storage& entities = detail::WorldAccess::of(world).entities;
    for (const ComponentId id : detail::standard_catalog()->ids()) {
        const Record& record = detail::standard_catalog()->spec(id).record;
        for (const std::uint32_t slot : entities.pool(id).slots()) {
            detail::Draft component(record);
            detail::load_component(entities, slot, id, component.data());
            ASSERT_TRUE(succeeds(detail::check_record(record, component.data(), record.name)));
            ASSERT_NEAR(norm(entities.forwards[slot]), 1, 1e-5);
        }
    }
}

TEST(Extremes, NoStepLeavesAFieldOutsideItsRange) {
    std::size_t components_taken = 0;
    for (std::uint64_t seed = 0; seed < 150 && !HasFatalFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Inventor inventor(seed);
        const double tick_rates[] = {1, 60, 10'000};
        World world = make_world(static_cast<Space>(seed % 3), tick_rates[inventor.pick(3)]);
        for (int made = 0; made < 12; ++made) {
            const Entity entity = or_throw(world.create("E" + std::to_string(made)));
            or_throw(world.add_tag(entity, "E" + std::to_string(made % 3)));
            for (const ComponentId id : detail::standard_catalog()->ids()) {
                if (detail::standard_catalog()->spec(id).is_private || inventor.pick(4) != 0) continue;
                detail::Reader reader(world.settings().space);
                detail::merge_component(world, entity, id,
                                        inventor.record(detail::standard_catalog()->spec(id).record), reader);
                components_taken += reader.problems.empty() ? 1 : 0;
            }
        }
        for (int tick = 0; tick < 8 && world.size() < 200; ++tick) {
            or_throw(world.step());
        }
        expect_valid(world);
    }
    EXPECT_GT(components_taken, 5000U);
}

}  // namespace
}  // namespace veer::test
