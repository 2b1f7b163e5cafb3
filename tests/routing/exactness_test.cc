// Seeded random maps, bodies and edits, against Dijkstra and a brute-force visibility graph.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <string>

#include "tests/routing/site.h"

namespace wend {
namespace {

using oracle::Board;

constexpr std::array kRadii = {0., .5, .3, .5, 1., .75, 1.2, 1.5};

// A random map that follows its world through random edits, and checks its answers.
class Trial {
 public:
  struct Setting {
    PathKind kind;
    int most_cost = 1;
    int links = 0;
  };

  Trial(int seed, Setting setting, const Routing::Options& options)
      : random_(seed),
        setting_(setting),
        mover_{.radius = kRadii[seed % kRadii.size()], .four_way = seed % 3 == 0},
        span_(std::max(1, static_cast<int>(std::ceil(2 * *mover_.radius)))),
        // One side crosses the edge between two tiles.
        ground_(Board::Random(random_, seed % 2 == 0 ? 70 : 14, seed % 2 == 0 ? 14 : 70,
                              setting.most_cost)),
        site_(ground_.MakeWorld(), options) {
    for (int i = 0; i < setting.links; ++i) AddLink();
  }

  Site& site() { return site_; }
  void Settle() { site_.Settle(setting_.kind, mover_); }

  void AddObstacle() {
    const Block block = RandomBlock();
    const std::string id = std::to_string(Below(6));
    obstacles_[id] = block;
    site_.Apply({Obstacle{id, block.zone()}});
  }

  void PaintAtRandom(int cost) {
    const Block block = RandomBlock();
    ground_.Fill(block.x, block.y, block.wide, block.deep, cost);
    const std::string area = cost == 0 ? "wall" : cost == 1 ? "ground" : std::to_string(cost);
    site_.Apply({Paint{block.zone(), area}});
  }

  void OpenAtRandom() { setting_.links > 0 && Below(2) == 0 ? AddLink() : PaintAtRandom(1); }

  // From now on the index stays as it is, however many queries it fails.
  void KeepIndex() { site_ = site_.Copy({.declared_movers = {mover_}, .repeatable = true}); }

  void EditAtRandom() {
    const int choice = Below(setting_.links > 0 ? 6 : 4);
    if (choice <= 1) return AddObstacle();
    if (choice == 4) return AddLink();
    if (choice == 2) {
      const std::string id = std::to_string(Below(6));
      obstacles_.erase(id);
      site_.Apply({RemoveObstacle{id}});
    } else if (choice == 3) {
      PaintAtRandom(Below(setting_.most_cost + 1));
    } else if (!ground_.links.empty()) {
      site_.Apply({RemoveLink{ground_.links.front().id}});
      ground_.links.erase(ground_.links.begin());
    }
  }

  // Asks between every two of some places. They are kept while they stay free, so that cached
  // routes are asked for again.
  void Check() {
    const Board board = Now();
    RenewPlaces(board);
    const std::vector<PathQuery> queries = Queries();
    const std::vector<Path> paths = site_.FindAll(setting_.kind, queries, mover_);
    const std::vector<std::vector<double>> costs = RightCosts(board);
    for (size_t i = 0; i < queries.size(); ++i) {
      SCOPED_TRACE(testing::PrintToString(std::pair(queries[i].start, queries[i].goal)));
      const double cost = costs[i / places_.size()][i % places_.size()];
      if (exact() || cost == kInfinity) {
        ASSERT_THAT(paths[i], Costs(cost));
      } else {
        ASSERT_LE(paths[i].cost, cost + 1e-3);
      }
      if (cost == kInfinity) continue;
      ASSERT_TRUE(IsSound(paths[i], board, queries[i].start, queries[i].goal, *mover_.radius));
    }
  }

  // Queries travel in convoys, which must not show in their answers.
  void CheckEachAlone() {
    const std::vector<PathQuery> queries = Queries();
    const std::vector<Path> paths = site_.FindAll(setting_.kind, queries, mover_);
    for (size_t i = 0; i < queries.size(); ++i) {
      ASSERT_EQ(site_.Find(setting_.kind, queries[i], mover_).line.points, paths[i].line.points);
    }
  }

 private:
  struct Block {
    int x, y, wide, deep;
    Zone zone() const { return Zone::Around({{1. * x, 1. * y}, {1. * x + wide, 1. * y + deep}}); }
  };

  int Below(int limit) { return static_cast<int>(random_() % limit); }
  Block RandomBlock() {
    return {Below(ground_.width), Below(ground_.height), 1 + Below(4), 1 + Below(4)};
  }
  bool by_cells() const { return setting_.kind == PathKind::kSteps || setting_.most_cost > 1; }
  bool exact() const { return setting_.kind == PathKind::kSteps || setting_.most_cost == 1; }
  bool Fits(const Board& board, Point at) const {
    return board.IsClear(at, at, by_cells() ? span_ / 2. : *mover_.radius);
  }

  std::optional<Point> RandomEnd(const Board& board) {
    return by_cells() ? board.RandomCentre(random_, span_)
                      : board.RandomPlace(random_, *mover_.radius);
  }

  void AddLink() {
    const std::optional<Point> start = RandomEnd(Now());
    const std::optional<Point> end = RandomEnd(Now());
    if (!start || !end) return;
    const Link link = {std::to_string(random_()), *start, *end,
                       Distance(*start, *end) * Below(5) / 3, Below(3) == 0};
    ground_.links.push_back(link);
    site_.Apply({link});
  }

