#include "formats/editors/tiled.h"

#include <gmock/gmock.h>

#include "formats/references.h"
#include "tests/formats/rows.h"

namespace wend {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

// A map of 3 by 2 tiles, each 10 pixels a side. Later attributes override earlier ones.
std::string Tmx(const std::string& body, const std::string& attributes = "") {
  return "<map orientation='orthogonal' width='3' height='2' tilewidth='10' tileheight='10' " +
         attributes + ">" + body + "</map>";
}

std::string TmxLayer(const std::string& name, const std::string& csv,
                     const std::string& more = "") {
  return "<layer name='" + name + "' width='3' height='2'>" + more + "<data encoding='csv'>" + csv +
         "</data></layer>";
}

std::string TmxProperty(const std::string& name, const std::string& value) {
  return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

std::vector<std::string> TiledRows(const std::string& text, const LoadOptions& options = {}) {
  return RowsOf(ReadTiled({{{"a.tmx", text}}}, options));
}

std::vector<std::string> ShapeRows(const std::string& object, const std::string& attributes = "") {
  return TiledRows(Tmx("<objectgroup name='Collisions'>" + object + "</objectgroup>",
                       "width='5' height='5' " + attributes));
}

TEST(Tiled, EveryEncodingGivesTheSameWalls) {
  for (const std::string data : {
           "<data><tile/><tile gid='1'/><tile/><tile gid='2147483649'/><tile/><tile/>",
           "<data encoding='csv'>\r\n0,1,0,\r\n2147483649,0,0\r\n",
           "<data encoding='base64'>\n   AAAAAAEAAAAAAAAAAQAAgAAAAAAAAAAA\n  ",
           "<data encoding='base64' compression='zlib'>eJxjYGBgYGSAACDdAGUyAAAEuACD",
           "<data encoding='base64' "
           "compression='gzip'>H4sIAAAAAAACA2NgYGBgZIAAIN0AZTIAAEa9VjsYAAAA",
           "<data encoding='base64' "
           "compression='zstd'>KLUv/QRYwQAAAAAAAAEAAAAAAAAAAQAAgAAAAAAAAAAAqjd7Yg==",
       }) {
    EXPECT_THAT(
        TiledRows(Tmx("<layer name='COLLISION' width='3' height='2'>" + data + "</data></layer>")),
        ElementsAre(".#.", "#.."))
        << data;
  }
}

TEST(Tiled, JsonWithAByteOrderMarkGroupsAndTileProperties) {
  EXPECT_THAT(TiledRows("\xEF\xBB\xBF"
                        R"({
    "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 5, "tiles": [
      {"id": 0, "properties": [{"name": "collides", "value": false}]},
      {"id": 1, "properties": [{"name": "collides", "value": true}]}]}],
    "layers": [{"type": "group", "layers": [
      {"type": "tilelayer", "name": "World", "width": 3, "height": 1, "data": [5, 1073741830, 7]}]}]
  })"),
              ElementsAre(".#."));
}

