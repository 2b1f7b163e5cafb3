#include "routing/network/closings.h"

#include <gmock/gmock.h>

#include <random>
#include <vector>

namespace wend {
namespace {

TEST(Closings, FindJustTheBoxesThatOverlap) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-100, 100);
  const auto random_box = [&](double most) {
    const Point corner = {place(random), place(random)};
    return Box{corner, corner + Point{std::abs(place(random)), std::abs(place(random))} * most};
  };
  for (const int count : {0, 1, 64, 200}) {
    std::vector<Box> boxes(count);
    std::ranges::generate(boxes, [&] { return random_box(.1); });
    const Closings closings(boxes, PathKind::kSteps);
    for (int round = 0; round < 200; ++round) {
      const Box query = random_box(.5);
      std::vector<size_t> wanted;
      for (size_t box = 0; box < boxes.size(); ++box) {
        if (boxes[box].Overlaps(query)) wanted.push_back(box);
      }
      std::vector<size_t> found;
      closings.Any(query, [&](size_t box) {
        found.push_back(box);
        return false;
      });
      ASSERT_EQ(found, wanted);
    }
  }
}

TEST(Closings, OnlyAStraightHopCanPassABoxWithinItsBounds) {
  const std::vector<Box> boxes = {{{8, 0}, {10, 2}}};
  EXPECT_FALSE(Closings(boxes, PathKind::kSmooth).Touch({0, 0}, {10, 10}));
  EXPECT_TRUE(Closings(boxes, PathKind::kSmooth).Touch({0, 0}, {10, 1}));
  EXPECT_TRUE(Closings(boxes, PathKind::kSteps).Touch({0, 0}, {10, 10}));
}

}  // namespace
}  // namespace wend
