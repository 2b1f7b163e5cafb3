#include <gmock/gmock.h>

#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "formats/load.h"
#include "tests/mesh/loading.h"
#include "tests/temporary_folder.h"

namespace wend {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A floor with y up, `side` long each way, whose top faces up.
std::string FloorObj(double side, double height = 0) {
  return absl::StrCat("v 0 ", height, " 0\nv 0 ", height, " ", side, "\nv ", side, " ", height, " ",
                      side, "\nv ", side, " ", height, " 0\nf -4 -3 -2 -1\n");
}

TEST(Obj, ReadsTheSameHoweverItWasSaved) {
  const std::string plain = "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\nf 1 2 3 4\n";
  for (const std::string& text :
       {plain, "\xEF\xBB\xBF" + absl::StrReplaceAll(plain, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(plain, {{"\n", " # note\r"}}),
        std::string("mtllib absent.mtl\no a\nv 0 0 0 1 1 1\nv\t0 0 2e0\n  v 3 0 2\nv 3 0 0\nvt 0 "
                    "0\nf 1/1 2/1/1 3//1 -1")}) {
    EXPECT_EQ(LoadOrThrow({{"Floor.OBJ", text}}, {.is_navmesh = true})->walkable_area(), 6) << text;
  }
}

TEST(Obj, NamesTheLineAtFault) {
  EXPECT_THAT(RefusalOf({{"a.obj", "\nv 0 0 0\r\nv 1,5 0 0\r\n"}}),
              HasSubstr("a.obj:3: a vertex needs three"));
  EXPECT_THAT(RefusalOf({{"a.obj", "v 0 nan 0"}}), HasSubstr("a.obj:1: a vertex"));
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(9) + "f 1 2 5"}}),
              HasSubstr("a.obj:6: a face's indexes"));
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(9) + "f 1 2 -5"}}),
              HasSubstr("a.obj:6: a face's indexes"));
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(9) + "f 1 2"}}),
              HasSubstr("a.obj:6: a face needs three"));
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(9) + "f 4294967297 2 3"}}), HasSubstr("ten digits"));
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(9) + "f 1 2 \\\n3"}}), HasSubstr("backslash"));
  EXPECT_THAT(RefusalOf({{"a.obj", "hello"}}), HasSubstr("no faces"));
}

TEST(Navmesh, JoinsAcrossAStepOnlyWhenAsked) {
  const std::vector<File> files = {
      {"a.obj", FloorObj(5) + "v 5 .1 0\nv 5 .1 5\nv 9 .1 2\nf 5 6 7"}};
  const auto across = [&](double step) {
    return TestWorld(LoadOrThrow(files, {.is_navmesh = true, .seam_height = step}))
        .Find({1, 2}, {7, 2})
        .outcome;
  };
  EXPECT_EQ(across(0), Outcome::kNoPath);
  EXPECT_EQ(across(.2), Outcome::kFound);
}

TEST(Bake, TakesEditsAtTheHeightOfTheLevelsOwnGround) {
  TestWorld world(LoadOrThrow({{"a.obj", FloorObj(20)}}));
  world.Apply({Crate("mat", {9, 0, 0}, {11, 20, 0})});
  EXPECT_EQ(world.Find({5, 5}, {15, 5}).outcome, Outcome::kNoPath);
}

TEST(Bake, JoinsItsTilesAndKeepsTheRadiusFromEdges) {
  const TestWorld world(LoadOrThrow({{"a.obj", FloorObj(100)}}));
  EXPECT_EQ(world.world().default_radius(), 0.6);
  EXPECT_NEAR(world.world().walkable_area(), 98.3 * 98.3, 70);
  const Path path = world.Find({2, 3, 0}, {97, 80, 0});
  EXPECT_NEAR(path.cost, std::hypot(95, 77), 1e-3);
  EXPECT_EQ(path.line.points.size(), 2);
}

TEST(Bake, LeavesTheDoorOfAConcaveWallOpenToThoseWhoFit) {
  const std::string wall =
      "v 10 0 0\nv 10 0 8\nv 10 3 8\nv 10 3 12\nv 10 0 12\nv 10 0 20\nv 10 9 20\nv 10 9 0\nf 5 6 7 "
      "8 9 10 11 12\n";
  const auto through = [&](BakeOptions bake) {
    return TestWorld(LoadOrThrow({{"a.obj", FloorObj(20) + wall}}, {.bake = bake}))
        .Find({5, 10}, {15, 10})
        .outcome;
  };
  EXPECT_EQ(through({}), Outcome::kFound);
  EXPECT_EQ(through({.agent_height = 3.5}), Outcome::kNoPath);
  EXPECT_EQ(through({.agent_radius = 2.2}), Outcome::kNoPath);
}

TEST(Bake, TakesEitherAxisAsUp) {
  const std::vector<File> files = {{"a.obj", "v 0 0 5\nv 20 0 5\nv 20 10 5\nv 0 10 5\nf 1 2 3 4"}};
  EXPECT_THAT(RefusalOf(files), HasSubstr("which axis is up"));
  EXPECT_NEAR(LoadOrThrow(files, {.up_axis = UpAxis::kZ})->bounds().max.z, 5, .21);
}

