#include "formats/editors/ldtk.h"

#include <gmock/gmock.h>

#include "absl/strings/substitute.h"
#include "formats/references.h"
#include "tests/formats/rows.h"

namespace wend {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

File LdtkProject(const std::string& layout, const std::string& levels,
                 const std::string& first_value = "Walls", const std::string& layer = "Terrain") {
  return {"a.ldtk", absl::Substitute(R"({"worldLayout": "$0", "levels": [$1], "defs": {"layers": [
      {"uid": 7, "identifier": "$3", "intGridValues": [
        {"value": 1, "identifier": "$2"}, {"value": 2, "identifier": "mud"}]}]}})",
                                     layout, levels, first_value, layer)};
}

// A level of two cells side by side, each 8 pixels.
std::string LevelJson(const std::string& name, int x, int y, const std::string& cells,
                      int depth = 0) {
  return absl::Substitute(R"({"identifier": "$0", "worldX": $1, "worldY": $2, "worldDepth": $4,
      "pxWid": 16, "pxHei": 8, "layerInstances": [{"__type": "IntGrid", "layerDefUid": 7,
        "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [$3]}]})",
                          name, x, y, cells, depth);
}

std::vector<std::string> LdtkRows(const File& file, const LoadOptions& options = {}) {
  return RowsOf(ReadLdtk({&file, 1}, options));
}

TEST(Ldtk, LevelsStandAtTheirWorldOffsetsWithWallBetween) {
  const File file =
      LdtkProject("Free", LevelJson("A", -8, 8, "0,2") + "," + LevelJson("B", 8, 16, "1,0"));
  const auto map = ReadLdtk({&file, 1}, {.in_pixels = true});
  ASSERT_THAT(RowsOf(map), ElementsAre(".m##", "###."));
  EXPECT_EQ(map->grid.origin, (Point{-8, 8}));
  EXPECT_EQ(map->grid.cell_size, 8);
}

TEST(Ldtk, LinearLevelsFollowEachOther) {
  const std::string levels = LevelJson("A", -1, -1, "0,1") + "," + LevelJson("B", -1, -1, "2,0");
  EXPECT_THAT(LdtkRows(LdtkProject("LinearHorizontal", levels)), ElementsAre(".#m."));
  EXPECT_THAT(LdtkRows(LdtkProject("LinearVertical", levels)), ElementsAre(".#", "m."));
}

TEST(Ldtk, LevelsAtAnotherDepthAreLeftOutUnlessNamed) {
  const File file =
      LdtkProject("Free", LevelJson("A", 0, 0, "0,1") + "," + LevelJson("Cellar", 0, 0, "1,0", -1));
  std::string said;
  EXPECT_THAT(LdtkRows(file, {.note = [&](const auto& note) { said += note; }}), ElementsAre(".#"));
  EXPECT_THAT(said, HasSubstr("Cellar"));
  EXPECT_THAT(LdtkRows(file, {.levels = {"Cellar"}}), ElementsAre("#."));
  EXPECT_THAT(LdtkRows(file, {.levels = {"Attic"}})[0], HasSubstr(R"(it has level "A", "Cellar")"));
}

TEST(Ldtk, WallsAreValuesByNameOrElseACollisionLayer) {
  const std::string level = LevelJson("A", 0, 0, "1,2");
  EXPECT_THAT(LdtkRows(LdtkProject("Free", level, "walls", "Collisions")), ElementsAre("#m"));
  EXPECT_THAT(LdtkRows(LdtkProject("Free", level, "rock", "Collisions")), ElementsAre("##"));
  const File unmarked = LdtkProject("Free", level, "rock");
  EXPECT_THAT(LdtkRows(unmarked)[0], HasSubstr(R"(IntGrid value "mud", "rock")"));
  EXPECT_THAT(LdtkRows(unmarked, {.walls = {"rock"}}), ElementsAre("#m"));
}

TEST(Ldtk, LevelsMayBeInFilesOfTheirOwn) {
  const File project = LdtkProject(
      "Free", R"({"identifier": "A", "pxWid": 16, "pxHei": 8, "externalRelPath": "a/A.ldtkl"})");
  EXPECT_THAT(ReferencesOf(project), ElementsAre("a/A.ldtkl"));
  EXPECT_THAT(LdtkRows(project)[0], HasSubstr("a/A.ldtkl"));
  EXPECT_THAT(RowsOf(ReadLdtk({{project, {"a/A.ldtkl", LevelJson("A", 0, 0, "1,0")}}}, {})),
              ElementsAre("#."));
}

TEST(Ldtk, EntitiesBecomePlacesWhereTheEditorDrawsThem) {
  const std::string entities = R"({"__type": "Entities", "__pxTotalOffsetX": 4, "entityInstances": [
      {"__identifier": "Door", "__tags": ["exit"], "px": [0, 0], "__pivot": [0, 0], "width": 4, "height": 8},
      {"__identifier": "Door", "px": [8, 8], "__pivot": [0.5, 1], "width": 8, "height": 4},
      {"__identifier": "Npc", "px": [2, 2], "fieldInstances": [{"__identifier": "Name", "__value": "Ada"}]}]},)";
  std::string level = LevelJson("A", 16, -8, "0,1");
  level.insert(level.find(R"({"__type")"), entities);
  const File file = LdtkProject("Free", level);
  const std::vector<Place> places = ReadLdtk({&file, 1}, {.origin = {100, 0}})->places;
  ASSERT_THAT(places, ElementsAre(Field(&Place::name, "Door"), Field(&Place::name, "Door#2"),
                                  Field(&Place::name, "Ada")));
  EXPECT_THAT(places[0].tags, ElementsAre("Door", "exit"));
  EXPECT_EQ(places[0].region.value().Bounds(), (Box{{102.5, -1}, {103, 0}}));
  EXPECT_EQ(places[1].region.value().Bounds(), (Box{{103, -.5}, {104, 0}}));
  EXPECT_THAT(places[2].tags, ElementsAre("Npc"));
  EXPECT_EQ(ReadLdtk({&file, 1}, {.in_pixels = true})->places[2].position, (Point{22, -6}));
}

TEST(Ldtk, RefusesALayerOfTheWrongSize) {
  EXPECT_THAT(LdtkRows(LdtkProject("Free", LevelJson("A", 0, 0, "1")))[0],
              HasSubstr(R"(a.ldtk: level "A")"));
}

}  // namespace
}  // namespace wend
