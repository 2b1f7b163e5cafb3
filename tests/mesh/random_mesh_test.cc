#include "tests/mesh/random_mesh.h"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "routing/index/patch_gates.h"
#include "tests/mesh/mesh_fixture.h"
#include "tests/mesh/mesh_oracle.h"

namespace wend {
namespace {

using Layout = RandomMesh::Layout;
using Place = RandomMesh::Place;

// Each test runs on every layout, at the origin and 10 km from it. With --gtest_shuffle and
// --gtest_repeat it runs on other meshes each time.
class RandomMeshes : public testing::TestWithParam<std::tuple<Layout, double>> {
 protected:
  template <typename Check>
  void ForEachMesh(int count, const Check& check) {
    const int first =
        GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() * count : 0;
    for (int seed = first; seed < first + count && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      random_.seed(seed);
      const double away = std::get<1>(GetParam());
      const RandomMesh mesh(std::get<0>(GetParam()), {away, -away}, random_);
      TestWorld world(mesh.Export(random_),
                      seed % 2 == 0 ? TestWorld::Indexes::kNone : TestWorld::Indexes::kBuilt);
      check(mesh, world);
    }
  }

  // Floats are a millimetre apart at 10 km, and seams close across four such steps.
  static double Slack() { return std::get<1>(GetParam()) == 0 ? 1e-4 : 0.012; }

  Place FreePlace(const RandomMesh& mesh, const MeshOracle& oracle, double radius = 0) {
    for (;;) {
      const Place place = mesh.AnyPlace(random_);
      if (oracle.Clearance(place.point, place.point) > radius * 1.01) return place;
    }
  }

  // The path stays on the mesh, close to the ground, and clear of everything.
  static void ExpectWalkable(const MeshOracle& oracle, const Path& path, Place at,
                             double radius = 0) {
    for (const Point point : path.line.points) {
      EXPECT_GE(oracle.Clearance(at.point, point), radius - Slack());
      for (const Point p : {Lerp(at.point, point, .37), point}) {
        const std::vector<size_t> faces = oracle.Follow(at, p, Slack());
        ASSERT_FALSE(faces.empty());
        EXPECT_NEAR(oracle.HeightOf(faces.front(), p), p.z, .021 + 2 * Slack());
        if (p == point) at = {faces.front(), point};
      }
    }
  }

  void ExpectShortest(const RandomMesh& mesh, const MeshOracle& oracle, const TestWorld& world,
                      int queries) {
    for (int i = 0; i < queries; ++i) {
      const Place start = FreePlace(mesh, oracle);
      const Place goal = FreePlace(mesh, oracle);
      const double shortest = oracle.Shortest(start, goal);
      const Path path = world.Find(start.point, goal.point);
      ASSERT_EQ(path.outcome, shortest < kInfinity ? Outcome::kFound : Outcome::kNoPath);
      if (shortest == kInfinity) continue;
      EXPECT_NEAR(path.cost, shortest, 2 * Slack());
      ExpectWalkable(oracle, path, start);
      const Path held = world.Find({.held_route = HeldRoute{AsSent(path.line.points)}});
      EXPECT_EQ(held.outcome, Outcome::kStillClear);
    }
  }

  static std::vector<Point> AsSent(std::vector<Point> points) {
    for (Point& p : points) p = AsFloats(p);
    return points;
  }

  // Adds, moves or removes one of a few obstacles, and returns all that there are now.
  std::vector<Zone> ChangeObstacles(const RandomMesh& mesh, TestWorld& world) {
    for (int i = 0; i < 3; ++i) {
      const std::string id = std::to_string(random_() % 6);
      world.Apply(
          {random_() % 4 == 0 ? Edit(RemoveObstacle{id}) : Obstacle{id, mesh.AnyZone(random_)}});
    }
    std::vector<Zone> zones;
    world.world().obstacles().ForEach(
        [&](const auto& obstacle) { zones.push_back(obstacle->zone); });
    return zones;
  }

