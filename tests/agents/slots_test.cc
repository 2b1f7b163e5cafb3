#include "tactics/reservation.h"
#include "tests/agents/arena.h"

namespace wend {
namespace {

class Bedroom : public testing::Test, public Arena {
 protected:
  Bedroom() : Arena("a..D..B..C") {
    Put("bed", 'B');
    Add('a');
  }

  void Put(const std::string& name, char mark) {
    Apply(Place{.name = name, .position = (*this)[mark]});
  }
  void Reserve(const std::string& place) {
    Job job;
    bookings().Hold(
        OfferSlot(*navigator(), bookings(), {'a', (*this)['a'], {}, place}, job).booking);
  }
  void SendToBed(double seconds) {
    Order('a', MoveTo{.place = "bed"});
    Wait(seconds);
  }
};

TEST_F(Bedroom, ASlotThatTheGameReservedGoesWithTheAgent) {
  Reserve("bed");
  Order('a', MoveTo{(*this)['B']});
  EXPECT_FALSE(bookings().empty());
  Order('a', Remove{});
  EXPECT_TRUE(bookings().empty());
}

TEST_F(Bedroom, AnAgentStopsWhenTheGameReleasesItsSlot) {
  SendToBed(1);
  bookings().Release('a');
  Step();
  EXPECT_TRUE(AllRest());
  EXPECT_THAT(EventsOf('a'), testing::ElementsAre(EventKind::kNoPath));
}

TEST_F(Bedroom, AnAgentFollowsItsSlotOnTheWayAndOnceThere) {
  Put("cot", 'C');
  SendToBed(1);
  Reserve("cot");
  Wait(5);
  EXPECT_THAT(PositionOf('a'), IsAt((*this)['C']));
  Put("cot", 'D');
  Reserve("cot");
  Wait(5);
  EXPECT_THAT(PositionOf('a'), IsAt((*this)['D']));
  EXPECT_EQ(Count('a', EventKind::kArrived), 2);
}

TEST_F(Bedroom, AStopKeepsTheSlotAndNoPathFreesIt) {
  SendToBed(0.2);
  Order('a', Stop{});
  Step();
  EXPECT_FALSE(bookings().empty());
  SendToBed(0.2);
  Block("door", (*this)['D']);
  Step();
  EXPECT_TRUE(bookings().empty());
}

TEST_F(Bedroom, AFastAgentTellsOfEachPlaceThatItCrosses) {
  Order('a', Change{{.mover = Mover{.radius = 0}, .speed = 100}});
  Order('a', MoveTo{(*this)['C']});
  Step();
  EXPECT_THAT(EventsOf('a'),
              testing::UnorderedElementsAre(EventKind::kEnteredPlace, EventKind::kLeftPlace,
                                            EventKind::kArrived));
}

TEST(Slots, AgentsFillAPlaceThatHasNoRoomToSpare) {
  for (const double step : {0.05, 0.25}) {
    Arena arena(Arena::Open(20, 10));
    arena.Apply(Place{.name = "yard", .region = Zone::Around({{12, 3}, {16, 7}})});
    for (int i = 0; i < 16; ++i) {
      const int row = i / 4;
      arena.Add(i + 1, {1.5 + i % 4 * 1.5, 2.5 + row * 1.5}, {.mover = Mover{}});
      arena.Order(i + 1, MoveTo{.place = "yard"});
    }
    for (double spent = 0; spent < 40; spent += step) arena.Step(step);
    EXPECT_TRUE(arena.AllRest()) << step;
    for (const auto& [id, view] : arena.agents()) {
      EXPECT_LT(Distance(view.position, arena.bookings().Of(id)->position), 0.3) << step;
      EXPECT_EQ(arena.Count(id, EventKind::kArrived), 1) << step;
    }
  }
}

}  // namespace
}  // namespace wend
