#include <gmock/gmock.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <array>
#include <random>
#include <string>

#include "formats/meshes/bytes.h"
#include "tests/mesh/loading.h"

namespace wend {
namespace {

using testing::HasSubstr;

// Made by Detour's own builder: five squares of side 4 along x. The second is area 2, the third has
// another flag, the fourth has none, and a one-way link jumps it. The first has a hill 1 high.
std::string DetourTile() {
  std::vector<unsigned short> vertices;
  std::vector<unsigned short> polygons;
  for (unsigned short i = 0; i <= 5; ++i) {
    const auto at = [i](int times, int more) {
      return static_cast<unsigned short>(times * i + more);
    };
    vertices.insert(vertices.end(), {at(4, 0), 0, 0, at(4, 0), 0, 4});
    if (i < 5)
      polygons.insert(polygons.end(),
                      {at(2, 0), at(2, 1), at(2, 3), at(2, 2), 0xffff, 0xffff, 0xffff, 0xffff});
  }
  const std::array<unsigned short, 5> flags = {1, 1, 4, 0, 1};
  const std::array<unsigned char, 5> areas = {0, 2, 0, 0, 0};
  const std::array<unsigned, 20> details = {0, 5, 0, 4, 0, 4, 4, 0, 0, 4,
                                            4, 0, 0, 4, 4, 0, 0, 4, 4, 0};
  const std::array<float, 15> detail_vertices = {0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0, 2, 1, 2};
  const std::array<unsigned char, 16> triangles = {0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0};
  const std::array<float, 6> ends = {11, 0, 2, 17, 0, 2};
  const float radius = 1;
  const unsigned short link_flags = 8;
  const unsigned char link_area = 5;
  const unsigned char one_way = 0;
  const unsigned id = 1000;
  dtNavMeshCreateParams params = {vertices.data(),
                                  12,
                                  polygons.data(),
                                  flags.data(),
                                  areas.data(),
                                  5,
                                  4,
                                  details.data(),
                                  detail_vertices.data(),
                                  5,
                                  triangles.data(),
                                  4,
                                  ends.data(),
                                  &radius,
                                  &link_flags,
                                  &link_area,
                                  &one_way,
                                  &id,
                                  1};
  params.bmax[0] = params.bmax[1] = params.bmax[2] = 20;
  params.walkableHeight = 2;
  params.walkableRadius = params.walkableClimb = 0.5;
  params.cs = params.ch = 1;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) throw std::runtime_error("Detour made no tile");
  std::string tile(reinterpret_cast<char*>(data), size);
  dtFree(data);
  return tile;
}

std::string SetHeaderBytes() {
  return "TESM" + BytesOf(1) + BytesOf(1) + BytesOf(dtNavMeshParams{});
}

std::string SetOf(const std::string& tile) {
  return SetHeaderBytes() + BytesOf(1) + BytesOf(static_cast<int>(tile.size())) + tile;
}

// With 64-bit references each link is four bytes longer.
std::string WideSetOf(std::string tile) {
  const auto header = RecordAt<dtMeshHeader>(tile, 0);
  tile.insert(sizeof header + 12 * header.vertCount + sizeof(dtPoly) * header.polyCount,
              4 * header.maxLinkCount, '\0');
  return SetHeaderBytes() + BytesOf(int64_t{1}) + BytesOf(static_cast<int>(tile.size())) + "junk" +
         tile;
}

TEST(DetourSet, KeepsAreasFlagsLinksAndHeights) {
  for (const std::string& bytes : {DetourTile(), SetOf(DetourTile()), WideSetOf(DetourTile())}) {
    const TestWorld world(LoadOrThrow({{"a.bin", bytes}}, {.areas = {{"area_2", 3}}}));
    EXPECT_EQ(world.world().walkable_area(), 64);
    EXPECT_EQ(world.world().default_radius(), .5);
    const Path path = world.Find({2, 2}, {19, 2});
    EXPECT_NEAR(path.cost, 17 + 2 * 4, 1e-2);
    EXPECT_EQ(path.line.points.front().z, 1);
    ASSERT_EQ(path.links.size(), 1);
    EXPECT_EQ(path.links.front().id, "link_1000");
    EXPECT_EQ(world.Find({19, 2}, {2, 2}).outcome, Outcome::kNoPath);
    for (const char* area : {"area_2", "area_5", "ground_flags_4"}) {
      EXPECT_EQ(world.Find({2, 2}, {19, 2}, {.avoid_areas = {area}}).outcome, Outcome::kNoPath)
          << area;
    }
  }
}

TEST(DetourSet, RefusesOtherLayoutsByName) {
  const std::string set = SetOf(DetourTile());
  EXPECT_THAT(RefusalOf({{"a.bin", "TEST" + set.substr(4)}}), HasSubstr("tile cache"));
  EXPECT_THAT(RefusalOf({{"a.bin", "MSET" + set.substr(4)}}), HasSubstr("big-endian"));
  EXPECT_THAT(RefusalOf({{"a.bin", "TESM" + BytesOf(0x8802) + set.substr(8)}}),
              HasSubstr("recast4j"));
  EXPECT_THAT(RefusalOf({{"a.bin", SetOf(DetourTile() + "12345678")}}), HasSubstr("Unreal"));
  EXPECT_THAT(RefusalOf({{"a.bytes", set.substr(0, 8) + BytesOf(0) + set.substr(12)}}),
              HasSubstr("more tiles"));
  EXPECT_THAT(RefusalOf({{"a.bin", "hello"}}), HasSubstr("not a saved Detour"));
}

TEST(DetourSet, IsRefusedWhenCutShort) {
  const std::string set = SetOf(DetourTile());
  for (size_t size = 0; size < set.size(); ++size) {
    EXPECT_THAT(RefusalOf({{"a.bin", set.substr(0, size)}}), HasSubstr("INVALID_ARGUMENT: a.bin: "))
        << size;
  }
}

TEST(DetourSet, WithAnyByteDamagedIsRefusedOrAnswers) {
  const std::string set = SetOf(DetourTile());
  std::mt19937 random(1);
  for (size_t i = 0; i < 2 * set.size(); ++i) {
    File file = {"a.bin", set};
    file.content[i / 2] = static_cast<char>(i % 2 == 0 ? 0xff : random());
    const absl::StatusOr<std::shared_ptr<const World>> world = LoadWorld({&file, 1}, {});
    if (world.ok()) {
      EXPECT_NE(TestWorld(*world).Find({2, 2}, {19, 2}).outcome, Outcome::kInvalid) << i;
    } else {
      EXPECT_EQ(world.status().code(), absl::StatusCode::kInvalidArgument) << i;
    }
  }
}

}  // namespace
}  // namespace wend