  std::mt19937 random_;
};

TEST_P(RandomMeshes, PathsAreTheShortest) {
  ForEachMesh(8, [&](const RandomMesh& mesh, const TestWorld& world) {
    ExpectShortest(mesh, MeshOracle(mesh, {}), world, 20);
  });
}

TEST_P(RandomMeshes, StoredGatesGiveTheHopsOfASweep) {
  ForEachMesh(2, [&](const RandomMesh& mesh, const TestWorld& world) {
    const std::shared_ptr<const Router> router = world.RouterFor();
    const Network& network = router->network();
    const Numbering numbering(network.Nodes());
    Budget budget(uint64_t{1} << 40, size_t{1} << 30);
    const PatchGates gates = PatchGates::Build(network, numbering, 0, budget).value();
    for (int i = 0; i < 20; ++i) {
      const Spot spot = router->Snap(mesh.AnyPlace(random_).point).value();
      std::map<NodeId, double> swept;
      std::vector<Hop> hops;
      network.Attach(spot, Direction::kOut, hops);
      for (const Hop& hop : std::exchange(hops, {})) swept[hop.node] = hop.cost;
      gates.Attach(spot, numbering, hops);
      std::set<NodeId> stored;
      for (const Hop& hop : hops) {
        EXPECT_NEAR(hop.cost, swept[hop.node], 1e-4);
        stored.insert(hop.node);
      }
      EXPECT_EQ(stored.size(), swept.size());
    }
  });
}

TEST_P(RandomMeshes, PathsStayShortestAsObstaclesComeAndGo) {
  ForEachMesh(4, [&](const RandomMesh& mesh, TestWorld& world) {
    for (int round = 0; round < 4; ++round) {
      ExpectShortest(mesh, MeshOracle(mesh, ChangeObstacles(mesh, world)), world, 10);
    }
  });
}

TEST_P(RandomMeshes, WideBodiesKeepClearAndLoseLittle) {
  if (std::get<0>(GetParam()) == Layout::kSpiral) GTEST_SKIP() << "the oracle knows one floor";
  ForEachMesh(2, [&](const RandomMesh& mesh, TestWorld& world) {
    const double radius = std::uniform_real_distribution(.05, .6)(random_);
    for (int round = 0; round < 2; ++round) {
      // It is a little wider, as tangents make the body.
      const MeshOracle oracle(mesh, ChangeObstacles(mesh, world), radius * 1.01 + Slack());
      for (int i = 0; i < 10; ++i) {
        const Place start = FreePlace(mesh, oracle, radius + 2 * Slack());
        const Place goal = FreePlace(mesh, oracle, radius + 2 * Slack());
        const Path path = world.Find(start.point, goal.point, {.radius = radius});
        EXPECT_FALSE(path.start_moved || path.goal_moved);
        EXPECT_LE(path.outcome == Outcome::kFound ? path.cost : kInfinity,
                  oracle.Shortest(start, goal) + Slack());
        ExpectWalkable(oracle, path, start, radius);
      }
    }
  });
}

// The cost of a line, sampled, among zones of which the last is on top. Within `hair` of a border
// the cheaper side counts.
double SampledCost(const Path& path, const std::vector<std::pair<Zone, double>>& paint,
                   double hair) {
  constexpr int kSamples = 400;
  double total = 0;
  for (size_t i = 1; i < path.line.points.size(); ++i) {
    const Point a = path.line.points[i - 1];
    const Point b = path.line.points[i];
    const auto cost_at = [&](Point p) {
      double cost = 1;
      for (const auto& [zone, painted] : paint) cost = zone.Nearest(p) == p ? painted : cost;
      return cost;
    };
    const Point aside = Point{a.y - b.y, b.x - a.x} * (hair / Distance(a, b));
    for (int sample = 0; sample < kSamples; ++sample) {
      const Point p = Lerp(a, b, (sample + .5) / kSamples);
      total += std::min(cost_at(p + aside), cost_at(p - aside)) * Distance(a, b) / kSamples;
    }
  }
  return total;
}

TEST_P(RandomMeshes, PathsOverCostlyGroundCostWhatTheySay) {
  ForEachMesh(4, [&](const RandomMesh& mesh, TestWorld& world) {
    const MeshOracle oracle(mesh, {});
    const TestWorld plain(world.world().shared_from_this());
    world.Apply({Area{"mud", 4}, Area{"road", .5}});
    std::vector<std::pair<Zone, double>> paint;
    double total = 0;
    double heedless = 0;
    for (int i = 0; i < 12; ++i) {
      paint.emplace_back(mesh.AnyZone(random_), i % 3 == 0 ? .5 : 4);
      world.Apply({Paint{paint.back().first, i % 3 == 0 ? "road" : "mud"}});
      const Place start = mesh.AnyPlace(random_);
      const Place goal = mesh.AnyPlace(random_);
      const Path path = world.Find(start.point, goal.point);
      const Path shortest = plain.Find(start.point, goal.point);
      ASSERT_EQ(path.outcome, shortest.outcome);
      ExpectWalkable(oracle, path, start);
      EXPECT_NEAR(path.cost, SampledCost(path, paint, Slack() / 3), .01 * path.cost + .05);
      total += path.cost;
      heedless += SampledCost(shortest, paint, Slack() / 3);
    }
    EXPECT_LE(total, 1.005 * heedless);
  });
}

INSTANTIATE_TEST_SUITE_P(Layouts, RandomMeshes,
                         testing::Combine(testing::Values(Layout::kSquares, Layout::kRough,
                                                          Layout::kSpiral),
                                          testing::Values(0., 10000.)));

}  // namespace
}  // namespace wend
