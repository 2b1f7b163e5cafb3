// Ports that are renewed edit by edit are those that would be found afresh.
#include "routing/network/ports.h"

#include <gmock/gmock.h>

#include <random>
#include <string>
#include <tuple>

#include "routing/router.h"
#include "tests/oracles/plain_graph.h"
#include "tests/routing/site.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {
namespace {

auto FactsOf(const Ports& ports) {
  std::vector<std::tuple<NodeId, double, double, uint32_t, double, bool>> facts;
  for (const Port& port : ports.all()) {
    const bool cheap = std::ranges::count(ports.cheap(), ports.Find(port.node)) == 1;
    facts.emplace_back(port.node, port.spot.point.x, port.spot.point.y, port.spot.piece, port.cost,
                       cheap);
  }
  return std::tuple(facts, ports.cheap().size(), ports.empty(), ports.any_one_way());
}

// `more` gives edits of the world's own kind.
void ExpectRenewedPorts(std::shared_ptr<const World> world, const Mover& mover,
                        absl::FunctionRef<std::vector<Edit>(std::mt19937&)> more) {
  std::mt19937 random(1);
  const Box bounds = world->bounds();
  const auto anywhere = [&] {
    std::uniform_real_distribution<double> share;
    return Point{std::lerp(bounds.min.x, bounds.max.x, share(random)),
                 std::lerp(bounds.min.y, bounds.max.y, share(random))};
  };
  const auto id = [&](int among) { return std::to_string(random() % among); };
  const auto link = [&] {
    return Link{.id = id(200),
                .start = anywhere(),
                .end = anywhere(),
                .cost = random() % 40,
                .one_way = random() % 9 == 0};
  };
  Site site(std::move(world), Site::kNoIndex);
  for (int i = 0; i < 200; ++i) site.Apply({link()});
  for (int round = 0; round < 120; ++round) {
    const Zone zone = {{anywhere()}, 1.2};
    const std::array<std::vector<Edit>, 6> edits = {{{link()},
                                                     {RemoveLink{id(200)}},
                                                     {Obstacle{"crate" + id(9), zone}},
                                                     {RemoveObstacle{"crate" + id(9)}},
                                                     {link(), Obstacle{"crate", zone}},
                                                     {}}};
    site.Apply(round % 6 == 5 ? more(random) : edits[round % 6]);
    const auto router = site.navigator().RouterFor(mover, PathKind::kSmooth).value();
    ASSERT_EQ(FactsOf(router->network().ports()),
              FactsOf(Ports(router->network().world(), router->body(), router->space())))
        << round;
  }
}

std::vector<Edit> PaintSomewhere(std::mt19937& random) {
  const Point centre = {random() % 640 / 10., random() % 640 / 10.};
  return {Paint{{{centre}, 2}, random() % 2 == 0 ? "wall" : "ground"}};
}

TEST(RenewedPorts, OnAGrid) {
  std::mt19937 random(1);
  for (const double radius : {0., .8})
    ExpectRenewedPorts(oracle::Board::Random(random, 96, 64).MakeWorld(), {.radius = radius},
                       PaintSomewhere);
}

TEST(RenewedPorts, OnAMesh) {
  MeshMap map = {.up_axis = UpAxis::kZ};
  for (int i = 0; i < 32 * 32; ++i) {
    const Point low = Point{1. * (i % 32), std::floor(i / 32.)} * 3;
    if (i % 7 != 0)
      map.faces.push_back({{low, low + Point{3, 0}, low + Point{3, 3}, low + Point{0, 3}}});
  }
  for (const double radius : {0., .4})
    ExpectRenewedPorts(MakeMeshWorld(map).value(), {.radius = radius}, PaintSomewhere);
}

TEST(RenewedPorts, OnAGraph) {
  std::mt19937 random(1);
  oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 300);
  ExpectRenewedPorts(graph.MakeWorld(), {},
                     [&](std::mt19937& dice) { return graph.ChangeAtRandom(dice); });
}

}  // namespace
}  // namespace wend
