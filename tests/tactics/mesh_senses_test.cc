// Senses, places and area queries on meshes. A board made of square faces has the answers of its
// visibility graph.
#include <gmock/gmock.h>

#include <random>

#include "routing/cost_matrix.h"
#include "tactics/area_queries.h"
#include "tactics/hearing.h"
#include "tactics/reservation.h"
#include "tactics/sight.h"
#include "tactics/slot_review.h"
#include "tests/routing/site.h"
#include "tests/tactics/two_storeys.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {
namespace {

constexpr double kHair = 1e-5;

// With a `wall_height` the world has a level too, in which each wall cell is a block that high.
Site MeshSite(const oracle::Board& board, double wall_height = 0) {
  MeshMap map = {.up_axis = UpAxis::kZ};
  auto level = std::make_shared<std::vector<Triangle>>();
  const Point up = {0, 0, wall_height};
  for (int i = 0; i < board.width * board.height; ++i) {
    const int row = i / board.width;
    const Point low = {1. * (i % board.width), 1. * row};
    const MeshFace face = {{low, low + Point{1, 0}, low + Point{1, 1}, low + Point{0, 1}}};
    if (board.costs[i] > 0) map.faces.push_back(face);
    for (size_t side = 0; side < 4 && board.costs[i] == 0; ++side) {
      const Point from = face.corners[side];
      const Point to = face.corners[(side + 1) % 4];
      level->insert(level->end(), {{from, to, to + up}, {from, to + up, from + up}});
    }
  }
  if (wall_height > 0) map.level = level;
  return Site(MakeMeshWorld(map).value());
}

class OnAMesh : public testing::TestWithParam<int> {
 protected:
  std::vector<Point> Places(size_t count) {
    std::vector<Point> places;
    while (places.size() < count) places.push_back(board_.RandomPlace(random_, .01).value());
    return places;
  }