  // Links whose ends an edit has crowded would snap, which the oracles know nothing of.
  Board Now() {
    Board board = ground_;
    for (const auto& [id, block] : obstacles_)
      board.Fill(block.x, block.y, block.wide, block.deep, 0);
    std::erase_if(ground_.links, [&](const Link& link) {
      if (Fits(board, link.start) && Fits(board, link.end)) return false;
      site_.Apply({RemoveLink{link.id}});
      return true;
    });
    board.links = ground_.links;
    return board;
  }

  void RenewPlaces(const Board& board) {
    constexpr int kPlaces = 6;
    std::erase_if(places_, [&](Point place) { return !Fits(board, place) || Below(8) == 0; });
    for (auto i = std::ssize(places_); i < kPlaces; ++i) {
      if (const std::optional<Point> place = RandomEnd(board)) places_.push_back(*place);
    }
  }

  std::vector<PathQuery> Queries() const {
    std::vector<PathQuery> queries;
    for (const Point start : places_) {
      for (const Point goal : places_) queries.push_back({start, goal});
    }
    return queries;
  }

  std::vector<std::vector<double>> RightCosts(const Board& board) const {
    if (!by_cells()) return board.SmoothCosts(places_, *mover_.radius);
    const bool four_way = setting_.kind == PathKind::kSteps && *mover_.four_way;
    std::vector<std::vector<double>> costs;
    costs.reserve(places_.size());
    for (const Point start : places_)
      costs.push_back(board.StepCosts(start, places_, span_, four_way));
    return costs;
  }

  std::mt19937 random_;
  Setting setting_;
  Mover mover_;
  int span_;
  Board ground_;
  std::map<std::string, Block> obstacles_;
  std::vector<Point> places_;
  Site site_;
};

class Exactness : public testing::TestWithParam<Trial::Setting> {
 protected:
  // Runs `script` on a trial for each seed. --gtest_random_seed moves on to other seeds.
  template <typename Script>
  static void ForEachSeed(int seeds, const Routing::Options& options, const Script& script) {
    const int first = GTEST_FLAG_GET(random_seed) * seeds;
    for (int seed = first; seed < first + seeds && !HasFailure(); ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      Trial trial(seed, GetParam(), options);
      script(trial);
    }
  }
};

TEST_P(Exactness, WithNoIndex) {
  ForEachSeed(16, Site::kNoIndex, [](Trial& trial) { trial.Check(); });
}

TEST_P(Exactness, WithAnIndex) {
  ForEachSeed(16, Site::kIndexOnly, [](Trial& trial) {
    trial.Settle();
    trial.Check();
    trial.CheckEachAlone();
  });
}

TEST_P(Exactness, WithObstaclesOverAnIndex) {
  ForEachSeed(8, Site::kIndexOnly, [](Trial& trial) {
    trial.Settle();
    for (int i = 0; i < 8; ++i) trial.AddObstacle();
    trial.Check();
  });
}

TEST_P(Exactness, WithOpeningsOverAnIndex) {
  ForEachSeed(8, Site::kIndexOnly, [](Trial& trial) {
    trial.KeepIndex();
    for (int round = 0; round < 4 && !HasFailure(); ++round) {
      for (int i = 0; i < 3; ++i) round % 2 == 0 ? trial.OpenAtRandom() : trial.EditAtRandom();
      trial.Check();
    }
  });
}

// With less and less memory, labels lose their patches, and then give way to a hierarchy and to
// landmarks, whose estimates are only bounds.
TEST_P(Exactness, WithObstaclesOverLesserIndexes) {
  for (size_t bytes = 256 << 10; bytes >= 4 << 10; bytes = bytes * 2 / 3) {
    SCOPED_TRACE(testing::Message() << bytes << " bytes");
    ForEachSeed(2, {.route_cache_bytes = 0, .index_memory_bytes = bytes}, [](Trial& trial) {
      trial.Settle();
      for (int i = 0; i < 8; ++i) trial.AddObstacle();
      trial.Check();
    });
  }
}

TEST_P(Exactness, ThroughEditsWithTheCacheOn) {
  ForEachSeed(8, Site::kEverything, [](Trial& trial) {
    trial.Settle();
    trial.site() = trial.site().Copy();
    for (int edit = 0; edit < 6 && !HasFailure(); ++edit) {
      trial.EditAtRandom();
      trial.Check();
    }
  });
}

INSTANTIATE_TEST_SUITE_P(
    Grids, Exactness,
    testing::ValuesIn<std::vector<Trial::Setting>>({{PathKind::kSteps},
                                                    {PathKind::kSmooth},
                                                    {PathKind::kSteps, 5},
                                                    {PathKind::kSmooth, 5},
                                                    {PathKind::kSteps, 1, 4},
                                                    {PathKind::kSmooth, 1, 4},
                                                    {PathKind::kSteps, 5, 4},
                                                    {PathKind::kSmooth, 5, 4}}),
    [](const auto& tested) {
      return std::string(tested.param.kind == PathKind::kSteps ? "Steps" : "Smooth") +
             (tested.param.most_cost > 1 ? "OverTerrain" : "") +
             (tested.param.links > 0 ? "WithLinks" : "");
    });

}  // namespace
}  // namespace wend
