#include <gmock/gmock.h>

#include <random>
#include <set>

#include "routing/cost_matrix.h"
#include "routing/route_store.h"
#include "tactics/reservation.h"
#include "tactics/slot_review.h"
#include "tests/oracles/plain_graph.h"
#include "tests/routing/site.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

// A world with its bookings.
struct Inn {
  Site site;
  Bookings bookings;

  SlotOffer Reserve(const SlotRequest& request) {
    Job job;
    SlotOffer offer = OfferSlot(site.navigator(), bookings, request, job);
    if (offer.outcome == Outcome::kFound) bookings.Hold(offer.booking);
    return offer;
  }

  std::vector<Point> Fill(const std::string& place, Point start) {
    std::vector<Point> slots;
    for (SlotOffer offer;
         (offer = Reserve({slots.size(), start, {}, place})).outcome == Outcome::kFound;) {
      slots.push_back(offer.booking.position);
    }
    return slots;
  }

  std::vector<SlotChange> Apply(const std::vector<Edit>& edits) {
    site.Apply(edits);
    return ReviewBookings(edits, site.navigator(), bookings);
  }
};

TEST(Slots, FillTheFreeCellsOfARegionThatTheUnitCanReach) {
  const Sketch sketch("S..#. .#.#. ...#.");
  Inn inn = {Site(sketch.board.MakeWorld())};
  inn.Apply({Place{.name = "yard", .region = Zone::Around({{1, 0}, {5, 3}})}});
  EXPECT_THAT(inn.Fill("yard", sketch['S']),
              testing::UnorderedElementsAre(Point{1.5, .5}, Point{2.5, .5}, Point{2.5, 1.5},
                                            Point{1.5, 2.5}, Point{2.5, 2.5}));
}

TEST(Slots, AFewSpreadOverALargeRegionAndThoseOfAPointKeepToItsSideOfAWall) {
  Inn inn = {Site(oracle::Board{20, 20, std::vector(400, 1)}.MakeWorld())};
  inn.Apply({Place{.name = "hall", .region = Zone::Around({{0, 0}, {12, 12}}), .capacity = 4}});
  const std::vector<Point> seats = inn.Fill("hall", {.5, .5});
  ASSERT_EQ(seats.size(), 4);
  for (size_t i = 0; i < 4; ++i) EXPECT_GE(Distance(seats[i], seats[(i + 1) % 4]), 4);

  inn.Apply({Paint{Zone::Around({{15, 1}, {16, 20}}), "wall"},
             Place{.name = "well", .position = Point{16.5, 15.5}, .capacity = 6}});
  EXPECT_THAT(inn.Fill("well", {.5, .5}),
              testing::AllOf(testing::SizeIs(6),
                             testing::Each(testing::Field(&Point::x, testing::Gt(16)))));
}

TEST(Slots, APointAgainstAWallStillHasOneAndARoomHasItsCapacityAtAnyScale) {
  Inn corridor = {Site(Sketch("#### .... ####").board.MakeWorld())};
  corridor.Apply({Place{"door", Point{2, 1}}});
  EXPECT_THAT(corridor.Fill("door", {.5, 1.5}), testing::ElementsAre(Point{3.5, 1.5}));
  for (const double side : {.1, 640.}) {
    Inn keep = {
        Site(MakeGraphWorld({.rooms = {{{.name = "hall", .capacity = 7}, {{0, 0}, {side, side}}}}})
                 .value())};
    EXPECT_EQ(keep.Fill("hall", {}).size(), 7);
  }
}

TEST(Slots, AFullPlaceLeavesAUnitItsOldSlotAndANewSlotFreesTheOld) {
  const Sketch sketch("S.a.b.c#d");
  Inn inn = {Site(sketch.board.MakeWorld())};
  for (const char mark : {'a', 'b', 'c', 'd'}) inn.Apply({Place{{mark}, sketch[mark]}});
  const auto send = [&](uint64_t unit, const std::string& place) {
    return inn.Reserve({unit, sketch['S'], {}, place}).outcome;
  };
  EXPECT_EQ(send(1, "a"), Outcome::kFound);
  EXPECT_EQ(send(1, "a"), Outcome::kFound);
  EXPECT_EQ(send(2, "b"), Outcome::kFound);
  EXPECT_EQ(send(2, "a"), Outcome::kNoRoom);
  EXPECT_EQ(send(2, "d"), Outcome::kNoPath);
  EXPECT_EQ(send(2, "e"), Outcome::kInvalid);
  EXPECT_EQ(inn.bookings.Of(2)->place, "b");
  EXPECT_EQ(send(1, "c"), Outcome::kFound);
  EXPECT_EQ(send(2, "a"), Outcome::kFound);
  EXPECT_TRUE(inn.bookings.At("b").empty());
}