  std::mt19937 random_{static_cast<uint32_t>(GetParam())};
  oracle::Board board_ = oracle::Board::Random(random_, 16, 12);
  Site site_ = MeshSite(board_);
  std::shared_ptr<const Router> router_ = site_.navigator().RouterFor({}, PathKind::kSteps).value();
  Job job_;
};

INSTANTIATE_TEST_SUITE_P(Boards, OnAMesh, testing::Range(0, 6));

TEST_P(OnAMesh, SightIsStoppedByTheLevelOrElseByTheEdgeOfTheMesh) {
  const Site baked = MeshSite(board_, 2);
  const Vision by_edges(site_.navigator());
  const Vision by_level(baked.navigator());
  const std::vector<Point> places = Places(30);
  for (const Point eye : places) {
    for (const Point target : places) {
      const bool clear = board_.IsClear(eye, target, 2e-3);
      if (clear != board_.IsClear(eye, target, 0, 2e-3)) continue;
      ASSERT_EQ(by_edges.Clear(eye, target), clear);
      ASSERT_EQ(by_level.Clear(eye, target), clear);
      ASSERT_TRUE(by_level.Clear(eye, target, 2.1));
    }
  }
}

TEST_P(OnAMesh, NoisesMatricesAndTheNearestPlaceGoByTheShortestWay) {
  const std::vector<Point> places = Places(12);
  const std::vector<std::vector<double>> lengths = board_.SmoothCosts(places, kHair);
  const Hearing hearing(site_.navigator());
  for (const bool labelled : {false, true}) {
    if (labelled) site_.Settle(PathKind::kSteps);
    std::vector<float> costs(144);
    FindCostMatrix(*router_, places, places, {}, job_, costs);
    for (size_t i = 0; i < costs.size(); ++i) {
      const double length = lengths[i / 12][i % 12];
      ASSERT_NEAR(std::min<double>(costs[i], 1e9), std::min(length, 1e9), 1e-2);
      ASSERT_EQ(hearing.Heard({places[i / 12], 9}, places[i % 12], job_).has_value(), length <= 9);
    }
  }
  Site inn = site_.Copy();
  for (size_t i = 1; i < places.size(); ++i)
    inn.Apply({Place{.name = std::to_string(i), .position = places[i], .tags = {"bed"}}});
  const SlotOffer offer = OfferSlot(inn.navigator(), {}, {.start = places[0], .tag = "bed"}, job_);
  ASSERT_EQ(offer.outcome, Outcome::kFound);
  EXPECT_NEAR(lengths[0][std::stoi(offer.booking.place)],
              std::ranges::min(std::span(lengths[0]).subspan(1)), 1e-3);
}

TEST_P(OnAMesh, NoSampleIsFartherThanTheFarthestOrSaferThanTheRefuge) {
  std::vector<Point> places = Places(100);
  const Path farthest = FindFarthest(*router_, {places[0]}, job_);
  const Path refuge = FindRefuge(*router_, {places[0], {places[1]}, 5}, job_);
  const std::vector<std::vector<double>> lengths = board_.SmoothCosts(places, kHair);
  const auto walk = [&](Point from, const Path& to) {
    return site_.Find(PathKind::kSmooth, {from, to.line.points.back()});
  };
  EXPECT_THAT(walk(places[0], farthest), Costs(farthest.cost));
  EXPECT_LE(refuge.cost, 5.001);
  const double safety = walk(places[1], refuge).cost;
  for (size_t i = 0; i < places.size(); ++i) {
    if (lengths[0][i] == kInfinity) continue;
    EXPECT_LE(lengths[0][i], farthest.cost + 1e-2);
    if (lengths[1][i] == kInfinity || lengths[0][i] > std::min(5., lengths[1][i])) continue;
    EXPECT_LE(lengths[1][i], safety + .1);
  }
}

TEST_P(OnAMesh, RangesAndFlowFieldsAreExactAtTheirPoints) {
  const Point home = Places(1)[0];
  const AreaAnswer range = FindMoveRange(*router_, {.start = home, .budget = 8}, job_);
  const AreaAnswer flow = FindFlowField(*router_, {.others = {home}, .budget = 8}, job_);
  EXPECT_THAT(range.points, testing::IsSupersetOf(flow.points));
  std::vector<Point> places = {home};
  std::vector<double> costs = {0};
  for (size_t i = 0; i < range.points.size(); i += 5) {
    // The oracle's body has a size, and cannot stand on a wall's edge.
    if (!board_.IsClear(range.points[i], range.points[i] + Point{1e-4, 1e-4}, 1e-3)) continue;
    places.push_back(range.points[i]);
    costs.push_back(range.costs[i]);
  }
  EXPECT_THAT(costs,
              testing::Pointwise(testing::DoubleNear(1e-2), board_.SmoothCosts(places, kHair)[0]));
  for (size_t i = 0; i < flow.points.size(); ++i) {
    EXPECT_TRUE(board_.IsClear(flow.points[i], flow.next[i], 0, 1e-3));
    EXPECT_THAT(site_.Find(PathKind::kSmooth, {flow.next[i], home}),
                Costs(flow.costs[i] - Distance(flow.points[i], flow.next[i])));
  }
}

TEST(MeshRange, CoversAPieceThatIsLargerThanItsBudget) {
  const Site site(MakeMeshWorld({.faces = {{{{0, 0}, {40, 0}, {40, 20}, {0, 20}}}}}).value());
  const auto router = site.navigator().RouterFor({}, PathKind::kSmooth).value();
  Job job;
  const AreaAnswer range = FindMoveRange(*router, {.start = {1, 1}, .budget = 5}, job);
  for (const Point wanted : {Point{5.9, 1}, Point{1, 5.9}, Point{4, 4}, Point{0, 0}}) {
    EXPECT_TRUE(std::ranges::any_of(range.points,
                                    [&](Point point) { return Distance(point, wanted) < .5; }));
  }
  for (size_t i = 0; i < range.points.size(); ++i)
    EXPECT_NEAR(range.costs[i], Distance(range.points[i], {1, 1}), 1e-2);
  EXPECT_EQ(FindMoveRange(*router, {.start = {1, 1}, .budget = 0}, job).points.size(), 1);
}

TEST(MeshPlaces, ACircleHoldsOnlyItsOwnFloor) {
  Site site(TwoStoreys());
  site.Apply({Place{.name = "below", .region = Zone{{{5, 5}}, 3, -1, 1}}});
  const Places::Pointer below = site.navigator().world().places().Find("below");
  EXPECT_TRUE(below->Holds({5, 5, 0}));
  EXPECT_FALSE(below->Holds({5, 5, 4}));
}

TEST(MeshSight, IsNotWalking) {
  const Sketch sketch("A.x.B");
  const Zone low = Zone::Around({{2, -1, -1}, {3, 2, 1}});
  const Zone tall = Zone::Around({{2, -1, -1}, {3, 2, 3}});
  for (const double wall_height : {0, 2}) {
    const auto sees_and_walks = [&](std::vector<Edit> edits) {
      Site site = MeshSite(sketch.board, wall_height);
      site.Apply(std::move(edits));
      return std::pair(
          Vision(site.navigator()).Clear(sketch['A'], sketch['B']),
          site.Find(PathKind::kSmooth, {sketch['A'], sketch['B']}).outcome == Outcome::kFound);
    };
    EXPECT_EQ(sees_and_walks({Obstacle{"wardrobe", tall}}), std::pair(false, false));
    EXPECT_EQ(sees_and_walks({Obstacle{"crate", low}}), std::pair(true, false));
    EXPECT_EQ(sees_and_walks({Obstacle{"smoke", tall, false, true}}), std::pair(false, true));
    EXPECT_EQ(sees_and_walks({Paint{low, "wall"}}), std::pair(false, false));
    EXPECT_EQ(sees_and_walks({Area{.name = "water", .impassable = true}, Paint{low, "water"}}),
              std::pair(true, false));
    EXPECT_EQ(sees_and_walks({Area{.name = "reeds", .opaque = true}, Paint{low, "reeds"}}),
              std::pair(false, true));
  }
}

TEST(MeshSlots, StandOnTheFloorAndMoveFromUnderACrate) {
  Site site = MeshSite(Sketch("..... ..... .....").board);
  site.Apply({Place{.name = "camp", .position = Point{2.5, 1.5, .5}, .capacity = 2}});
  Job job;
  Bookings bookings;
  bookings.Hold(OfferSlot(site.navigator(), bookings, {1, {.5, .5}, {}, "camp"}, job).booking);
  EXPECT_EQ(bookings.Of(1)->position, (Point{2.5, 1.5, 0}));
  const std::vector<Edit> crate = {Obstacle{"crate", Zone::Around({{2.2, 1.2, 0}, {2.8, 1.8, 1}})}};
  site.Apply(crate);
  ASSERT_THAT(ReviewBookings(crate, site.navigator(), bookings),
              testing::ElementsAre(testing::Field(&SlotChange::lost, false)));
  EXPECT_NEAR(Distance(bookings.Of(1)->position, {2.5, 1.5}), 1, 1e-3);
}

}  // namespace
}  // namespace wend
