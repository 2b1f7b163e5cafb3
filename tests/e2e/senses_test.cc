#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <atomic>
#include <set>
#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/e2e/test_server.h"

namespace wend::e2e {
namespace {

using testing::HasSubstr;

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message))
    throw std::invalid_argument(text);
  return message;
}

absl::StatusOr<v1::TickResponse> TryTick(const TestServer& server, const std::string& text,
                                         const std::string& world = "w") {
  auto request = FromText<v1::TickRequest>(text);
  request.set_world(world);
  return server.client().Call<v1::TickResponse>(request);
}

// The reply as text, less the version and the dimensions.
std::string Told(const TestServer& server, const std::string& text,
                 const std::string& world = "w") {
  v1::TickResponse response = Must(TryTick(server, text, world));
  response.clear_version();
  response.clear_dimensions();
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string told;
  EXPECT_TRUE(printer.PrintToString(response, &told));
  return told.substr(0, told.rfind(' '));
}

constexpr auto kBench =
    R"(edits { add_place { name: "bench" tags: "seat" box { min {x: 2} max {x: 5 y: 1} } } })";

std::string Reserve(uint64_t unit, const std::string& place = "bench") {
  return absl::StrCat("reservations { unit: ", unit, " start {x: .5 y: .5} place: '", place, "' }");
}

TEST(Reservations, ManyCallersFillAndLeaveOnePlaceAndNoSlotIsHeldTwiceOrLost) {
  const TestServer server({"--threads=4"});
  server.LoadDrawing("w", "......");
  Told(server, kBench);
  std::array<std::atomic<int>, 3> sitting{};
  std::atomic<int> seated = 0;
  const auto visit = [&](uint64_t unit) {
    for (int round = 0; round < 60; ++round) {
      const v1::SlotAnswer answer = Must(TryTick(server, Reserve(unit))).reservations(0);
      if (answer.outcome() == v1::OUTCOME_NO_ROOM) continue;
      ASSERT_EQ(answer.outcome(), v1::OUTCOME_FOUND);
      std::atomic<int>& seat = sitting.at(static_cast<int>(answer.slot().position().x()) - 2);
      EXPECT_EQ(++seat, 1);
      const v1::PlaceReport report = Must(TryTick(server, "places {}")).places(0).places(0);
      EXPECT_EQ(report.room() + report.holders_size(), 3);
      EXPECT_EQ(std::ranges::count(report.holders(), unit, &v1::HeldSlot::unit), 1);
      --seat;
      ++seated;
      Told(server, absl::StrCat("releases: ", unit));
    }
  };
  std::vector<std::jthread> callers;
  while (callers.size() < 8) callers.emplace_back(visit, callers.size());
  callers.clear();
  EXPECT_GE(seated, 60);
  EXPECT_THAT(Told(server, "places {}"), testing::EndsWith("room: 3 } }"));
}

TEST(Reservations, SurviveAKillInAWorldAndItsCopyAndARetryGetsTheSameSlot) {
  TestServer server;
  server.LoadDrawing("w", "......");
  const std::string first = absl::StrCat("request_id: 'one'", kBench, Reserve(1), Reserve(2));
  const std::string answer = Told(server, first);
  EXPECT_EQ(Told(server, first), answer);
  Must(server.client().CopyWorld("w", "copy"));
  EXPECT_THAT(
      Told(server, "edits { add_obstacle { id: 'vase' box { min {x: 3} max {x: 4 y: 1} } } }",
           "copy"),
      HasSubstr("slot_changes { slot { unit: 1 place: \"bench\""));
  const std::string held = Told(server, "places {}");
  const std::string copied = Told(server, "releases: 2 places {}", "copy");
  ASSERT_NE(held, copied);

  server.Restart();
  EXPECT_EQ(Told(server, first), answer);
  EXPECT_EQ(Told(server, "places {}"), held);
  EXPECT_EQ(Told(server, "places {}", "copy"), copied);
  EXPECT_EQ(Must(server.client().GetWorld("w")).version(), 2);
}

TEST(Reservations, ABadEditUndoesThemAndAQueryReservesNothing) {
  const TestServer server;
  server.LoadDrawing("w", "......");
  Told(server, kBench);
  EXPECT_FALSE(TryTick(server, Reserve(1) + "edits { add_place { name: 'nowhere' } }").ok());
  EXPECT_THAT(Told(server, "nearest_places { start {x: .5 y: .5} tag: 'seat' }"),
              HasSubstr("outcome: OUTCOME_FOUND slot { place: \"bench\""));
  EXPECT_THAT(Told(server,
                   "places { tag: 'seat' units { unit: 7 position {x: 3 y: .5} } units { unit: 8 "
                   "position {x: 1} } }"),
              testing::EndsWith("room: 3 inside: 7 } }"));
}

