#include "formats/grid_text.h"

#include <gmock/gmock.h>

#include "tests/formats/rows.h"

namespace wend {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> TextRows(const std::string& text, const LoadOptions& options = {}) {
  return RowsOf(ReadTextGrid({"a.txt", text}, options));
}

std::vector<std::string> MovingAiRows(const std::string& text) {
  return RowsOf(ReadMovingAiMap({"a.map", text}, {}));
}

TEST(TextGrid, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {".#.\n.3.\n", ".#.\n.3.", ".#.\r\n.3.\r\n\r\n", ".#.\r.3.\r",
                           "\xEF\xBB\xBF.#. \t\n.3.\n", "\n \n.#.\n.3.\n"}) {
    EXPECT_THAT(TextRows(text), ElementsAre(".#.", ".3.")) << text;
  }
}

TEST(TextGrid, DefinesEveryDigitAndLetsOptionsSetItsCost) {
  const auto map = ReadTextGrid({"a.txt", ".."}, {.areas = {{"2", 0.5}}, .cell_size = 4});
  ASSERT_TRUE(map.ok());
  EXPECT_EQ(map->areas[map->areas.Find("9").value()].cost, 9);
  EXPECT_EQ(map->areas[map->areas.Find("2").value()].cost, 0.5);
  EXPECT_EQ(map->cell_size, 4);
}

TEST(TextGrid, RefusalsNameTheFileTheLineAndTheCause) {
  EXPECT_THAT(TextRows("\n...\n..\n")[0], HasSubstr("a.txt:3: this row has 2 cells, not 3"));
  EXPECT_THAT(TextRows("..\n.x\n")[0], HasSubstr("a.txt:2: column 2 is \"x\""));
  EXPECT_THAT(TextRows(" \n")[0], HasSubstr("a.txt: a grid of 0 by 0 cells is empty"));
  EXPECT_THAT(TextRows("\xFF\xFE.")[0], HasSubstr("UTF-16"));
}

TEST(TextGrid, TakesCellsUpToTheLimit) {
  EXPECT_THAT(TextRows("..\n..", {.max_cells = 4}), ElementsAre("..", ".."));
  EXPECT_THAT(TextRows("..\n..", {.max_cells = 3})[0], HasSubstr("--max_cells"));
}

TEST(MovingAiMap, OnlyGroundAndSwampCanBeWalked) {
  EXPECT_THAT(MovingAiRows("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"),
              ElementsAre("...#", "###."));
}

TEST(MovingAiMap, HeaderMayVaryInCaseOrderAndSpacing) {
  EXPECT_THAT(MovingAiRows("Type Octile\r\n\r\nWIDTH\t2\r\nheight  1\r\nMap\r\n.@"),
              ElementsAre(".#"));
}

TEST(MovingAiMap, RefusesAHeaderThatTheRowsBelie) {
  EXPECT_THAT(MovingAiRows("height 2\nwidth 1\nmap\n.\n")[0],
              HasSubstr("a.map:4: the height is 2"));
  EXPECT_THAT(MovingAiRows("height 1\nwidth 1\nmap\n.\n.")[0], HasSubstr("the rows end at 2"));
  EXPECT_THAT(MovingAiRows("height 900000\nwidth 900000\nmap\n.")[0],
              HasSubstr("RESOURCE_EXHAUSTED: a.map"));
  EXPECT_THAT(MovingAiRows("height -1\nwidth 1\nmap\n.")[0], HasSubstr("is empty"));
  EXPECT_THAT(MovingAiRows("height two\n")[0], HasSubstr("a.map:1: expected"));
  EXPECT_THAT(MovingAiRows("height 1\nmap\n.")[0], HasSubstr("no width"));
  EXPECT_THAT(MovingAiRows("")[0], HasSubstr("ends before"));
}

}  // namespace
}  // namespace wend
