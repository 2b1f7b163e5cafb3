#include "formats/graph_json.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "formats/document.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

struct GraphFaults {
  absl::Status first;
  std::set<std::string> unknown;
};

// One object of the file, which names itself in faults and knows which of its members were read.
// A member's name may be in any case, with or without underscores, as protobuf's JSON has it.
class GraphObject {
 public:
  GraphObject(const Json& json, std::string name, GraphFaults& faults)
      : json_(json), name_(std::move(name)), faults_(faults) {
    if (!json.is_object()) Fail("", "an object");
  }
  ~GraphObject() {
    constexpr size_t kMostNoted = 8;
    if (!json_.is_object()) return;
    for (auto member = json_.begin(); member != json_.end(); ++member) {
      if (!std::ranges::contains(read_, &*member) && faults_.unknown.size() < kMostNoted) {
        faults_.unknown.insert(QuotedExcerpt(member.key()));
      }
    }
  }

  template <typename Value>
  void Read(const char* key, Value& value) {
    if (const Json* member = Take(key)) Convert(*member, key, value);
  }
  template <typename Value>
  void Require(const char* key, Value& value) {
    if (Take(key) == nullptr) Fail(key, "given");
    Read(key, value);
  }
  // For a member that is an object, which `read` is shown.
  template <typename ReadPart>
  void Enter(const char* key, const ReadPart& read) {
    if (const Json* member = Take(key)) {
      GraphObject part(*member, PathOf(key), faults_);
      read(part);
    }
  }
  bool Has(const char* key) { return Take(key) != nullptr; }

 private:
  static std::string Plain(const std::string& key) {
    return absl::AsciiStrToLower(absl::StrReplaceAll(key, {{"_", ""}}));
  }
  std::string PathOf(const std::string& key) const {
    return name_.empty() || key.empty() ? name_ + key : name_ + "." + key;
  }

  void Fail(const std::string& key, const char* wanted) {
    if (faults_.first.ok())
      faults_.first = absl::InvalidArgumentError(absl::StrCat(PathOf(key), " must be ", wanted));
  }

  const Json* Take(const char* key) {
    if (!json_.is_object()) return nullptr;
    for (auto member = json_.begin(); member != json_.end(); ++member) {
      const std::string& name = member.key();
      if (name != key && (absl::ascii_tolower(name[0]) != key[0] || Plain(name) != Plain(key)))
        continue;
      read_.push_back(&*member);
      return member->is_null() ? nullptr : &*member;
    }
    return nullptr;
  }

  // Through a float, as the same number in a request would be.
  void Convert(const Json& json, const std::string& key, double& value) {
    if (!json.is_number()) return Fail(key, "a number");
    value = static_cast<float>(json.get<double>());
  }
  void Convert(const Json& json, const std::string& key, uint32_t& value) {
    if (!json.is_number_unsigned() || json > UINT32_MAX)
      return Fail(key, "a whole number from 0 up");
    value = json.get<uint32_t>();
  }
  void Convert(const Json& json, const std::string& key, bool& value) {
    if (!json.is_boolean()) return Fail(key, "true or false");
    value = json.get<bool>();
  }
  void Convert(const Json& json, const std::string& key, std::string& value) {
    value = json.is_string() ? json.get<std::string>() : json.is_number() ? json.dump() : "";
    if (json.is_string() || json.is_number_integer()) return;
    // A table with gaps is often saved with 7.0 for 7.
    if (!value.ends_with(".0")) return Fail(key, "text or a whole number");
    value.resize(value.size() - 2);
  }
  template <typename Value>
  void Convert(const Json& json, const std::string& key, std::optional<Value>& value) {
    Convert(json, key, value.emplace());
  }
  template <typename Value>
  void Convert(const Json& json, const std::string& key, std::vector<Value>& values) {
    if (!json.is_array()) return Fail(key, "a list");
    for (size_t i = 0; i < json.size() && faults_.first.ok(); ++i) {
      Convert(json[i], absl::StrCat(key, "[", i, "]"), values.emplace_back());
    }
  }
  template <typename Part>
  void Convert(const Json& json, const std::string& key, Part& part) {
    GraphObject object(json, PathOf(key), faults_);
    ReadMembers(object, part);
  }

  const Json& json_;
  std::string name_;
  GraphFaults& faults_;
  std::vector<const Json*> read_;
};

void ReadMembers(GraphObject& object, Point& point) {
  object.Read("x", point.x);
  object.Read("y", point.y);
  object.Read("z", point.z);
}

void ReadMembers(GraphObject& object, Box& box) {
  box = {{}, {}};
  object.Require("min", box.min);
  object.Require("max", box.max);
}

void ReadMembers(GraphObject& object, Area& area) {
  object.Require("name", area.name);
  object.Read("cost", area.cost);
  object.Read("impassable", area.impassable);
  object.Read("opaque", area.opaque);
}

void ReadMembers(GraphObject& object, GraphNode& node) {
  object.Read("id", node.id);
  object.Read("area", node.area);
  if (object.Has("x") || object.Has("y")) return ReadMembers(object, node.position);
  object.Require("position", node.position);
}

void ReadMembers(GraphObject& object, GraphEdge& edge) {
  object.Require("from", edge.from);
  object.Require("to", edge.to);
  object.Read("cost", edge.cost);
  object.Read("one_way", edge.one_way);
  object.Read("area", edge.area);
}

void ReadMembers(GraphObject& object, Room& room) {
  object.Require("name", room.place.name);
  object.Require("box", room.box);
  object.Read("floor_height", room.floor_height);
  object.Read("area", room.area);
  object.Read("tags", room.place.tags);
  object.Enter("open", [&room](GraphObject& sides) {
    room.open_sides = 0;
    for (const auto& [name, side] : {std::pair("left", kLeftSide),
                                     {"right", kRightSide},
                                     {"down", kDownSide},
                                     {"up", kUpSide}}) {
      bool open = false;
      sides.Read(name, open);
      if (open) room.open_sides |= side;
    }
  });
  object.Enter("slots", [&room](GraphObject& slots) {
    slots.Read("positions", room.place.slots);
    slots.Read("capacity", room.place.capacity);
    slots.Read("spacing", room.place.spacing);
  });
}

absl::StatusOr<std::shared_ptr<const World>> ReadGraphDocument(const Json& root,
                                                               const LoadOptions& options) {
  GraphMap map;
  GraphFaults faults;
  std::vector<Area> areas;
  {
    GraphObject object(root, "", faults);
    object.Read("areas", areas);
    object.Read("nodes", map.nodes);
    object.Read("edges", map.edges);
    object.Read("rooms", map.rooms);
  }
  for (const Area& area : options.areas) faults.first.Update(map.areas.Define(area).status());
  for (const Area& area : areas) {
    if (!std::ranges::contains(options.areas, area.name, &Area::name))
      faults.first.Update(map.areas.Define(area).status());
  }
  if (!faults.first.ok()) return faults.first;
  if (!faults.unknown.empty())
    options.note("passed over the members " + absl::StrJoin(faults.unknown, ", "));
  return MakeGraphWorld(map);
}

}  // namespace

std::optional<absl::StatusOr<std::shared_ptr<const World>>> LoadJsonGraph(
    const File& file, const LoadOptions& options) {
  const absl::StatusOr<Json> root = ParseDocument(file);
  if (!root.ok() || !(root->contains("nodes") || root->contains("rooms"))) return std::nullopt;
  absl::StatusOr<std::shared_ptr<const World>> world = ReadGraphDocument(*root, options);
  return world.ok() ? world : InFile(file, world.status());
}

}  // namespace wend
