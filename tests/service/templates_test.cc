#include <filesystem>
#include <string>

#include "tests/service/calls.h"

namespace wend::e2e {
namespace {

using ::absl::StatusCode;
using ::testing::HasSubstr;

std::string WorldsDir(const TemporaryFolder& maps) {
  return "--worlds_dir=" + maps.path().string();
}

TEST(Templates, AreNamedByPathAndTakeOptionsFromAFile) {
  const TemporaryFolder maps;
  maps.Write("hall.TXT", ".....");
  maps.Write("caves/deep.txt", "..");
  maps.Write("caves/deep.txt.options",
             "\xEF\xBB\xBF{\"cell_size\": 3,\r\n \"movers\": {\"bat\": {\"radius\": 0}}}");
  maps.Write(".hidden/old.txt", "ragged\n.");
  maps.Write("notes.md", "not a map");
  const TestServer server({WorldsDir(maps)});
  const std::vector<v1::World> worlds = Must(server.client().ListWorlds());
  ASSERT_EQ(worlds.size(), 2);
  EXPECT_EQ(worlds[0].name(), "caves/deep");
  EXPECT_EQ(worlds[0].walkable_area(), 18);
  EXPECT_TRUE(worlds[0].movers().contains("bat"));
  EXPECT_TRUE(worlds[1].read_only());
  EXPECT_THAT(TickOf(server, "world: 'hall'" + kDoor),
              Refused(StatusCode::kFailedPrecondition, "copy_of"));
}

TEST(Templates, ACopyOutlivesAChangeToItsFile) {
  const TemporaryFolder maps;
  maps.Write("kept.txt", ".....");
  maps.Write("changed.txt", ".....");
  maps.Write("removed.txt", ".....");
  TestServer server({WorldsDir(maps)});
  for (const std::string name : {"kept", "changed", "removed"})
    Must(server.client().CopyWorld(name, name + "/match"));
  maps.Write("changed.txt", "..#..");
  std::filesystem::remove(maps.path() / "removed.txt");
  for (int restarts = 0; restarts < 2; ++restarts) {
    server.Restart();
    EXPECT_EQ(CostAcross(server, "kept"), 4);
    EXPECT_EQ(CostAcross(server, "changed"), -1);
    EXPECT_EQ(server.client().GetWorld("removed").status().code(), StatusCode::kNotFound);
    for (const std::string name : {"kept", "changed", "removed"})
      EXPECT_EQ(CostAcross(server, name + "/match"), 4);
  }
  EXPECT_EQ(server.Metric("wend_store_write_seconds_count"), 0);
}

TEST(Templates, AFaultStopsTheStartAndIsNamed) {
  const auto failure_with = [](const std::string& name, const std::string& content) {
    const TemporaryFolder maps;
    maps.Write("a.txt", "..");
    maps.Write(name, content);
    return StartFailure({WorldsDir(maps)});
  };
  EXPECT_THAT(failure_with("b.txt", "..\n."), HasSubstr("b.txt:2"));
  EXPECT_THAT(failure_with("a.map", ""), HasSubstr("would both be"));
  EXPECT_THAT(failure_with("a.txt.options", R"({"size": 1})"), HasSubstr("a.txt.options"));
  const TemporaryFolder home;
  EXPECT_THAT(StartFailure({WorldsDir(home) + "/absent"}), HasSubstr("absent"));
}

}  // namespace
}  // namespace wend::e2e
