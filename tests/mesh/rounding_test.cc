// Paint that costs what the ground does changes no path, but it cuts the mesh at rounded points. An
// index changes no path either. So a world with both is held to one with neither, with ends and
// shapes laid on the mesh's own edges and vertices, where rounding does most harm.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>
#include <utility>

#include "tests/mesh/mesh_fixture.h"
#include "tests/mesh/random_mesh.h"

namespace wend {
namespace {

class Rounding : public testing::TestWithParam<int> {
 protected:
  static constexpr int kFirstFlushSeed = 100'000;

  static bool IsFarAway() { return GetParam() / 3 % 4 == 3; }
  static bool IsFlush() { return GetParam() >= kFirstFlushSeed; }

  double Between(double least, double most) {
    return std::uniform_real_distribution(least, most)(random_);
  }

  std::pair<Point, Point> AnyEdge() {
    const Triangle corners = mesh_.CornersOf(mesh_.AnyPlace(random_).face);
    const size_t first = random_() % 3;
    return {corners[first], corners[(first + 1) % 3]};
  }

  Point AnyEnd() {
    const auto [from, to] = AnyEdge();
    const size_t kind = random_() % 4;
    if (kind == 0) return mesh_.AnyPlace(random_).point;
    return Lerp(from, to, kind == 1 ? 0 : kind == 2 ? .3 : Between(0, 1));
  }

  Zone AnyBox() {
    const Point near = mesh_.AnyPlace(random_).point;
    const double grain = random_() % 2 == 1 ? 4 : 1000;
    const Point low = {std::round(near.x * grain) / grain, std::round(near.y * grain) / grain,
                       -100};
    const auto side = [&] { return static_cast<double>(1 + random_() % 8) / 4; };
    return Zone::Around({low, low + Point{side(), side(), 200}});
  }

  // A rectangle with a side along an edge, to the nearest floats.
  Zone AnyFlushZone() {
    for (;;) {
      const auto [from, to] = AnyEdge();
      const auto along = [&] {
        return AsFloats(Lerp(from, to, std::array{0., 1., .5, Between(-.5, 1.5)}[random_() % 4]));
      };
      const Point a = along();
      const Point b = along();
      if (Distance(a, b) < .1) continue;
      const Point out = Point{a.y - b.y, b.x - a.x} * Between(-.5, .5);
      const auto zone = Zone::FromPolygon(std::array{a, b, AsFloats(b + out), AsFloats(a + out)});
      if (zone.ok()) return *zone;
    }
  }

  // An end may snap to any of the places that are equally near, to within the tolerance.
  static void ExpectAlike(const Path& one, const Path& other) {
    ASSERT_EQ(one.outcome, other.outcome);
    if (one.outcome != Outcome::kFound) return;
    const double apart = Distance(one.line.points.front(), other.line.points.front()) +
                         Distance(one.line.points.back(), other.line.points.back());
    EXPECT_NEAR(one.cost, other.cost, std::min(apart, .2) + (IsFarAway() ? .05 : .002));
  }

  std::mt19937 random_{static_cast<uint32_t>(GetParam())};
  RandomMesh mesh_{static_cast<RandomMesh::Layout>(GetParam() % 3),
                   IsFarAway() ? Point{10000, -10000} : Point{}, random_};
};

TEST_P(Rounding, PaintAndAnIndexChangeNoPath) {
  const MeshMap map = mesh_.Export(random_);
  TestWorld plain(map);
  TestWorld painted(map, TestWorld::Indexes::kBuilt);
  Mover mover = {.radius = std::array{.2, .5, .25, Between(.05, .6), 0.}[random_() % 5]};
  const bool boxes = random_() % 2 == 1;
  if (IsFlush() && random_() % 2 == 1) mover.radius = 0;
  const auto any_zone = [&] {
    return IsFlush() ? AnyFlushZone() : boxes ? AnyBox() : mesh_.AnyZone(random_);
  };
  for (int left = random_() % 3 == 0 ? 3 : 0; left > 0; --left) {
    const Obstacle obstacle = {std::to_string(left), any_zone()};
    plain.Apply({obstacle});
    painted.Apply({obstacle});
  }
  for (int i = 0; i < 6; ++i) painted.Apply({Paint{any_zone(), "ground"}});
  for (int i = 0; i < (IsFlush() ? 60 : 200) && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const PathQuery query = {.start = AnyEnd(), .goal = AnyEnd(), .mover = mover};
    ExpectAlike(plain.Find(query), painted.Find(query));
  }
}

INSTANTIATE_TEST_SUITE_P(Any, Rounding, testing::Range(0, 12));
INSTANTIATE_TEST_SUITE_P(AnyFlush, Rounding, testing::Range(100'000, 100'012));

// About one mesh in a few hundred has each of these.
INSTANTIATE_TEST_SUITE_P(EyeInAnInvertedSliver, Rounding, testing::Values(10013, 10156, 10235));
INSTANTIATE_TEST_SUITE_P(EndInAHairline, Rounding, testing::Values(10035, 10581));
INSTANTIATE_TEST_SUITE_P(ConeSplitByADent, Rounding, testing::Values(10411));
INSTANTIATE_TEST_SUITE_P(KinkedMargin, Rounding, testing::Values(20032, 20198));
INSTANTIATE_TEST_SUITE_P(EndWhereWallsTouch, Rounding, testing::Values(21043, 100048, 100084));
INSTANTIATE_TEST_SUITE_P(ObstacleReshapesACorner, Rounding, testing::Values(100273, 101073));
INSTANTIATE_TEST_SUITE_P(ObstaclePartsACorner, Rounding, testing::Values(101029, 101367));
INSTANTIATE_TEST_SUITE_P(ObstacleTouchesAWall, Rounding, testing::Values(105072, 105109));

}  // namespace
}  // namespace wend