TEST(Slots, ABuriedOneIsMovedOrElseLost) {
  const Sketch sketch("S.abc ..... .....");
  Inn inn = {Site(sketch.board.MakeWorld())};
  inn.Apply({Place{.name = "bench",
                   .position = sketch['b'],
                   .slots = {sketch['a'], sketch['b'], sketch['c']},
                   .capacity = 2}});
  ASSERT_THAT(inn.Fill("bench", sketch['S']), testing::ElementsAre(sketch['a'], sketch['b']));
  EXPECT_THAT(inn.Apply({Obstacle{"smoke", sketch.CellOf('a'), false, true}}), testing::IsEmpty());

  std::vector<SlotChange> changes = inn.Apply({Obstacle{"crate", sketch.CellOf('a')}});
  ASSERT_EQ(changes.size(), 1);
  EXPECT_FALSE(changes[0].lost);
  EXPECT_EQ(inn.bookings.Of(0)->position, sketch['c']);

  changes = inn.Apply({Paint{sketch.CellOf('b'), "wall"}});
  ASSERT_EQ(changes.size(), 1);
  EXPECT_TRUE(changes[0].lost);
  EXPECT_EQ(inn.bookings.Of(1), nullptr);
  EXPECT_THAT(inn.Apply({RemovePlace{"bench"}}),
              testing::ElementsAre(testing::Field(&SlotChange::lost, true)));
  EXPECT_TRUE(inn.bookings.empty());
}

TEST(Slots, AHolderGetsTheBestOfAPlaceThatHasMoved) {
  const Sketch sketch("a..... ....b. ......");
  Inn inn = {Site(sketch.board.MakeWorld())};
  inn.Apply({Place{"bed", sketch['a']}});
  inn.Fill("bed", sketch['a']);
  ASSERT_EQ(inn.Apply({Place{"bed", sketch['b']}}).size(), 1);
  EXPECT_EQ(inn.bookings.Of(0)->position, sketch['b']);
}

TEST(NearestPlace, CountsTheCheapestFreeSlotOfALongPlace) {
  const Sketch sketch(
      "..e............. ##.############# S............... ................ ................ "
      "................ ................ p...............");
  Inn inn = {Site(sketch.board.MakeWorld())};
  inn.Apply({Place{.name = "bench", .region = Zone::Around({{0, 0}, {16, 1}}), .tags = {"seat"}},
             Place{.name = "stool", .position = sketch['p'], .tags = {"seat"}}});
  EXPECT_EQ(inn.Reserve({.unit = 1, .start = sketch['S'], .tag = "seat"}).booking.position,
            sketch['e']);
}

TEST(NearestPlace, FillsPlacesFromNearToFarAndMindsTheirTags) {
  Inn inn = {Site(oracle::Board{300, 1, std::vector(300, 1)}.MakeWorld())};
  const auto stool = [](int x, std::vector<std::string> tags) {
    return Place{.name = std::to_string(x), .position = Point{x + .5, .5}, .tags = std::move(tags)};
  };
  for (int x = 299; x > 0; x = x * 2 / 3) inn.Apply({stool(x, {"seat", "seat"})});
  inn.Apply({stool(132, {"table"}), RemovePlace{"38"}});
  std::vector<std::string> places;
  for (SlotOffer offer; (offer = inn.Reserve({places.size(), {.5, .5}, {}, "", "seat"})).outcome ==
                        Outcome::kFound;) {
    places.push_back(offer.booking.place);
  }
  EXPECT_THAT(places,
              testing::ElementsAre("1", "2", "4", "6", "10", "16", "25", "58", "88", "199", "299"));
}

TEST(Places, ARoomWhoseNodeIsBlockedIsNoEndOfAPath) {
  Site site(MakeGraphWorld({.rooms = {{{"a"}, {{0, 0}, {10, 4}}},
                                      {{"b"}, {{10, 0}, {20, 4}}},
                                      {{"sealed"}, {{20, 0}, {30, 4}}, 0}}})
                .value());
  site.Apply({Obstacle{"rubble", Zone::Around({{14, 1, -1}, {16, 3, 1}})}});
  const auto find = [&](const PathQuery& query) { return site.Find(PathKind::kSteps, query); };
  EXPECT_THAT(find({.start_place = "b", .goal_place = "sealed"}), Is(Outcome::kStartBlocked));
  EXPECT_THAT(find({.start_place = "a", .goal_place = "b"}), Is(Outcome::kGoalBlocked));
  EXPECT_THAT(find({{19, 2}, {25, 2}}), Is(Outcome::kStartBlocked));
  EXPECT_THAT(find({.start = {1, 1}, .goal = {12, 2}, .allow_partial = true}),
              Is(Outcome::kPartial));
  const std::vector<Point> ends = {{15, 2}, {25, 2}};
  std::vector<float> costs(4);
  Job job;
  FindCostMatrix(*site.navigator().RouterFor({}, PathKind::kSteps).value(), ends, ends, {}, job,
                 costs);
  EXPECT_THAT(costs, testing::ElementsAre(kInfinity, kInfinity, kInfinity, 0));
}

