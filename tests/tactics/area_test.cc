#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "routing/cost_matrix.h"
#include "tactics/area_queries.h"
#include "tests/oracles/plain_graph.h"
#include "tests/routing/site.h"
#include "worlds/grid/grid_map.h"

namespace wend {
namespace {

// A world with every place where its mover stands, and the cost from each to each.
struct Table {
  Site site;
  Mover mover;
  std::vector<Point> places;
  std::vector<std::vector<double>> costs;

  std::shared_ptr<const Router> router() const {
    return site.navigator().RouterFor(mover, PathKind::kSteps).value();
  }
  size_t IndexOf(Point point) const {
    const auto found = std::ranges::find(places, point);
    if (found == places.end())
      throw std::out_of_range("no body stands at " + testing::PrintToString(point));
    return found - places.begin();
  }
};

Table GridTable(int seed) {
  std::mt19937 random(seed);
  const int span = 1 + seed / 2 % 3 / 2 + (seed % 7 == 0 ? 1 : 0);
  oracle::Board board = oracle::Board::Random(random, 16, 13, seed % 2 == 0 ? 1 : 9);
  Table table = {Site(board.MakeWorld()), {.radius = span / 2., .four_way = seed % 5 == 0}};
  for (int y = 0; y < board.height; ++y) {
    for (int x = 0; x < board.width; ++x) {
      const Point centre = {x + span / 2., y + span / 2.};
      if (board.IsClear(centre, centre, span / 2.)) table.places.push_back(centre);
    }
  }
  for (int i = 0; i < seed % 4 && !table.places.empty(); ++i) {
    const auto anywhere = [&] { return table.places[random() % table.places.size()]; };
    board.links.push_back(
        {std::to_string(i), anywhere(), anywhere(), i * i * 40., random() % 2 == 0});
    table.site.Apply({board.links.back()});
  }
  for (const Point start : table.places)
    table.costs.push_back(board.StepCosts(start, table.places, span, *table.mover.four_way));
  return table;
}

Table GraphTable(int seed) {
  std::mt19937 random(seed);
  oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 50);
  Table table = {Site(graph.MakeWorld())};
  for (int i = 0; i < seed % 8; ++i) table.site.Apply(graph.ChangeAtRandom(random));
  for (int start = 0; start < std::ssize(graph.nodes); ++start) {
    if (!graph.IsFree(start)) continue;
    table.places.push_back(graph.nodes[start].position);
    const std::vector<double> all = oracle::Dijkstra(graph.Arcs(), start);
    std::vector<double>& row = table.costs.emplace_back();
    for (int goal = 0; goal < std::ssize(all); ++goal) {
      if (graph.IsFree(goal)) row.push_back(all[goal]);
    }
  }
  return table;
}

class AreaQueries : public testing::TestWithParam<int> {
 protected:
  void SetUp() override { ASSERT_GT(table_.places.size(), 2); }
  size_t Any() { return random_() % table_.places.size(); }
  double AnyBudget() {
    return random_() % 3 == 0 ? kInfinity : 3.3 + static_cast<double>(random_() % 20);
  }