TEST(Tiled, ALayerWithADamagedTypeKeepsItsWalls) {
  for (const std::string type : {R"("type": "tilelayr",)", R"("type": 7,)", ""}) {
    EXPECT_THAT(TiledRows(R"({
      "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
      "layers": [{)" + type +
                          R"("name": "Collision", "width": 3, "height": 1, "data": [0, 1, 0]}]})"),
                ElementsAre(".#."))
        << type;
  }
}

TEST(Tiled, SaysWhatItTookAsWallsOrAsksForThem) {
  const std::string map = Tmx(TmxLayer("Floor", "1,1,1,1,1,1") + TmxLayer("Trees", "0,0,1,0,0,0"));
  EXPECT_THAT(TiledRows(map)[0],
              AllOf(HasSubstr(R"(layer "Floor", "Trees")"), HasSubstr("--walls")));
  EXPECT_THAT(TiledRows(map, {.walls = {"Tres"}})[0], HasSubstr(R"(nothing called "Tres")"));
  EXPECT_THAT(TiledRows(map, {.walls = {"none"}}), ElementsAre("...", "..."));
  std::string said;
  EXPECT_THAT(TiledRows(map, {.walls = {"trees"}, .note = [&](const auto& note) { said = note; }}),
              ElementsAre("..#", "..."));
  EXPECT_EQ(said, R"(Taken as walls: layer "Trees".)");
}

TEST(Tiled, CollisionShapesOfTilesCountWhenNothingElseMarksWalls) {
  const std::string body =
      "<tileset firstgid='1'><tile id='0'><objectgroup><object width='9' height='9'/></objectgroup>"
      "</tile></tileset>" +
      TmxLayer("World", "1,2,2,2,2,2");
  EXPECT_THAT(TiledRows(Tmx(body)), ElementsAre("#..", "..."));
  EXPECT_THAT(TiledRows(Tmx(body + TmxLayer("Collision", "0,0,0,0,0,2"))),
              ElementsAre("...", "..#"));
}

TEST(Tiled, ClassesAndPropertiesBecomeAreasAndCosts) {
  const std::string body =
      "<tileset firstgid='1'><tile id='0' type='mud'/><tile id='1' class='mud'>" +
      TmxProperty("cost", "3") + "</tile><tile id='2' type='wall'/></tileset>" +
      TmxLayer("Floor", "1,2,3,1,4,4") +
      TmxLayer("Roads", "0,0,4,4,0,0", TmxProperty("area", "road"));
  const auto map = ReadTiled({{{"a.tmx", Tmx(body)}}}, {});
  ASSERT_THAT(RowsOf(map), ElementsAre("mm#", "r.."));
  EXPECT_EQ(map->grid.areas[map->grid.cells[0]].cost, 3);
  const auto dearer = ReadTiled({{{"a.tmx", Tmx(body)}}}, {.areas = {{"mud", 7}}});
  EXPECT_EQ(dearer->grid.areas[dearer->grid.cells[0]].cost, 7);
}

TEST(Tiled, AShapeBlocksTheCellsThatItCovers) {
  EXPECT_THAT(ShapeRows("<object x='10' y='10' width='21' height='10'/><object x='45' y='45'/>"),
              ElementsAre(".....", ".###.", ".....", ".....", "....#"));
  EXPECT_THAT(ShapeRows("<object x='20' y='10' width='30' height='10' rotation='90'/>"),
              ElementsAre(".....", ".#...", ".#...", ".#...", "....."));
  EXPECT_THAT(ShapeRows("<object x='5' y='5' width='40' height='40'><ellipse/></object>"),
              ElementsAre(".###.", "#####", "#####", "#####", ".###."));
  EXPECT_THAT(
      ShapeRows("<object><polygon points='0,0 10,0 10,20 20,20 20,0 90,0 90,30 0,30'/></object>"),
      ElementsAre("#.###", "#.###", "#####", ".....", "....."));
  EXPECT_THAT(ShapeRows("<object><polyline points='0,0 30,30 35,30.5 35,5'/></object>"),
              ElementsAre("#..#.", ".#.#.", "..##.", "...#.", "....."));
}

TEST(Tiled, AnIsometricMapIsAGridAlongItsOwnAxes) {
  EXPECT_THAT(ShapeRows("<object x='10' y='20' width='20' height='10'/>",
                        "orientation='isometric' tilewidth='20'"),
              ElementsAre(".....", ".....", ".##..", ".....", "....."));
}

TEST(Tiled, AnInfiniteMapKeepsTheEditorsCoordinatesInTilesOrPixels) {
  const File file = {"a.tmx", Tmx("<layer name='Collision'><data encoding='csv'>"
                                  "<chunk x='-2' y='4' width='2' height='2'>0,0,0,1</chunk>"
                                  "<chunk x='0' y='4' width='2' height='2'>0,0,0,1</chunk>"
                                  "</data></layer>",
                                  "infinite='1'")};
  const auto tiles = ReadTiled({&file, 1}, {});
  ASSERT_THAT(RowsOf(tiles), ElementsAre("#.#"));
  EXPECT_EQ(tiles->grid.origin, (Point{-1, 5}));
  const auto pixels = ReadTiled({&file, 1}, {.in_pixels = true});
  EXPECT_EQ(pixels->grid.origin, (Point{-10, 50}));
  EXPECT_EQ(pixels->grid.cell_size, 10);
}

TEST(Tiled, TilesetsAndTemplatesComeFromTheFilesSent) {
  const std::vector<File> files = {
      {"a.tmx", Tmx("<tileset firstgid='9' source='..\\Sets\\rock.tsx'/>" +
                    TmxLayer("World", "9,0,0,0,0,0") +
                    "<objectgroup><object template='parts/rock.tx' x='20' y='10'/>"
                    "<object template='parts/rock.tx' x='10' y='20'>" +
                    TmxProperty("area", "pebbles") + "</object></objectgroup>")},
      {"parts/rock.tx",
       "<template><tileset firstgid='1' source='../../sets/rock.tsx'/>"
       "<object gid='1' width='10' height='10'/></template>"},
      {"../sets/rock.tsx", "<tileset><image source='rock.png'/><tile id='0'>" +
                               TmxProperty("collides", "true") + "</tile></tileset>"}};
  EXPECT_THAT(RowsOf(ReadTiled(files, {})), ElementsAre("#.#", ".#."));
  EXPECT_THAT(RowsOf(ReadTiled(std::span(files).first(2), {}))[0],
              AllOf(HasSubstr("rock.tsx"), HasSubstr("not among the files")));
  EXPECT_THAT(ReferencesOf(files[0]),
              UnorderedElementsAre("../Sets/rock.tsx", "parts/rock.tx", "parts/rock.tx"));
  EXPECT_THAT(ReferencesOf(files[1]), ElementsAre("../sets/rock.tsx"));
  EXPECT_THAT(ReferencesOf({"b.tmx", Tmx("<tileset source='../notes.txt'/>")}), ElementsAre());
}

// The tiles that an edge joins to `tile`, or the refusal.
std::vector<std::string> TilesBeside(const std::string& tile, const std::string& text) {
  const auto map = ReadTiled({{{"a.tmx", text}}}, {});
  if (!map.ok() || !map->graph) return {map.status().ToString()};
  std::vector<std::string> tiles;
  for (const GraphEdge& edge : map->graph->edges) {
    if (edge.from == tile || edge.to == tile)
      tiles.push_back(edge.from == tile ? edge.to : edge.from);
  }
  return tiles;
}

std::string StaggeredTmx(const std::string& attributes, const std::string& objects = "") {
  return Tmx("<objectgroup name='Collision'>" + objects + "</objectgroup>",
             "width='5' height='5' hexsidelength='6' orientation='hexagonal' " + attributes);
}

TEST(Tiled, AHexagonHasSixNeighboursOnEitherAxisAndIndex) {
  EXPECT_THAT(TilesBeside("2,2", StaggeredTmx("staggeraxis='y' staggerindex='odd'")),
              UnorderedElementsAre("1,1", "2,1", "1,2", "3,2", "1,3", "2,3"));
  EXPECT_THAT(TilesBeside("2,2", StaggeredTmx("staggeraxis='y' staggerindex='even'")),
              UnorderedElementsAre("2,1", "3,1", "1,2", "3,2", "2,3", "3,3"));
  EXPECT_THAT(TilesBeside("2,2", StaggeredTmx("staggeraxis='x' staggerindex='odd'")),
              UnorderedElementsAre("1,1", "1,2", "2,1", "2,3", "3,1", "3,2"));
}

TEST(Tiled, HexagonsAreOneApartOrAtTheirPixels) {
  const File file = {"a.tmx", StaggeredTmx("")};
  const std::vector<GraphNode> tiles = ReadTiled({&file, 1}, {})->graph.value().nodes;
  for (const int neighbour : {1, 5}) {
    EXPECT_NEAR(Distance(tiles[0].position, tiles[neighbour].position), 1, 1e-9);
  }
  const Point pixels = ReadTiled({&file, 1}, {.in_pixels = true})->graph.value().nodes[5].position;
  EXPECT_NEAR(Distance(pixels, {10, 13}), 0, 1e-9);
}

TEST(Tiled, AStaggeredTileStepsThroughACornerOnlyBetweenFreeTiles) {
  const std::string diamonds = "orientation='staggered'";
  EXPECT_THAT(TilesBeside("2,2", StaggeredTmx(diamonds)),
              UnorderedElementsAre("1,1", "2,1", "1,3", "2,3", "2,0", "2,4", "1,2", "3,2"));
  // The box holds the centre of tile 2,1.
  EXPECT_THAT(
      TilesBeside("2,2", StaggeredTmx(diamonds, "<object x='29' y='9' width='2' height='2'/>")),
      UnorderedElementsAre("1,1", "1,3", "2,3", "2,4", "1,2"));
}

TEST(Tiled, ALineBetweenTilesPartsThemAndALineRoundTheMapDoesNot) {
  const auto fenced = [](const std::string& points) {
    return Tmx("<objectgroup name='Collisions'><object><polyline points='" + points +
               "'/></object></objectgroup>");
  };
  EXPECT_THAT(TilesBeside("1,0", fenced("10,0 10,10")), UnorderedElementsAre("2,0", "1,1", "2,1"));
  EXPECT_THAT(TilesBeside("1,1", fenced("10,0 10,10")),
              UnorderedElementsAre("0,1", "1,0", "2,0", "2,1"));
  EXPECT_FALSE(ReadTiled({{{"a.tmx", fenced("0,0 30,0 30,20")}}}, {})->graph);
}

TEST(Tiled, NamedObjectsBecomePlaces) {
  const auto map =
      ReadTiled({{{"a.tmx", Tmx("<objectgroup><object name='gate' x='5' y='15'/><object/>"
                                "<object name='gate' class='door' x='10' width='20' height='10'/>"
                                "<object name='caf\xE9'/></objectgroup>")}}},
                {.cell_size = 2, .walls = {"none"}});
  ASSERT_THAT(map->places, ElementsAre(Field(&Place::name, "gate"), Field(&Place::name, "gate#2"),
                                       Field(&Place::name, "caf\uFFFD")));
  EXPECT_EQ(map->places[0].position, (Point{1, 3}));
  EXPECT_THAT(map->places[1].tags, ElementsAre("door"));
  EXPECT_EQ(map->places[1].region.value().Bounds().max.x, 6);
}

TEST(Tiled, RefusalsNameTheCause) {
  EXPECT_THAT(TiledRows("<map>\n<layer>\n</map>")[0], HasSubstr("a.tmx:3: "));
  EXPECT_THAT(TiledRows("{\n\"width\": ]")[0], HasSubstr("a.tmx:2: "));
  EXPECT_THAT(TiledRows(R"({"tilecount": 4})")[0], HasSubstr("is a Tiled tileset"));
  EXPECT_THAT(TiledRows("[]")[0], HasSubstr("not a Tiled map"));
  EXPECT_THAT(TiledRows(Tmx(TmxLayer("Collision", "1,2")))[0],
              HasSubstr(R"(layer "Collision": it has 2 tiles, not 6)"));
  EXPECT_THAT(
      TiledRows(Tmx("<layer width='9' height='9'><data encoding='base64' compression='zlib'>"
                    "eJxjYGBgYGSAACDdAGUyAAAEuACD</data></layer>"))[0],
      HasSubstr("does not unpack to 81 tiles"));
  EXPECT_THAT(TiledRows(Tmx("<layer width='900000' height='900000'/>"))[0],
              HasSubstr("RESOURCE_EXHAUSTED"));
  std::string nested;
  for (int i = 0; i < 200; ++i) nested = "<group>" + nested.append("</group>");
  EXPECT_THAT(TiledRows(Tmx(nested))[0], HasSubstr("nest too deeply"));
}

}  // namespace
}  // namespace wend
