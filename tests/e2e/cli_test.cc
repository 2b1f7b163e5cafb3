#include <gmock/gmock.h>

#include "tests/e2e/test_server.h"

namespace wend::e2e {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

MATCHER_P(Prints, matcher, "prints what " + ::testing::DescribeMatcher<std::string>(matcher)) {
  *result_listener << "exit " << arg.status << "\n" << arg.out << arg.err;
  return arg.status == 0 && ::testing::Matches(matcher)(arg.out);
}

MATCHER_P2(FailsWith, status, text, "") {
  *result_listener << "exit " << arg.status << "\n" << arg.out << arg.err;
  return arg.status == status && arg.err.contains(text);
}

TEST(Command, LoadsListsCopiesAndDeletes) {
  const TestServer server;
  const std::string file = server.home().Write("yard.txt", "..#\n...\n");
  EXPECT_THAT(server.Wend({"load", file, "--cell_size=2", "--mover", "tank=3"}),
              Prints(HasSubstr("a grid of 6 x 4, with a walkable area of 20")));
  EXPECT_EQ(Must(server.client().GetWorld("yard")).movers().at("tank").radius(), 3);
  EXPECT_THAT(server.Wend({"load", file}), FailsWith(1, "--replace"));
  EXPECT_THAT(server.Wend({"load", file, "--replace", "--json"}),
              Prints(HasSubstr(R"("version":"2")")));
  EXPECT_THAT(server.Wend({"copy", "yard", "yard/1"}), Prints(HasSubstr("Copied")));
  EXPECT_THAT(server.Wend({"delete", "yard"}), Prints(HasSubstr("Deleted")));
  EXPECT_THAT(server.Wend({"worlds"}),
              Prints(AllOf(HasSubstr("\nyard/1  grid"), Not(HasSubstr("yard ")))));
}

TEST(Command, SendsTheFilesThatAMapRefersToAndSaysWhatItTookAsWalls) {
  const TemporaryFolder game;
  game.Write("sets/rock.tsx", R"(<tileset><tile id="0" class="wall"/></tileset>)");
  game.Write("levels/rock.png", "an image that the map's tileset shows");
  const std::string file = game.Write("levels/cave.tmx", R"(
    <map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="../sets/rock.tsx"/>
      <layer name="World" width="3" height="1"><data encoding="csv">2,1,2</data></layer>
    </map>)");
  const TestServer server({"--worlds_dir=" + (game.path() / "levels").string()});
  EXPECT_EQ(Must(server.client().GetWorld("cave")).walkable_area(), 2);
  EXPECT_THAT(server.Wend({"load", file, "--name=sent", "--pixels"}),
              Prints(AllOf(HasSubstr("24 x 8"), HasSubstr(R"(walls: tile class "wall")"))));
  EXPECT_THAT(server.Wend({"load", file, "--name=open", "--walls=none"}),
              Prints(HasSubstr("area of 3")));
}

TEST(Command, DrawsAPath) {
  const TestServer server;
  server.LoadDrawing("w", ".#. .#. ...");
  EXPECT_THAT(server.Wend({"path", "w", "0.5,0.5", "2.5,0.5"}),
              Prints(StartsWith(" S## G\n"
                                " .## .\n"
                                " o...o\n"
                                "found: cost 6.000, 4 points")));
  EXPECT_THAT(server.Wend({"path", "w", "0.5,0.5", "2.5,0.5", "--smooth", "--radius=0", "--json"}),
              Prints(HasSubstr(R"("points":[0.5,0.5,1,2,2,2,2.5,0.5])")));
}

TEST(Command, LoadsHexagonsAsAGraphWithPlacesAndDrawsAPathOnIt) {
  const TestServer server;
  const std::string file = server.home().Write("board.tmx", R"(
    <map orientation="hexagonal" width="3" height="2" tilewidth="10" tileheight="10" hexsidelength="4">
      <layer name="Collision" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer>
      <objectgroup><object name="camp" x="25" y="5"/></objectgroup>
    </map>)");
  EXPECT_THAT(server.Wend({"load", file}),
              Prints(AllOf(HasSubstr("a graph"), HasSubstr("as places: 1"))));
  EXPECT_THAT(
      server.Wend({"path", "board", "0.5,0.5", "2.5,0.5"}),
      Prints(AllOf(HasSubstr("S"), HasSubstr("***"), HasSubstr("..."), HasSubstr("cost 3.000"))));
}

TEST(Command, DrawsAFormation) {
  const TestServer server;
  server.LoadDrawing("w", "...... ...... ......");
  EXPECT_THAT(server.Wend({"formation", "w", "4.5,1.5", "0.5,0.5", "0.5,2.5", "--shape=line",
                           "--spacing=2"}),
              Prints(StartsWith(" a       A\n"
                                "\n"
                                " b       B\n"
                                "a 0.5,0.5 -> A 4.5,0.5\n")));
}

TEST(Command, BenchChecksAScenariosLengths) {
  const TestServer server;
  v1::CreateWorldRequest options;
  options.set_cell_size(10);
  server.LoadDrawing("w", ".#. .#. ...", options);
  const std::string good = "version 1\r\n0\tmy map.map\t3\t3\t0\t0\t2\t0\t6\r\n";
  const auto bench = [&](const std::string& scenario, const std::string& flag = "--batch=1") {
    return server.Wend({"bench", "w", flag, "--scen", server.home().Write("a.scen", scenario)});
  };
  EXPECT_THAT(bench(good), Prints(AllOf(HasSubstr("p99"), HasSubstr("1 of 1 lengths equal"))));
  EXPECT_THAT(bench(good, "--smooth"), Prints(HasSubstr("1 of 1 lengths lie between")));
  EXPECT_THAT(bench(good + "0 a.map 3 3 0 0 0 2 1.5"),
              FailsWith(1, "cost 20.0000, against 15.0000"));
  EXPECT_THAT(bench(good + "0 a.map 3 3 0"), FailsWith(1, "a.scen:3: expected"));
  EXPECT_THAT(bench(good + "0 a.map 9 9 0 0 0 2 2"), FailsWith(1, "a map of 9 x 9 cells"));
  EXPECT_THAT(server.Wend({"bench", "w", "--pairs=250", "--json"}),
              Prints(AllOf(HasSubstr(R"("found":250)"), HasSubstr(R"("ticks":3)"))));
}

TEST(Command, MistakesAreNamed) {
  const TestServer server;
  server.LoadDrawing("w", ".#.");
  EXPECT_THAT(server.Wend({"path", "w", "0.5,0.5", "2.5,0.5"}), FailsWith(1, "no path"));
  EXPECT_THAT(server.Wend({"path", "w", "-9,-9", "2.5,0.5"}), FailsWith(1, "start blocked"));
  EXPECT_THAT(server.Wend({"path", "nowhere", "0,0", "1,1"}), FailsWith(1, "nowhere"));
  EXPECT_THAT(server.Wend({"path", "w", "0;0", "1,1"}), FailsWith(2, "is not X,Y"));
  EXPECT_THAT(server.Wend({"load", "absent.txt"}), FailsWith(1, "absent.txt: No such file"));
  EXPECT_THAT(server.Wend({"load", server.home().Write("bad.txt", "..\n.\n")}),
              FailsWith(1, "bad.txt:2:"));
}

TEST(Command, NeedsTheTokenOfAServerThatListensBeyondLoopback) {
  const TemporaryFolder state;
  const TestServer server({"--listen=0.0.0.0:0", "--state_dir=" + state.path().string()});
  EXPECT_THAT(server.Wend({"worlds"}), FailsWith(1, "--token_file"));
  EXPECT_THAT(server.Wend({"worlds", "--token_file", state.path() / "token"}),
              Prints(HasSubstr("No worlds")));
}

}  // namespace
}  // namespace wend::e2e
