#include <gmock/gmock.h>

#include "formats/load.h"
#include "worlds/graph/graph_world.h"

namespace wend {
namespace {

absl::StatusOr<std::shared_ptr<const World>> LoadGraphText(const std::string& text,
                                                           const LoadOptions& options = {}) {
  const File file = {"Keep.JSON", text};
  return LoadWorld({&file, 1}, options);
}

TEST(GraphJson, ReadsNodesEdgesRoomsAndAreasAndNotesTheRest) {
  std::string note;
  const auto world = LoadGraphText(
      "\xEF\xBB\xBF"
      R"({
      "areas": [{"name": "mud", "cost": 3}],
      "nodes": [{"id": "gate", "position": {"x": 1}, "label": "Gate"}, {"x": 4, "y": 4, "area": "mud"}],
      "edges": [{"from": "gate", "to": 1.0, "oneWay": true, "cost": 7}],
      "rooms": [{"name": "hall", "box": {"min": {"x": 10}, "max": {"x": 14, "y": 6}}, "floor_height": 1,
                 "open": {"up": true}, "tags": ["bed"], "slots": {"capacity": 2}}]})",
      {.note = [&](const std::string& sentence) { note = sentence; }});
  ASSERT_TRUE(world.ok()) << world.status();
  const Vertices& vertices = dynamic_cast<const GraphWorld&>(**world).vertices();
  EXPECT_EQ(vertices[0].edges[0], (EdgeEnd{.cost = 7, .other = 1, .in = false}));
  EXPECT_EQ((*world)->areas()[vertices[1].area].cost, 3);
  EXPECT_EQ(vertices[2].position, (Point{12, 1}));
  EXPECT_EQ(vertices[2].room->open_sides, kUpSide);
  EXPECT_EQ((*world)->places().Find("hall")->capacity(), 2);
  EXPECT_EQ(note, "passed over the members \"label\"");
}

TEST(GraphJson, NamesTheFileAndTheMemberAtFault) {
  const auto fault = [](const std::string& text) {
    return std::string(LoadGraphText(text).status().message());
  };
  EXPECT_EQ(fault(R"({"nodes": [{"x": 0}, {"position": {"y": "up"}}]})"),
            "Keep.JSON: nodes[1].position.y must be a number");
  EXPECT_EQ(fault(R"({"nodes": [{"id": "a"}]})"), "Keep.JSON: nodes[0].position must be given");
  EXPECT_EQ(fault(R"({"nodes": {}})"), "Keep.JSON: nodes must be a list");
  EXPECT_EQ(fault(R"({"rooms": [3]})"), "Keep.JSON: rooms[0] must be an object");
  EXPECT_EQ(fault(R"({"nodes": [], "edges": [{"from": "a", "to": "b"}]})"),
            "Keep.JSON: edge 0: there is no node \"a\"");
}

}  // namespace
}  // namespace wend
