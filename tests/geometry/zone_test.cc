#include "geometry/zone.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

namespace wend {
namespace {

using testing::HasSubstr;

std::string FaultOf(const std::vector<Point>& corners) {
  return std::string(Zone::FromPolygon(corners).status().message());
}

TEST(Zone, APolygonMayRunEitherWayAndRepeatItsFirstCorner) {
  const Zone clockwise = *Zone::FromPolygon(std::vector<Point>{{0, 0}, {0, 2}, {2, 0}, {0, 0}});
  EXPECT_EQ(clockwise.Nearest({.5, .5}), (Point{.5, .5}));
  EXPECT_EQ(clockwise.Nearest({2, 2}), (Point{1, 1}));
}

TEST(Zone, MalformedShapesAreRefusedWithTheCause) {
  EXPECT_THAT(FaultOf({{0, 0}, {1, 1}, {2, 2}}), HasSubstr("not in line"));
  EXPECT_THAT(FaultOf({{0, 0}, {4, 0}, {1, 1}, {0, 4}}), HasSubstr("not convex"));
  EXPECT_THAT(FaultOf({{0, 0}, {NAN, 0}, {1, 1}}), HasSubstr("finite"));
  EXPECT_FALSE(Zone::FromBox({{1, 0}, {0, 1}}).ok());
  EXPECT_FALSE(Zone::FromCircle({}, 0).ok());
}

TEST(Zone, ClipAgreesWithTheDistanceAlongTheSegment) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> coordinate(-5, 5);
  for (int trial = 0; trial < 300; ++trial) {
    const Zone zone = {.core = {{-1, -1}, {2, 0}, {0, 1}}, .radius = trial % 3 * .7};
    const Point from = {coordinate(random), coordinate(random)};
    const Point to = {coordinate(random), coordinate(random)};
    const Zone::Stretch inside = zone.Clip(from, to).value_or(Zone::Stretch{2, 2});
    for (int step = 0; step <= 50; ++step) {
      const double share = step / 50.;
      const Point point = Lerp(from, to, share);
      ASSERT_EQ(zone.Nearest(point) == point, share >= inside.enters && share <= inside.leaves);
    }
  }
}

}  // namespace
}  // namespace wend
