#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <set>
#include <string>

#include "tests/e2e/test_server.h"
#include "wend/v1/tick.pb.h"

namespace wend::e2e {
namespace {

using Xyz = std::array<float, 3>;

void Put(Xyz at, v1::Point* point) {
  point->set_x(at[0]);
  point->set_y(at[1]);
  point->set_z(at[2]);
}

Xyz XyzOf(const v1::Point& point) { return {point.x(), point.y(), point.z()}; }

// A floor 20 by 10 with y up, and a balcony 4 above its first 4.
constexpr const char* kBalconyObj =
    "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\nv 0 4 0\nv 0 4 10\nv 4 4 10\nv 4 4 0\nf 5 "
    "6 7 8\n";

class Meshes : public testing::Test {
 protected:
  Meshes() {
    v1::CreateWorldRequest options;
    options.set_is_navmesh(true);
    server_.Load("hall", "hall.obj", kBalconyObj, options);
    tick_.set_world("hall");
  }

  v1::TickResponse Send() { return Must(server_.client().Call<v1::TickResponse>(tick_)); }

  void AddWalk(Xyz start, Xyz goal) {
    v1::WalkQuery& walk = *tick_.add_walks();
    Put(start, walk.mutable_start());
    Put(goal, walk.mutable_goal());
  }

  void AddRandomPoints(Xyz start, float range) {
    for (int seed = 0; seed < 200; ++seed) {
      v1::RandomPointQuery& query = *tick_.add_random_points();
      Put(start, query.mutable_start());
      query.set_range(range);
      query.set_seed(seed);
    }
  }

  TestServer server_;
  v1::TickRequest tick_;
};

TEST_F(Meshes, AnswerSmallQueriesFloorByFloor) {
  v1::Obstacle& well = *tick_.add_edits()->mutable_add_obstacle();
  well.set_id("well");
  Put({2, 0, 5}, well.mutable_circle()->mutable_centre());
  well.mutable_circle()->set_radius(1);
  Put({4.5, 4, 5}, tick_.add_nearest()->mutable_point());
  Put({40, 0, 5}, tick_.add_nearest()->mutable_point());
  tick_.add_nearest();
  Put({2, 100, 5}, tick_.add_heights()->mutable_point());
  Put({2, 1, 5}, tick_.add_heights()->mutable_point());
  AddWalk({2, 4, 1}, {2, 4, 9});
  AddWalk({2, 0, 1}, {2, 0, 9});
  AddWalk({9, 0, 1}, {2, 4, 1});
  const v1::TickResponse reply = Send();
  EXPECT_EQ(XyzOf(reply.nearest(0).point()), (Xyz{4, 4, 5}));
  EXPECT_TRUE(reply.nearest(0).moved());
  EXPECT_EQ(reply.nearest(1).outcome(), v1::OUTCOME_START_BLOCKED);
  EXPECT_EQ(reply.nearest(2).outcome(), v1::OUTCOME_INVALID);
  EXPECT_EQ(XyzOf(reply.heights(0).point()), (Xyz{2, 4, 5}));
  EXPECT_EQ(XyzOf(reply.heights(1).point()), (Xyz{2, 0, 5}));
  EXPECT_EQ(reply.walks(0).outcome(), v1::OUTCOME_FOUND);
  EXPECT_EQ(reply.walks(1).outcome(), v1::OUTCOME_PARTIAL);
  EXPECT_NEAR(reply.walks(1).cost(), 3, .01);
  EXPECT_EQ(reply.walks(2).outcome(), v1::OUTCOME_PARTIAL);
}

TEST_F(Meshes, LetAShapeReachOtherFloors) {
  v1::Obstacle& pillar = *tick_.add_edits()->mutable_add_obstacle();
  pillar.set_id("pillar");
  for (const Xyz corner : {Xyz{1, 0, 4}, Xyz{3, 0, 4}, Xyz{2, 0, 6}})
    Put(corner, pillar.mutable_polygon()->add_corners());
  AddWalk({2, 4, 1}, {2, 4, 9});
  EXPECT_EQ(Send().walks(0).outcome(), v1::OUTCOME_FOUND);
  pillar.mutable_polygon()->set_vertical_reach(5);
  EXPECT_EQ(Send().walks(0).outcome(), v1::OUTCOME_PARTIAL);
}

TEST_F(Meshes, DrawRandomPointsThatCanBeReached) {
  AddRandomPoints({3, 4, 5}, 6);
  const v1::TickResponse reply = Send();
  int on_the_left = 0;
  for (const v1::Probe& probe : reply.random_points()) {
    EXPECT_EQ(probe.point().y(), 4);
    EXPECT_LE(std::hypot(probe.point().x() - 3, probe.point().z() - 5), 6.001);
    on_the_left += static_cast<int>(probe.point().x() < 2);
  }
  EXPECT_NEAR(on_the_left, 100, 25);
  EXPECT_EQ(Send().SerializeAsString(), reply.SerializeAsString());
}

TEST_F(Meshes, ShareTheSmallQueriesWithGrids) {
  server_.LoadDrawing("grid", "...#. ...#.");
  tick_.set_world("grid");
  Put({3.2, .5}, tick_.add_nearest()->mutable_point());
  Put({.25, .25}, tick_.add_heights()->mutable_point());
  AddWalk({.5, .5}, {4.5, .5});
  AddWalk({.5, .5}, {2, 1.5});
  AddRandomPoints({.5, .5}, 100);
  const v1::TickResponse reply = Send();
  EXPECT_NEAR(reply.nearest(0).point().x(), 2.5, 1e-3);
  EXPECT_EQ(reply.heights(0).outcome(), v1::OUTCOME_FOUND);
  EXPECT_NEAR(reply.walks(0).point().x(), 2.5, 1e-3);
  EXPECT_EQ(reply.walks(1).outcome(), v1::OUTCOME_FOUND);
  for (const v1::Probe& probe : reply.random_points()) EXPECT_NEAR(probe.point().x(), 1.5, 1.001);
}

TEST_F(Meshes, ShareTheSmallQueriesWithGraphs) {
  server_.Load("graph", "graph.json",
               R"({"nodes": [{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": 3, "y": 0},
      {"id": "c", "x": 0, "y": 2}], "edges": [{"from": "a", "to": "b"}]})");
  tick_.set_world("graph");
  Put({2.5, 0, 0}, tick_.add_nearest()->mutable_point());
  AddWalk({0, 0, 0}, {3, 0, 0});
  AddRandomPoints({0, 0, 0}, 10);
  const v1::TickResponse reply = Send();
  EXPECT_EQ(XyzOf(reply.nearest(0).point()), (Xyz{3, 0, 0}));
  EXPECT_EQ(reply.walks(0).outcome(), v1::OUTCOME_FOUND);
  std::set<Xyz> drawn;
  for (const v1::Probe& probe : reply.random_points()) drawn.insert(XyzOf(probe.point()));
  EXPECT_THAT(drawn, testing::ElementsAre(Xyz{0, 0, 0}, Xyz{3, 0, 0}));
}

