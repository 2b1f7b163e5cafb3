#include <optional>
#include <random>

#include "tests/routing/site.h"

namespace wend {
namespace {

TEST(Repair, GoesRoundAnObstacleInARoomWithOneCorner) {
  const Sketch map(R"(
    ...o....
    .G.o....
    ...o....
    ...o...S
    ...o.###
    ...o.###
    .....###
    .....###)");
  const Obstacle wall = {"wall", Zone::Around({{3, 0}, {4, 6}})};
  Site searched(map.board.MakeWorld(), Site::kNoIndex);
  Site indexed(map.board.MakeWorld(), Site::kIndexOnly);
  indexed.Settle(PathKind::kSmooth, {.radius = 0});
  searched.Apply({wall});
  indexed.Apply({wall});
  const PathQuery query = {map['S'], map['G']};
  EXPECT_THAT(indexed.Find(PathKind::kSmooth, query, {.radius = 0}),
              Costs(searched.Find(PathKind::kSmooth, query, {.radius = 0}).cost));
}

TEST(Repair, IsExactWhenOnlyLandmarksGuideIt) {
  std::mt19937 random(1);
  oracle::Board board = oracle::Board::Random(random, 170, 100);
  std::optional<Site> site;
  for (size_t bytes = 2 << 20; !site || site->counters().landmark_builds == 0;
       bytes = bytes * 3 / 4) {
    ASSERT_GT(bytes, 0);
    site.emplace(board.MakeWorld(), Routing::Options{0, bytes});
    site->Settle(PathKind::kSteps);
  }
  for (int i = 0; i < 40; ++i) {
    const int x = static_cast<int>(random() % 160);
    const int y = static_cast<int>(random() % 90);
    board.Fill(x, y, 2, 9, 0);
    site->Apply({Obstacle{std::to_string(i), Zone::Around({{1. * x, 1. * y}, {x + 2., y + 9.}})}});
  }
  std::vector<Point> places(12);
  std::ranges::generate(places, [&] { return board.RandomCentre(random, 1).value_or(Point{}); });
  for (const Point start : places) {
    const std::vector<double> costs = board.StepCosts(start, places, 1, /*four_way=*/false);
    for (size_t goal = 0; goal < places.size(); ++goal) {
      ASSERT_THAT(site->Find(PathKind::kSteps, {start, places[goal]}), Costs(costs[goal]));
    }
  }
}

}  // namespace
}  // namespace wend
