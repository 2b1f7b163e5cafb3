// A libFuzzer target for the file reader that --reader=NAME picks. An input is the world's file.
// Each file that it refers to follows it, after a line "--file NAME".
#include <zlib.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/load.h"
#include "formats/references.h"

namespace wend {
namespace {

// Each has a folder of seeds.
constexpr std::array<std::pair<const char*, const char*>, 12> kFileOfReader = {{
    {"csv", "a.csv"},
    {"detour", "a.bin"},
    {"glb", "a.glb"},
    {"gltf", "a.gltf"},
    {"graph", "a.json"},
    {"ldtk", "a.ldtk"},
    {"moving_ai", "a.map"},
    {"obj", "a.obj"},
    {"png", "a.png"},
    {"text", "a.txt"},
    {"tiled_json", "a.tmj"},
    {"tiled_xml", "a.tmx"},
}};

std::string world_file;

// A mutated chunk would otherwise never get past its checksum.
void MendPngChecksums(std::string& png) {
  auto* const bytes = reinterpret_cast<uint8_t*>(png.data());
  for (size_t chunk = 8; chunk + 12 <= png.size();) {
    size_t length = 0;
    for (size_t i = 0; i < 4; ++i) length = length << 8 | bytes[chunk + i];
    if (chunk + 12 + length > png.size()) return;
    const uLong sum = crc32(0, bytes + chunk + 4, length + 4);
    chunk += 8 + length;
    for (const int shift : {24, 16, 8, 0}) bytes[chunk++] = sum >> shift;
  }
}

std::vector<File> FilesIn(const std::string& input) {
  std::vector<File> files;
  const std::string named = absl::StrCat(world_file, "\n", input);
  for (const absl::string_view part : absl::StrSplit(named, "\n--file ")) {
    const std::pair<std::string, std::string> file = absl::StrSplit(part, absl::MaxSplits('\n', 1));
    files.push_back({file.first, file.second});
  }
  if (world_file.ends_with(".png")) MendPngChecksums(files.front().content);
  return files;
}

// Drawn from the input's checksum, so that a seed is a plain file and any mutation tries others.
LoadOptions OptionsFor(uLong dice) {
  LoadOptions options = {.max_cells = 1 << 14, .max_polygons = 1 << 12};
  options.max_unpacked_bytes = 64 << 20;
  options.in_pixels = (dice & 1) != 0;
  options.up_axis = (dice & 6) == 0 ? UpAxis::kZ : UpAxis::kY;
  options.is_navmesh = (dice & 56) != 0;  // A bake takes as long as a hundred other loads.
  options.seam_height = (dice & 64) == 0 ? 0 : 0.5;
  if ((dice & 384) == 0) options.walls = {world_file.ends_with(".png") ? "light" : "2"};
  if ((dice & 512) == 0) options.areas = {{"3", 3}, {"#0000ff", 2}};
  return options;
}

}  // namespace
}  // namespace wend

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (const char* argument : std::span(*argv, *argc)) {
    for (const auto& [reader, file] : wend::kFileOfReader) {
      if (argument == absl::StrCat("--reader=", reader)) wend::world_file = file;
    }
  }
  if (!wend::world_file.empty()) return 0;
  std::cerr << "Give --reader=NAME, with the name of a folder in tests/fuzz/seeds.\n";
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::vector<wend::File> files = wend::FilesIn(std::string(data, data + size));
  for (const wend::File& file : files) wend::ReferencesOf(file);
  wend::LoadWorld(files, wend::OptionsFor(crc32(0, data, size))).IgnoreError();
  return 0;
}
