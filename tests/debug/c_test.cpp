#include <gtest/gtest.h>

#include <span>

#include "veer/veer.h"

namespace {

class DebugDrawingInC : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(veer_world_create(nullptr, &world_), VEER_OK);
        ASSERT_EQ(veer_world_create_entity(world_, "Bare", &bare_), VEER_OK);
        ASSERT_EQ(veer_world_create_entity(world_, "A", &agent_), VEER_OK);
        add("MeshPrimitive",
            R"({"primitive": "sphere", "diameter": 3, "position": [1, 2, 0], "color": "#102030"})");
        add("Seek", R"({"target": [9, 0, 0]})");
        add("Boundary", R"({"radius": 70})");
    }
    void TearDown() override { veer_world_destroy(world_); }

    void add(const char* component, const char* json) const {
        ASSERT_EQ(veer_world_add_json(world_, agent_, component, json), VEER_OK) << veer_last_error();
    }

    veer_world world_ = 0;
    veer_entity bare_ = 0;
    veer_entity agent_ = 0;
    const veer_debug_shape* shapes_ = nullptr;
    size_t count_ = 0;
};

TEST_F(DebugDrawingInC, AnEntityGivesItsArrows) {
    veer_debug_options options;
    ASSERT_EQ(veer_debug_options_defaults(&options, sizeof options), VEER_OK);
    EXPECT_EQ(options.arrow_seconds, 1);
    options.arrow_seconds = 3;
    ASSERT_EQ(veer_world_debug_entity(world_, agent_, &options, &shapes_, &count_), VEER_OK);
    int arrows = 0;
    for (const veer_debug_shape& shape : std::span(shapes_, count_)) {
        if (shape.topic != VEER_DEBUG_TOPIC_CONTRIBUTION) continue;
        ++arrows;
        EXPECT_EQ(shape.kind, VEER_DEBUG_KIND_ARROW);
        EXPECT_STREQ(shape.label, "Seek");
        EXPECT_FLOAT_EQ(shape.value.x, 20);
        EXPECT_FLOAT_EQ(shape.to.x, 31);
        EXPECT_EQ(shape.to.y, 2);
    }
    EXPECT_EQ(arrows, 1);

    EXPECT_EQ(veer_world_debug_entity(world_, bare_, nullptr, &shapes_, &count_), VEER_OK);
    EXPECT_EQ(count_, 0U);
    EXPECT_EQ(veer_world_debug_entity(world_, 0, nullptr, &shapes_, &count_), VEER_NOT_FOUND);
    EXPECT_EQ(veer_world_debug_entity(world_, agent_, nullptr, nullptr, &count_), VEER_INVALID_ARGUMENT);
}

TEST_F(DebugDrawingInC, TheSceneryHasItsBoundary) {
    ASSERT_EQ(veer_world_debug_scenery(world_, &shapes_, &count_), VEER_OK);
    ASSERT_EQ(count_, 1U);
    EXPECT_EQ(shapes_->kind, VEER_DEBUG_KIND_CIRCLE);
    EXPECT_EQ(shapes_->topic, VEER_DEBUG_TOPIC_BOUNDARY);
    EXPECT_EQ(shapes_->radius, 70);
    EXPECT_EQ(shapes_->color, 0x4A5E82U);
    EXPECT_STREQ(shapes_->component, "Boundary");
    EXPECT_STREQ(shapes_->label, "");
}

TEST_F(DebugDrawingInC, FiguresLeaveOutWhatHasNoPosition) {
    const veer_figure* figure = nullptr;
    const veer_figure_run* run = nullptr;
    size_t runs = 0;
    ASSERT_EQ(veer_world_figures(world_, &figure, &count_, &run, &runs), VEER_OK);
    ASSERT_EQ(count_, 1U);
    ASSERT_EQ(runs, 1U);
    EXPECT_EQ(run->role, VEER_FIGURE_ROLE_AGENT);
    EXPECT_EQ(run->count, 1U);
    EXPECT_EQ(veer_entity{figure->generation} << 32U | figure->slot, agent_);
    EXPECT_EQ(figure->shape, VEER_FIGURE_SHAPE_SPHERE);
    EXPECT_EQ(figure->position.y, 2);
    EXPECT_EQ(figure->size.z, 3);
    EXPECT_EQ(figure->green, 0x20);
    EXPECT_EQ(figure->has_mesh_color, 1);
    EXPECT_EQ(veer_world_figures(world_, &figure, &count_, nullptr, &runs), VEER_INVALID_ARGUMENT);
}

}  // namespace
