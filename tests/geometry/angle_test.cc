#include "geometry/angle.h"

#include <gtest/gtest.h>

namespace wend {
namespace {

TEST(Angles, AgreeWithTheLibrary) {
  for (int step = -700; step <= 700; ++step) {
    const double angle = step / 100.;
    const Point way = DirectionAt(angle);
    EXPECT_NEAR(way.x, std::cos(angle), 1e-14);
    EXPECT_NEAR(way.y, std::sin(angle), 1e-14);
    EXPECT_NEAR(AngleBetween({3, 0}, way * 5), std::atan2(way.y, way.x), 1e-14);
  }
  EXPECT_EQ(AngleBetween({}, {1, 1}), 0);
}

}  // namespace
}  // namespace wend
