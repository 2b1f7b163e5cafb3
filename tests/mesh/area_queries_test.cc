// What one flood says of a mesh agrees with paths asked for one by one.
#include "tactics/area_queries.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/mesh/mesh_fixture.h"
#include "tests/mesh/random_mesh.h"

namespace wend {
namespace {

// Every layout, with and without links, obstacles, a wide body and a budget.
class FloodedMesh : public testing::TestWithParam<int> {
 protected:
  FloodedMesh() {
    for (const char* id : {"a", "b", "c"}) {
      if (Has(1)) world_.Apply({Obstacle{id, mesh_.AnyZone(random_)}});
      if (Has(2)) world_.Apply({Link{.id = id, .start = AnyPoint(), .end = AnyPoint(), .cost = 2}});
    }
    router_ = world_.RouterFor(mover_);
  }

  static bool Has(int feature) { return (GetParam() / 3 & feature) != 0; }

  Point AnyPoint() { return mesh_.AnyPlace(random_).point; }
  Point FreePoint() {
    for (;;) {
      if (const std::optional<Spot> spot = router_->space().Stand(AnyPoint())) return spot->point;
    }
  }
  double CostBetween(Point start, Point goal) const {
    const Path path = world_.Find(start, goal, mover_);
    return path.outcome == Outcome::kFound ? path.cost : kInfinity;
  }

  // Where walls touch at a corner, this is on the side that the path arrives on.
  Point EndOf(const Path& path) const {
    const std::vector<Point>& points = path.line.points;
    const std::optional<Spot> end = router_->space().Stand(points.back());
    if (points.size() == 1 || !end || router_->space().TwinsOf(*end).empty()) return points.back();
    return Lerp(points.back(), points.end()[-2], 1e-3);
  }

  std::mt19937 random_{static_cast<uint32_t>(GetParam())};
  RandomMesh mesh_{static_cast<RandomMesh::Layout>(GetParam() % 3), {}, random_};
  TestWorld world_{mesh_.Export(random_)};
  Mover mover_ = {.radius = Has(4) ? .2 : 0};
  double budget_ = Has(8) ? 6 : kInfinity;
  std::shared_ptr<const Router> router_;
  Job job_;
};

INSTANTIATE_TEST_SUITE_P(Seeds, FloodedMesh, testing::Range(0, 48));

TEST_P(FloodedMesh, RangesCostAsPathsDo) {
  const Point home = FreePoint();
  const AreaAnswer range = FindMoveRange(*router_, {.start = home, .budget = budget_}, job_);
  ASSERT_FALSE(range.points.empty());
  for (size_t i = 0; i < range.points.size(); i += 1 + range.points.size() / 40) {
    ASSERT_NEAR(range.costs[i], CostBetween(home, range.points[i]), 1e-3) << i;
  }
}

TEST_P(FloodedMesh, NoPlaceIsFartherThanTheFarthestOrSaferThanTheRefuge) {
  const Point home = FreePoint();
  const Point threat = FreePoint();
  const Path farthest = FindFarthest(*router_, {.start = home, .budget = budget_}, job_);
  const Path refuge = FindRefuge(*router_, {home, {threat}, budget_}, job_);
  EXPECT_LE(std::max(farthest.cost, refuge.cost), budget_ + 1e-3);
  const double safety = CostBetween(threat, EndOf(refuge));
  for (int i = 0; i < 30; ++i) {
    const Point place = FreePoint();
    const double cost = CostBetween(home, place);
    if (cost == kInfinity || cost > budget_) continue;
    EXPECT_LE(cost, farthest.cost * 1.005);
    const double theirs = CostBetween(threat, place);
    EXPECT_TRUE(cost > theirs || theirs <= safety * 1.005) << theirs << " beats " << safety;
  }
}

}  // namespace
}  // namespace wend