TEST(Bake, ReportsProgressAndStopsWhenAsked) {
  std::vector<double> shares;
  const LoadOptions options = {.progress = [&](double share) {
    shares.push_back(share);
    return share < .4;
  }};
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(60)}}, options), HasSubstr("CANCELLED"));
  EXPECT_THAT(shares, testing::ElementsAre(0, .25, .5));
}

TEST(Bake, RefusesWhatIsPastItsLimits) {
  const std::vector<File> files = {{"a.obj", FloorObj(100)}};
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(1e6)}}),
              AllOf(HasSubstr("RESOURCE_EXHAUSTED"), HasSubstr("--max_cells")));
  EXPECT_THAT(RefusalOf(files, {.max_polygons = 2}), HasSubstr("--max_polygons"));
  EXPECT_THAT(RefusalOf(files, {.bake = {.voxel_size = 0}}), HasSubstr("voxel_size must be"));
  EXPECT_THAT(RefusalOf({{"a.obj", FloorObj(9) + FloorObj(9, 5000)}}),
              HasSubstr("raise voxel_height"));
}

// A unit square with y up as a strip, under a parent that turns it about y and a child that
// mirrors, stretches and lifts it.
constexpr const char* kGltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"children": [1], "rotation": [0, 0.70710678, 0, 0.70710678], "translation": [100, 0, 0]},
            {"mesh": 0, "matrix": [-20, 0, 0, 0, 0, 1, 0, 0, 0, 0, 10, 0, 0, 3, 0, 1]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 4, "type": "SCALAR"}],
  "images": [{"uri": "absent.png"}],
  "bufferViews": [{"buffer": 0, "byteLength": 52}],
  "buffers": [{"uri": "the%20data.bin", "byteLength": 52}]})";

std::string GltfBuffer(uint8_t last_index = 3) {
  return BytesOf(std::array<float, 12>{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1}) +
         BytesOf(std::array<uint8_t, 4>{0, 1, 2, last_index});
}

std::string Glb() {
  std::string json = absl::StrReplaceAll(kGltf, {{R"("uri": "the%20data.bin",)", ""}});
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<int>(json.size());
  return "glTF" + BytesOf(2) + BytesOf(28 + size + 52) + BytesOf(size) + "JSON" + json +
         BytesOf(52) + std::string("BIN\0", 4) + GltfBuffer();
}

TEST(Gltf, PutsEachMeshWhereItsNodesSay) {
  for (const std::vector<File>& files :
       {std::vector<File>{{"a.gltf", kGltf}, {"the data.bin", GltfBuffer()}},
        std::vector<File>{{"a.glb", Glb()}}}) {
    const Box bounds = LoadOrThrow(files, {.is_navmesh = true})->bounds();
    EXPECT_LT(Distance3d(bounds.min, {100, 0, 3}) + Distance3d(bounds.max, {110, 20, 3}), 1e-4);
    EXPECT_GT(LoadOrThrow(files)->walkable_area(), 140) << "both triangles still face up";
  }
}

TEST(Gltf, ChecksEveryIndex) {
  const auto refusal = [](const char* from, const char* to) {
    return RefusalOf(
        {{"a.gltf", absl::StrReplaceAll(kGltf, {{from, to}})}, {"the data.bin", GltfBuffer()}});
  };
  EXPECT_THAT(refusal(R"("nodes": [0])", R"("nodes": [2])"), HasSubstr("no node 2"));
  EXPECT_THAT(refusal(R"("children": [1])", R"("children": [0])"), HasSubstr("two parents"));
  EXPECT_THAT(refusal(R"("mesh": 0)", R"("mesh": 1)"), HasSubstr("no mesh 1"));
  EXPECT_THAT(refusal(R"("POSITION": 0)", R"("POSITION": 7)"), HasSubstr("no accessor 7"));
  EXPECT_THAT(refusal(R"("buffer": 0)", R"("buffer": 3)"), HasSubstr("no buffer 3"));
  EXPECT_THAT(refusal(R"("byteOffset": 48)", R"("byteOffset": 49)"), HasSubstr("past the end"));
  EXPECT_THAT(
      refusal(R"("images")", R"("extensionsUsed": ["KHR_draco_mesh_compression"], "images")"),
      HasSubstr("draco"));
  EXPECT_THAT(RefusalOf({{"a.gltf", kGltf}, {"the data.bin", GltfBuffer(4)}}),
              HasSubstr("the index 4"));
  EXPECT_THAT(RefusalOf({{"a.glb", Glb().substr(0, Glb().size() - 4)}}), HasSubstr("cut short"));
}

TEST(Gltf, TakesBuffersOnlyFromWhatWasSent) {
  const TemporaryFolder folder;
  const std::string path = folder.Write("data.bin", GltfBuffer());
  EXPECT_THAT(RefusalOf({{"a.gltf", absl::StrReplaceAll(kGltf, {{"the%20data.bin", path}})}}),
              HasSubstr("send it after"));
}

}  // namespace
}  // namespace wend