TEST(GraphWorlds, KeepTheirEditsThroughAKill) {
  TestServer server;
  Must(server.client().CreateWorld(FromText<v1::CreateWorldRequest>(
      "world: 'w' graph { nodes {} nodes { position {x: 3} } nodes { position {x: 3 y: 4} }"
      "edges { from: '0' to: '1' } edges { from: '1' to: '2' } edges { from: '0' to: '2' } }")));
  for (const char* edit :
       {"add_node { id: 'n' position {x: 9} }", "add_edge { from: 'n' to: '1' }",
        "remove_edge { from: '2' to: '0' }", "add_edge { from: '1' to: 'n' one_way: true }",
        "remove_node: 'n'", "add_node { id: 'n' position {x: 5} }"}) {
    Told(server, absl::StrCat("edits {", edit, "}"));
  }
  EXPECT_THAT(
      std::string(
          TryTick(server, "edits { add_edge { from: '0' to: 'typo' } }").status().message()),
      HasSubstr("no node \"typo\""));
  const std::string ask =
      "cost_matrices { starts {} starts {x: 5} goals {x: 3 y: 4} goals {x: 5} }";
  const std::string costs = "cost_matrices { costs: 7 costs: 5 costs: inf costs: 0 }";
  EXPECT_EQ(Told(server, ask), costs);
  server.Restart();
  EXPECT_EQ(Told(server, ask), costs);
}

TEST(Senses, EachKindOfQueryCrossesTheWire) {
  const TestServer server;
  server.LoadDrawing(
      "w", "..3. .#..",
      FromText<v1::CreateWorldRequest>("diagonal_cost: 1 charge_entered_cell: true"));
  EXPECT_EQ(Told(server,
                 "watches { watchers { eye {x: .5 y: 1.5} } watchers {} targets {x: 2.5 y: 1.5} "
                 "targets {x: .5 y: .5} }"),
            "watches { views { targets: 1 } views { error: \"there is no eye\" } }");
  EXPECT_EQ(Told(server,
                 "move_ranges { start {x: .5 y: .5} budget: 4 blocked {x: .5 y: 1.5} no_stop {x: "
                 "1.5 y: .5} }"),
            "move_ranges { outcome: OUTCOME_FOUND points: 0.5 points: 0.5 points: 2.5 points: 0.5 "
            "costs: 0 costs: 4 }");
  EXPECT_THAT(Told(server, "flee { start {x: 1.5 y: .5} threats {x: .5 y: .5} budget: 3 }"),
              HasSubstr("cost: 3 points: 1.5 points: 0.5 points: 2.5"));
  EXPECT_THAT(Told(server, "paths { start {x: .5 y: .5} goal {x: 3.5 y: 1.5} }"),
              HasSubstr("cost: 5 "));
  EXPECT_THAT(
      Told(server, "paths { start {x: .5 y: .5} goal {x: 3.5 y: 1.5} blocked {x: 2.5 y: .5} }"),
      HasSubstr("NO_PATH"));
  const v1::CellField field =
      Must(TryTick(server, "flow_fields { goals {x: .5 y: .5} }")).flow_fields(0).cells();
  EXPECT_THAT(field.costs(), testing::ElementsAre(0, 1, 2, 5, 1, INFINITY, 5, 5));
  EXPECT_EQ(field.directions(), "\x08\x04\x04\x04\x06\xff\x06\x05");
}

TEST(Senses, ABadItemFailsAlone) {
  const TestServer server;
  server.LoadDrawing("w", "....");
  for (const auto& [item, cause] : std::vector<std::pair<std::string, std::string>>{
           {"sights { eye {} }", "no target"},
           {"sights { eye {} target {x: nan} }", "finite"},
           {"sights { eye {} target {} facing {} }", "no direction"},
           {"noises { position {} loudness: -1 }", "loudness"},
           {"farthest {}", "no start"},
           {"flee { start {} }", "no threat"},
           {"move_ranges { start {} budget: nan }", "budget"},
           {"flow_fields { goals {} blocked {x: inf} }", "finite"},
           {"cost_matrices { start_places: 'mill' }", "no place"},
           {"paths { start {} goal_place: 'mill' }", "no place"},
           {"store_routes {}", "start_place"},
           {"reservations { start {} place: 'mill' }", "needs a unit"},
           {"nearest_places { start {} }", "one of place and tag"}}) {
    EXPECT_THAT(Told(server, item + "smooth_paths { start {x: 1} goal {x: 2} }"),
                testing::AllOf(HasSubstr(cause), HasSubstr("OUTCOME_FOUND")));
  }
  EXPECT_THAT(std::string(TryTick(server, "edits { add_node { id: 'a' } }").status().message()),
              HasSubstr("only a graph"));
}

}  // namespace
}  // namespace wend::e2e