  Table table_ = GetParam() < 24 ? GridTable(GetParam()) : GraphTable(GetParam());
  std::mt19937 random_{1};
  Job job_;
};

INSTANTIATE_TEST_SUITE_P(GridsThenGraphs, AreaQueries, testing::Range(0, 34));

TEST_P(AreaQueries, TheFarthestAndTheMoveRangeAreAsDijkstraHasThem) {
  for (int round = 0; round < 8; ++round) {
    const size_t start = Any();
    const AreaQuery query = {.start = table_.places[start], .budget = AnyBudget()};
    std::vector<Point> within;
    for (size_t i = 0; i < table_.places.size(); ++i) {
      if (table_.costs[start][i] <= query.budget && table_.costs[start][i] < kInfinity)
        within.push_back(table_.places[i]);
    }
    std::ranges::sort(within, ComesBefore);
    const auto cost = [&](Point point) { return table_.costs[start][table_.IndexOf(point)]; };
    const AreaAnswer range = FindMoveRange(*table_.router(), query, job_);
    ASSERT_EQ(range.points, within);
    for (size_t i = 0; i < within.size(); ++i) ASSERT_NEAR(range.costs[i], cost(within[i]), 1e-6);

    const double most = cost(std::ranges::max(within, {}, cost));
    const Point first =
        *std::ranges::find_if(within, [&](Point point) { return cost(point) > most - 1e-7; });
    const Path path = FindFarthest(*table_.router(), query, job_);
    ASSERT_THAT(path, testing::AllOf(Costs(most), EndsAt(first)));
    const PathQuery again = {.held_route = HeldRoute{path.line.points, path.links}};
    ASSERT_THAT(table_.site.Find(PathKind::kSteps, again, table_.mover), Is(Outcome::kStillClear));
  }
}

// A grid's field in the form that a graph's has.
void SpellOut(AreaAnswer& flow) {
  const CellField& cells = *flow.cells;
  for (int i = 0; i < cells.width * cells.height; ++i) {
    const auto way = static_cast<uint8_t>(cells.directions[i]);
    ASSERT_EQ(way == CellField::kUnreached, std::isinf(cells.costs[i]));
    if (way >= CellField::kByLink) continue;
    const int row = i / cells.width;
    const Point at = cells.first_centre + Point{1. * (i % cells.width), 1. * row};
    const Point step = {std::round(std::cos(way * M_PI / 4)), std::round(std::sin(way * M_PI / 4))};
    flow.points.push_back(at);
    flow.costs.push_back(cells.costs[i]);
    flow.next.push_back(way == CellField::kArrived ? at : at + step);
  }
}

TEST_P(AreaQueries, AFlowFieldLeadsEveryPlaceToItsNearestGoal) {
  for (int round = 0; round < 4; ++round) {
    const size_t one = Any();
    const size_t other = Any();
    const AreaQuery query = {.others = {table_.places[one], table_.places[other]},
                             .budget = AnyBudget()};
    const auto left = [&](size_t from) {
      return std::min(table_.costs[from][one], table_.costs[from][other]);
    };
    AreaAnswer flow = FindFlowField(*table_.router(), query, job_);
    if (flow.cells) SpellOut(flow);
    size_t within = 0;
    for (size_t i = 0; i < table_.places.size(); ++i)
      within += left(i) <= query.budget && left(i) < kInfinity ? 1 : 0;
    ASSERT_EQ(flow.points.size(), within);
    for (size_t i = 0; i < within; ++i) {
      const size_t from = table_.IndexOf(flow.points[i]);
      const size_t next = table_.IndexOf(flow.next[i]);
      ASSERT_NEAR(flow.costs[i], left(from), 1e-4);
      ASSERT_NEAR(table_.costs[from][next] + left(next), left(from), 1e-6);
      ASSERT_EQ(from == next, from == one || from == other);
    }
  }
}

TEST_P(AreaQueries, ARefugeIsAsFarFromTheThreatsAsTheUnitCanGetFirst) {
  for (int round = 0; round < 8; ++round) {
    const size_t start = Any();
    const size_t one = Any();
    const size_t other = Any();
    const auto theirs = [&](size_t to) {
      return std::min(table_.costs[one][to], table_.costs[other][to]);
    };
    const AreaQuery query = {
        table_.places[start], {table_.places[one], table_.places[other]}, AnyBudget()};
    double best = 0;
    for (size_t i = 0; i < table_.places.size(); ++i) {
      const double own = table_.costs[start][i];
      if (own < kInfinity && own <= query.budget && own <= theirs(i) + 1e-9)
        best = std::max(best, theirs(i));
    }
    const Path path = FindRefuge(*table_.router(), query, job_);
    const size_t end = table_.IndexOf(path.line.points.back());
    ASSERT_THAT(path, Costs(table_.costs[start][end]));
    ASSERT_NEAR(std::min(theirs(end), 1e9), std::min(best, 1e9), 1e-6);
  }
}

TEST_P(AreaQueries, AMatrixHasEveryCostWithOrWithoutLabels) {
  const std::span<const Point> goals = std::span(table_.places).first(table_.places.size() / 3);
  for (const bool labelled : {false, true}) {
    if (labelled) table_.site.Settle(PathKind::kSteps, table_.mover);
    std::vector<float> costs(table_.places.size() * goals.size());
    FindCostMatrix(*table_.router(), table_.places, goals, {}, job_, costs);
    for (size_t i = 0; i < costs.size(); ++i) {
      ASSERT_NEAR(std::min<double>(costs[i], 1e9),
                  std::min(table_.costs[i / goals.size()][i % goals.size()], 1e9), 1e-3);
    }
  }
}

TEST(CostMatrix, OfSmoothPathsIsThatOfTheVisibilityGraph) {
  std::mt19937 random(1);
  const oracle::Board board = oracle::Board::Random(random, 30, 24);
  const Site site(board.MakeWorld());
  std::vector<Point> places;
  while (places.size() < 30) places.push_back(board.RandomPlace(random, .3).value());
  const auto lengths = board.SmoothCosts(places, .3);
  site.Settle(PathKind::kSmooth, {.radius = .3});
  std::vector<float> costs(900);
  Job job;
  FindCostMatrix(**site.navigator().RouterFor({.radius = .3}, PathKind::kSmooth), places, places,
                 {}, job, costs);
  for (size_t i = 0; i < costs.size(); ++i)
    ASSERT_NEAR(std::min<double>(costs[i], 1e9), std::min(lengths[i / 30][i % 30], 1e9), 2e-3);
}

// The board's moves under `rules`, less those into `blocked` cells.
oracle::Adjacency MovesOf(const oracle::Board& board, StepRules rules,
                          std::span<const Point> blocked) {
  const auto free = [&](int x, int y) {
    return board.CostAt(x, y) > 0 && !std::ranges::contains(blocked, Point{x + .5, y + .5});
  };
  oracle::Adjacency moves(board.costs.size());
  for (int i = 0; i < std::ssize(moves) * 9; ++i) {
    const int x = i / 9 % board.width;
    const int y = i / 9 / board.width;
    const int dx = i % 3 - 1;
    const int dy = i % 9 / 3 - 1;
    if (!free(x, y) || !free(x + dx, y + dy) || !free(x + dx, y) || !free(x, y + dy)) continue;
    const double entered = board.CostAt(x + dx, y + dy);
    const double rate = rules.charge_entered ? entered : (entered + board.CostAt(x, y)) / 2;
    moves[i / 9].emplace_back(i / 9 + dx + dy * board.width,
                              rate * (dx * dy != 0 ? rules.diagonal : 1));
  }
  return moves;
}

Site SiteWithRules(const oracle::Board& board, StepRules rules) {
  GridMap map = {.width = board.width, .height = board.height, .step_rules = rules};
  for (int cost = 2; cost <= 9; ++cost)
    map.areas.Define({std::to_string(cost), 1. * cost}).IgnoreError();
  map.cells.assign(board.costs.begin(), board.costs.end());
  return Site(MakeGridWorld(map).value());
}

TEST(TurnBased, StepRulesAndRestrictionsHoldForPathsAndRanges) {
  Job job;
  for (int seed = 0; seed < 48; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const oracle::Board board = oracle::Board::Random(random, 12, 10, seed % 3 == 0 ? 1 : 5);
    const StepRules rules = {std::array{1., 1.5, M_SQRT2, 3.}[seed / 2 % 4], seed % 2 == 1};
    const Site site = SiteWithRules(board, rules);
    if (seed >= 16) site.Settle(PathKind::kSteps);
    const auto any = [&] { return board.RandomCentre(random, 1).value(); };
    const auto index = [&](Point point) {
      return static_cast<int>(point.y) * board.width + static_cast<int>(point.x);
    };
    const Point start = any();
    Restrictions restrictions;
    for (int i = 0; i < seed % 5 * 8; ++i)
      (i % 4 == 0 ? restrictions.blocked : restrictions.no_stop).push_back(any());
    std::erase(restrictions.blocked, start);
    std::erase(restrictions.no_stop, start);
    const oracle::Adjacency moves = MovesOf(board, rules, restrictions.blocked);
    std::vector<double> costs = oracle::Dijkstra(moves, index(start));
    for (const Point point : restrictions.no_stop) costs[index(point)] = kInfinity;
    const auto router = site.navigator().RouterFor({}, PathKind::kSteps).value();

    const AreaAnswer range =
        FindMoveRange(*router, {.start = start, .restrictions = restrictions}, job);
    ASSERT_EQ(std::ssize(range.points), std::ssize(costs) - std::ranges::count(costs, kInfinity));
    for (size_t i = 0; i < range.points.size(); ++i)
      ASSERT_NEAR(range.costs[i], costs[index(range.points[i])], 1e-6);
    EXPECT_THAT(FindFarthest(*router, {.start = start, .restrictions = restrictions}, job),
                Costs(std::ranges::max(range.costs)));

    for (const Point goal : range.points) {
      ASSERT_THAT(
          site.Find(PathKind::kSteps, {.start = start, .goal = goal, .restrictions = restrictions}),
          Costs(costs[index(goal)]));
      double nearest = kInfinity;
      for (const Point stop : range.points) {
        if (Distance(stop, goal) <= 2.1) nearest = std::min(nearest, costs[index(stop)]);
      }
      ASSERT_THAT(
          site.Find(
              PathKind::kSteps,
              {.start = start, .goal = goal, .goal_range = 2.1, .restrictions = restrictions}),
          Costs(nearest));
    }
    const Point last = range.points.back();
    const CellField field =
        *FindFlowField(*router, {.others = {last}, .restrictions = restrictions}, job).cells;
    EXPECT_NEAR(field.costs[index(start)], costs[index(last)], 1e-4);
  }
}

TEST(TurnBased, APathCrossesAnAllyButDoesNotEndOnOne) {
  const Sketch sketch("S.ab.G");
  const Site site(sketch.board.MakeWorld());
  const Restrictions allies = {.blocked = {sketch['S']}, .no_stop = {sketch['a'], sketch['b']}};
  EXPECT_THAT(site.Find(PathKind::kSteps,
                        {.start = sketch['S'], .goal = sketch['G'], .restrictions = allies}),
              Costs(5));
  const Path beside = site.Find(
      PathKind::kSteps, {.start = sketch['S'], .goal = sketch['b'], .restrictions = allies});
  EXPECT_THAT(beside, Costs(4));
  EXPECT_TRUE(beside.goal_moved);
  EXPECT_THAT(
      site.Find(
          PathKind::kSteps,
          {.start = sketch['S'], .goal = sketch['b'], .snap_distance = 0, .restrictions = allies}),
      Is(Outcome::kGoalBlocked));
  EXPECT_THAT(site.Find(PathKind::kSteps, {.start = sketch['S'],
                                           .goal = sketch['G'],
                                           .allow_partial = true,
                                           .cost_limit = 3,
                                           .restrictions = allies}),
              testing::AllOf(Is(Outcome::kPartial), Costs(1)));
}

TEST(TurnBased, ABlockedNodeIsGoneForThatQueryAlone) {
  std::mt19937 random(7);
  const oracle::PlainGraph whole = oracle::PlainGraph::Random(random, 40);
  const Site site(whole.MakeWorld());
  site.Settle(PathKind::kSteps);
  for (int blocked = 1; blocked < 40; ++blocked) {
    oracle::PlainGraph graph = whole;
    graph.nodes[blocked].present = false;
    const std::vector<double> costs = oracle::Dijkstra(graph.Arcs(), 0);
    for (int goal = 0; goal < 40; goal += 3) {
      if (goal == blocked) continue;
      const PathQuery query = {.start = graph.nodes[0].position,
                               .goal = graph.nodes[goal].position,
                               .restrictions = {{graph.nodes[blocked].position}}};
      ASSERT_THAT(site.Find(PathKind::kSteps, query), Costs(costs[goal]));
    }
  }
}

}  // namespace
}  // namespace wend