TEST_F(Meshes, KeepAFormationOnTheGoalsFloor) {
  v1::Link& ladder = *tick_.add_edits()->mutable_add_link();
  ladder.set_id("ladder");
  Put({4, 0, 5}, ladder.mutable_start());
  Put({4, 4, 5}, ladder.mutable_end());
  v1::FormationQuery& formation = *tick_.add_formations();
  Put({3, 4, 5}, formation.mutable_goal());
  formation.set_spacing(1.5);
  for (int i = 0; i < 16; ++i)
    Put({3.F + static_cast<float>(i), 0, 2}, formation.add_units()->mutable_position());
  const v1::TickResponse reply = Send();
  ASSERT_EQ(reply.formations(0).placements_size(), 16);
  for (const v1::Placement& placement : reply.formations(0).placements()) {
    EXPECT_EQ(placement.outcome(), v1::OUTCOME_FOUND);
    EXPECT_EQ(placement.position().y(), 4);
  }
}

TEST_F(Meshes, AreBakedFromTrianglesWithZUpAndOutliveARestart) {
  v1::CreateWorldRequest request;
  request.set_world("yard");
  request.set_up_axis(v1::UP_AXIS_Z);
  request.mutable_bake()->set_agent_radius(1.5);
  for (const float number : {0, 0, 7, 30, 0, 7, 0, 30, 7})
    request.mutable_triangles()->add_vertices(number);
  for (const uint32_t index : {0, 1, 3}) request.mutable_triangles()->add_indexes(index);
  EXPECT_THAT(server_.client().CreateWorld(request).status().ToString(),
              testing::HasSubstr("the index 3"));
  request.mutable_triangles()->set_indexes(2, 2);
  EXPECT_EQ(Must(server_.client().CreateWorld(request)).default_radius(), 1.5);
  server_.Restart();
  tick_.set_world("yard");
  Put({5, 6, 0}, tick_.add_heights()->mutable_point());
  EXPECT_NEAR(Send().heights(0).point().z(), 7, .21);
}

TEST_F(Meshes, UploadInPartsWithNewsOfTheBake) {
  v1::CreateWorldRequest request;
  request.set_world("field");
  v1::File& file = *request.add_files();
  file.set_name("field.obj");
  file.set_content("v 0 0 0\nv 0 0 150\n#" + std::string(3 << 20, '.') +
                   "\nv 150 0 150\nv 150 0 0\nf 1 2 3 4\n");
  std::vector<float> news;
  const auto upload = [&] {
    return server_.client().UploadWorld(request, [&](float baked) { news.push_back(baked); });
  };
  EXPECT_GT(Must(upload()).world().walkable_area(), 145 * 145);
  EXPECT_FALSE(news.empty());
  EXPECT_TRUE(std::ranges::is_sorted(news));
  EXPECT_EQ(upload().status().code(), absl::StatusCode::kAlreadyExists);
  const TestServer strict({"--max_request_mb=2"});
  EXPECT_THAT(strict.client().UploadWorld(request, [](float) {}).status().ToString(),
              testing::HasSubstr("--max_request_mb"));
}

TEST_F(Meshes, LoadFromTheCommandLineWithBakeOptions) {
  const std::string path = server_.home().Write("keep.obj", kBalconyObj);
  server_.Wend({"load", path, "--agent_radius", "0.25", "--voxel_size", "0.125"});
  EXPECT_EQ(Must(server_.client().GetWorld("keep")).default_radius(), 0.25);
}

}  // namespace
}  // namespace wend::e2e
