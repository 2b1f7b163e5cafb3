#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "absl/strings/str_format.h"
#include "tests/e2e/test_server.h"

namespace wend::e2e {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;

absl::StatusOr<v1::TickResponse> AgentTick(const TestServer& server, const std::string& text) {
  v1::TickRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString("world: 'field' " + text, &request));
  return server.client().Call<v1::TickResponse>(request);
}

constexpr char kTwoAgents[] = R"(
    commands { agent: 1 spawn { position { x: 0.5 y: 0.5 } speed: 2 } }
    commands { agent: 2 spawn { position { x: 0.5 y: 2.5 } } }
    commands { agent: 1 move_to { goal { x: 4.5 y: 0.5 } } })";

class AgentsOnAServer : public testing::Test {
 protected:
  AgentsOnAServer() { server_.LoadDrawing("field", "...... ...... ......"); }
  v1::TickResponse Send(const std::string& text) { return Must(AgentTick(server_, text)); }

  TestServer server_{{"--max_agents=3"}};
};

TEST_F(AgentsOnAServer, AStepReturnsColumnsAndOtherTicksOnlyWhatTheyAsk) {
  EXPECT_FALSE(Send(kTwoAgents).has_agents());
  const v1::Agents agents = Send("step_seconds: 0.5").agents();
  EXPECT_THAT(agents.ids(), ElementsAre(1, 2));
  EXPECT_THAT(agents.positions(), ElementsAre(1.5, 0.5, 0.5, 2.5));
  EXPECT_THAT(agents.velocities(), ElementsAre(2, 0, 0, 0));
  EXPECT_THAT(agents.states(), ElementsAre(v1::AGENT_STATE_MOVE, v1::AGENT_STATE_IDLE));
  EXPECT_THAT(Send("step_seconds: 0.5 report_agents: AGENT_REPORT_CHANGED").agents().ids(),
              ElementsAre(1));
  EXPECT_THAT(Send("report_agents: AGENT_REPORT_ALL").agents().ids(), ElementsAre(1, 2));
}

TEST_F(AgentsOnAServer, ARetryStepsNothingAndReturnsTheSameEventsAndErrors) {
  Send(kTwoAgents);
  Send("step_seconds: 1.5");
  const std::string tick = R"(request_id: 'once' step_seconds: 1
      commands { agent: 2 move_to { goal { x: 5.5 y: 2.5 } } } commands { agent: 9 stop {} })";
  const v1::TickResponse first = Send(tick);
  ASSERT_EQ(first.events_size(), 1);
  EXPECT_EQ(first.events(0).kind(), v1::AGENT_EVENT_KIND_ARRIVED);
  EXPECT_EQ(first.command_errors_size(), 1);
  EXPECT_EQ(Send(tick).DebugString(), first.DebugString());
}

TEST_F(AgentsOnAServer, ABadCommandFailsAlone) {
  const v1::TickResponse reply = Send(std::string(kTwoAgents) + R"(
      commands { agent: 3 spawn {} }
      commands { agent: 3 spawn { position { x: 5 y: 2 } mover { name: 'troll' } } }
      commands { agent: 1 }
      commands { move_group { agents: 1 } }
      commands { agent: 3 spawn { position { x: 5 y: 2 } } }
      commands { agent: 4 spawn { position { x: 3 y: 2 } } }
      report_agents: AGENT_REPORT_ALL)");
  std::vector<std::string> errors;
  for (const v1::CommandError& error : reply.command_errors()) {
    errors.push_back(absl::StrFormat("%d: %s", error.index(), error.error()));
  }
  EXPECT_THAT(errors, ElementsAre(HasSubstr("3: the position is missing"), HasSubstr("troll"),
                                  HasSubstr("5: the command is empty"), HasSubstr("no goal"),
                                  HasSubstr("--max_agents")));
  EXPECT_THAT(reply.agents().ids(), ElementsAre(1, 2, 3));
}

TEST_F(AgentsOnAServer, ABadStepIsRefusedWithItsCommands) {
  for (const std::string step : {"-1", "nan", "4000"}) {
    const absl::Status status =
        AgentTick(server_, kTwoAgents + (" step_seconds: " + step)).status();
    EXPECT_THAT(status.ToString(), HasSubstr("INVALID_ARGUMENT: step_seconds"));
  }
  EXPECT_THAT(Send("step_seconds: 1").agents().ids(), IsEmpty());
}

TEST_F(AgentsOnAServer, AgentsSeeTheEditsOfTheirOwnTick) {
  Send(kTwoAgents);
  const v1::TickResponse reply = Send(R"(step_seconds: 1
      edits { add_obstacle { id: 'gate' box { min { x: 3 } max { x: 4 y: 3 } } } })");
  ASSERT_EQ(reply.events_size(), 1);
  EXPECT_EQ(reply.events(0).kind(), v1::AGENT_EVENT_KIND_NO_PATH);
  EXPECT_THAT(reply.agents().positions(0), FloatNear(0.5, 1e-3));
}

TEST_F(AgentsOnAServer, APlaceReportsTheAgentsThatHoldItsSlotsAndAreInside) {
  Send(std::string(kTwoAgents) + R"(step_seconds: 10
      edits { add_place { name: 'well' position { x: 4.5 y: 2.5 } } }
      commands { agent: 2 move_to { place: 'well' } })");
  const v1::PlaceReport well = Send("places {}").places(0).places(0);
  EXPECT_THAT(well.inside(), ElementsAre(2));
  EXPECT_EQ(well.holders_size(), 1);
  Send("commands { agent: 2 remove {} }");
  const v1::PlaceReport deserted = Send("places {}").places(0).places(0);
  EXPECT_THAT(deserted.inside(), IsEmpty());
  EXPECT_EQ(deserted.holders_size(), 0);
}

TEST_F(AgentsOnAServer, ReplacingTheWorldRemovesThem) {
  Send(kTwoAgents);
  v1::CreateWorldRequest again;
  again.set_replace(true);
  server_.LoadDrawing("field", "...", again);
  EXPECT_THAT(Send("step_seconds: 1").agents().ids(), IsEmpty());
}

TEST(RepeatableAgents, GiveTheSameBytesAtEveryThreadCount) {
  std::string drawing;
  std::string commands;
  for (int y = 0; y < 40; ++y) {
    drawing += std::string(30, '.') + (y % 10 == 5 ? ".." : "##") + std::string(30, '.') + " ";
    for (int x = 0; x < 20; ++x) {
      const double start = x % 2 == 0 ? x + 0.5 : 61.5 - x;
      absl::StrAppendFormat(&commands,
                            "commands { agent: %1$d spawn { position { x: %2$g y: %3$g } speed: 3 "
                            "mover { radius: 0.4 } } } commands { agent: %1$d move_to { goal { "
                            "x: %4$g y: %3$g } } }",
                            y * 20 + x + 1, start, y + 0.5, 62 - start);
    }
  }
  std::vector<std::string> replies;
  for (const std::string threads : {"1", "2", "5"}) {
    const TestServer server({"--threads=" + threads});
    v1::CreateWorldRequest options;
    options.set_repeatable(true);
    server.LoadDrawing("field", drawing, options);
    replies.push_back(Must(AgentTick(server, commands + "step_seconds: 10")).SerializeAsString());
  }
  EXPECT_GT(replies[0].size(), 800 * 16);
  EXPECT_TRUE(replies[0] == replies[1] && replies[0] == replies[2]);
}

}  // namespace
}  // namespace wend::e2e
