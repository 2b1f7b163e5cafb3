#include "formats/document.h"

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace wend {
namespace {

// Real maps nest a few groups. The limit keeps recursion off the end of the stack.
constexpr int kDeepestNesting = 100;

size_t LineAt(std::string_view text, size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

Json PointsFromXml(const char* text) {
  Json points = Json::array();
  for (const absl::string_view pair :
       absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    const std::pair<std::string, std::string> xy = absl::StrSplit(pair, ',');
    points.push_back({{"x", xy.first}, {"y", xy.second}});
  }
  return points;
}

// The tiles of a <data> or a <chunk>: its text, or else the numbers of its <tile>s.
Json TilesFromXml(pugi::xml_node element) {
  if (element.child("tile").empty()) return element.text().get();
  Json gids = Json::array();
  for (const pugi::xml_node tile : element.children("tile")) {
    gids.push_back(tile.attribute("gid").as_uint());
  }
  return gids;
}

void CopyAttributes(pugi::xml_node element, Json& node) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    node[attribute.name()] = attribute.value();
  }
}

void LayerDataFromXml(pugi::xml_node data, Json& layer) {
  layer["encoding"] = data.attribute("encoding").value();
  layer["compression"] = data.attribute("compression").value();
  layer["data"] = TilesFromXml(data);
  Json& chunks = layer["chunks"] = Json::array();
  for (const pugi::xml_node element : data.children("chunk")) {
    Json& chunk = chunks.emplace_back();
    CopyAttributes(element, chunk);
    chunk["data"] = TilesFromXml(element);
  }
}

// Returns false if the elements nest too deeply.
bool FromXml(pugi::xml_node element, int depth, Json& node) {
  if (depth > kDeepestNesting) return false;
  node = Json::object();
  CopyAttributes(element, node);
  const std::string_view parent = element.name();
  bool sound = true;
  const auto append = [&](const char* key, pugi::xml_node child) -> Json& {
    Json& list = node[key];
    if (!list.is_array()) list = Json::array();
    sound &= FromXml(child, depth + 1, list.emplace_back());
    return list.back();
  };
  for (const pugi::xml_node child : element.children()) {
    const std::string name = child.name();
    if (parent == "template" || (parent == "tile" && name == "objectgroup")) {
      sound &= FromXml(child, depth + 1, node[name]);
    } else if (name == "layer" || name == "objectgroup" || name == "group") {
      append("layers", child)["type"] = name == "layer" ? "tilelayer" : name;
    } else if (name == "tileset" || name == "tile" || name == "object") {
      append((name + "s").c_str(), child);
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children()) append("properties", property);
    } else if (name == "polygon" || name == "polyline") {
      node[name] = PointsFromXml(child.attribute("points").value());
    } else if (name == "ellipse" || name == "capsule" || name == "point") {
      node[name] = true;
    } else if (name == "data") {
      LayerDataFromXml(child, node);
    }
  }
  return sound;
}

absl::StatusOr<Json> ParseXml(const File& file, std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!result) return FileError(file, LineAt(text, result.offset), result.description());
  Json root;
  if (FromXml(document.document_element(), 0, root)) return root;
  return FileError(file, "its elements nest too deeply");
}

absl::StatusOr<Json> ParseJson(const File& file, std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::string what = error.what();
    // The library's words, less its own prefix and its quotation of the file's bytes.
    const size_t begin = what.find(": ") + 2;
    return FileError(file, LineAt(text, error.byte - 1),
                     what.substr(begin, what.find("; last read") - begin));
  } catch (const Json::out_of_range&) {
    return FileError(file, "a number is too large");
  }
}

const std::string& TextOfItem(const Json& item) {
  static const std::string kEmpty;
  const auto* text = item.get_ptr<const std::string*>();
  return text == nullptr ? kEmpty : *text;
}

}  // namespace

absl::StatusOr<Json> ParseDocument(const File& file) {
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  const size_t first = text->find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return FileError(file, "the file is empty");
  return (*text)[first] == '<' ? ParseXml(file, *text) : ParseJson(file, *text);
}

const Json& Member(const Json& node, const char* key) {
  static const Json kAbsent;
  const auto member = node.find(key);
  return member == node.end() ? kAbsent : *member;
}

std::span<const Json> ListIn(const Json& node, const char* key) {
  const auto* list = Member(node, key).get_ptr<const Json::array_t*>();
  return list == nullptr ? std::span<const Json>() : *list;
}

const std::string& TextIn(const Json& node, const char* key) {
  return TextOfItem(Member(node, key));
}

std::string NameIn(const Json& node, const char* key) { return NameOf(Member(node, key)); }

std::string NameOf(const Json& item) {
  constexpr size_t kLongestName = 256;
  std::string name = TextOfItem(item).substr(0, kLongestName);
  if (std::ranges::all_of(name, absl::ascii_isascii)) return name;
  return Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool FlagIn(const Json& node, const char* key) {
  return Member(node, key) == true || absl::EqualsIgnoreCase(TextIn(node, key), "true") ||
         NumberIn(node, key) == 1;
}

double NumberIn(const Json& node, const char* key, double fallback) {
  return NumberOf(Member(node, key), fallback);
}

double NumberOf(const Json& item, double fallback) {
  constexpr double kLargest = 1e15;
  double number = 0;
  if (item.is_number()) {
    number = item.get<double>();
  } else if (!absl::SimpleAtod(TextOfItem(item), &number) || std::isnan(number)) {
    return fallback;
  }
  return std::clamp(number, -kLargest, kLargest);
}

}  // namespace wend