// `costs` are from `start` to each of `beds`.
void ExpectBedsTakenInOrderOfCost(Inn inn, Point start, const std::vector<Point>& beds,
                                  std::vector<double> costs) {
  for (size_t i = 0; i < beds.size(); ++i)
    inn.Apply({Place{.name = std::to_string(i), .position = beds[i], .tags = {"bed"}}});
  for (uint64_t unit = 0; std::ranges::min(costs) < kInfinity; ++unit) {
    const SlotOffer offer = inn.Reserve({.unit = unit, .start = start, .tag = "bed"});
    ASSERT_EQ(offer.outcome, Outcome::kFound);
    double& cost = costs[std::stoi(offer.booking.place)];
    ASSERT_NEAR(cost, std::ranges::min(costs), 1e-3);
    cost = kInfinity;
  }
  EXPECT_NE(inn.Reserve({.start = start, .tag = "bed"}).outcome, Outcome::kFound);
}

TEST(NearestPlace, IsTheCheapestToWalkToOfThoseWithRoom) {
  for (int seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed);
    const oracle::Board board = oracle::Board::Random(random, 24, 20);
    std::vector<Point> beds;
    while (beds.size() < 40) beds.push_back(board.RandomPlace(random, .5).value());
    ExpectBedsTakenInOrderOfCost({Site(board.MakeWorld())}, beds[0], beds,
                                 board.SmoothCosts(beds, .5)[0]);

    const oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 40);
    std::ranges::transform(graph.nodes, beds.begin(), &oracle::PlainGraph::Node::position);
    ExpectBedsTakenInOrderOfCost({Site(graph.MakeWorld())}, beds[0], beds,
                                 oracle::Dijkstra(graph.Arcs(), 0));
  }
}

TEST(Places, HoldThePointsOfTheirRegionsAsTheyComeAndGo) {
  std::mt19937 random(1);
  const auto anywhere = [&] { return Point{1. * (random() % 40), 1. * (random() % 40)}; };
  Site site(Sketch(".").board.MakeWorld());
  std::map<std::string, Point> centres;
  for (int round = 0; round < 1500; ++round) {
    const std::string name = std::to_string(random() % 200);
    if (round % 3 == 0) {
      centres.erase(name);
      site.Apply({RemovePlace{name}});
    } else {
      site.Apply(
          {Place{.name = name, .region = *Zone::FromCircle(centres[name] = anywhere(), 4.5)}});
    }
    const Point point = anywhere();
    std::multiset<std::string> expected;
    std::multiset<std::string> found;
    for (const auto& [other, centre] : centres) {
      if (Distance(centre, point) <= 4.5) expected.insert(other);
    }
    site.navigator().world().places().ForEachHolding(
        point, [&](const Venue& venue) { found.insert(venue.name()); });
    ASSERT_EQ(found, expected);
  }
}

TEST(StoredRoutes, OutliveOtherTrafficAndAreRenewedByEdits) {
  const Sketch sketch("A.d.B .###. .....");
  Site site(sketch.board.MakeWorld(), Site::kNoIndex);
  site.Apply({Place{"a", sketch['A']}, Place{"b", sketch['B']}});
  const std::vector<PathQuery> trip = {{.start_place = "a", .goal_place = "b"}};
  const auto ask = [&] { return site.FindAll(PathKind::kSteps, trip)[0]; };
  EXPECT_NE(ask().source, Source::kCache);
  EXPECT_EQ(ask().source, Source::kCache);
  site.Apply({Obstacle{"door", sketch.CellOf('d')}});
  EXPECT_THAT(ask(), Costs(8));
  site.Apply({RemoveObstacle{"door"}});
  EXPECT_THAT(ask(), Costs(4));
  site.Apply({Place{"b", sketch['d']}});
  EXPECT_THAT(ask(), Costs(2));
  EXPECT_EQ(site.navigator().route_store()->size(), 1);
}

TEST(StoredRoutes, StayTheCheapestThroughEveryKindOfEdit) {
  std::mt19937 random(3);
  oracle::PlainGraph graph = oracle::PlainGraph::Random(random, 40);
  Site site(graph.MakeWorld());
  for (int round = 0; round < 100; ++round) {
    std::vector<PathQuery> trips;
    for (int i = 0; i < 10; ++i) {
      site.Apply({Place{std::to_string(i), graph.nodes[i].position}});
      trips.push_back({.start_place = "0", .goal_place = std::to_string(i)});
    }
    const std::vector<Path> paths = site.FindAll(PathKind::kSteps, trips);
    const std::vector<double> costs = oracle::Dijkstra(graph.Arcs(), 0);
    for (int i = 0; i < 10 && graph.IsFree(0); ++i) {
      if (!graph.IsFree(i)) continue;
      ASSERT_THAT(paths[i], Costs(costs[i])) << round;
    }
    site.Apply(graph.ChangeAtRandom(random));
  }
}

}  // namespace
}  // namespace wend
