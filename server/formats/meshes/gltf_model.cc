#include "formats/meshes/gltf_model.h"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "formats/meshes/bytes.h"
#include "formats/references.h"

namespace wend {
namespace {

// The files that a model may refer to. Each is handed out once, so a model cannot fill memory by
// naming one many times.
class SideFiles {
 public:
  explicit SideFiles(std::span<const File> files) : model_(files.front()), sent_(files) {}

  tinygltf::FsCallbacks Callbacks() {
    return {
        .FileExists = Exists, .ExpandFilePath = Expand, .ReadWholeFile = Read, .user_data = this};
  }

 private:
  static bool Exists(const std::string& name, void* self) {
    const auto& files = *static_cast<SideFiles*>(self);
    const absl::StatusOr<const File*> file = files.sent_.Find(files.model_, name);
    return file.ok() && !files.read_.contains(*file);
  }

  static std::string Expand(const std::string& name, void* /*self*/) { return name; }

  static bool Read(std::vector<unsigned char>* bytes, std::string* /*error*/,
                   const std::string& name, void* self) {
    auto& files = *static_cast<SideFiles*>(self);
    const File* file = *files.sent_.Find(files.model_, name);
    files.read_.insert(file);
    bytes->assign(file->content.begin(), file->content.end());
    return true;
  }

  const File& model_;
  SentFiles sent_;
  std::set<const File*> read_;
};

// tinygltf lets a binary chunk overrun the file by a few bytes.
absl::StatusOr<std::string_view> JsonOfGlb(std::string_view glb) {
  constexpr size_t kJsonStart = 20;
  constexpr size_t kChunkHeader = 8;
  absl::Status short_file = absl::InvalidArgumentError("the GLB file is cut short");
  if (glb.size() < kJsonStart) return short_file;
  if (RecordAt<uint32_t>(glb, 4) != 2) {
    return absl::InvalidArgumentError("the file is not GLB version 2: export it as glTF 2.0");
  }
  const size_t json_end = kJsonStart + RecordAt<uint32_t>(glb, kJsonStart - kChunkHeader);
  if (RecordAt<uint32_t>(glb, 8) > glb.size() || json_end > glb.size()) return short_file;
  if (json_end + kChunkHeader <= glb.size() &&
      json_end + kChunkHeader + RecordAt<uint32_t>(glb, json_end) > glb.size()) {
    return short_file;
  }
  return glb.substr(kJsonStart, json_end - kJsonStart);
}

// tinygltf recurses as deep as the JSON does, and would read these extensions' geometry wrongly.
absl::Status CheckGltfJson(std::string_view json) {
  constexpr int kDeepest = 100;
  int depth = 0;
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '[' || json[i] == '{') ++depth;
    if (json[i] == ']' || json[i] == '}') --depth;
    if (depth > kDeepest) return absl::InvalidArgumentError("the JSON is nested over 100 deep");
    if (json[i] != '"') continue;
    const size_t first = ++i;
    while (i < json.size() && json[i] != '"') i += json[i] == '\\' ? 2 : 1;
    for (const char* extension : {"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                  "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"}) {
      if (json.substr(first, i - first) != extension) continue;
      return absl::InvalidArgumentError(
          absl::StrCat(extension, " is not supported: export the file without it"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ParseGltf(std::span<const File> files, tinygltf::Model& model) {
  const std::string& content = files.front().content;
  const bool binary = content.starts_with("glTF");
  const absl::StatusOr<std::string_view> json = binary ? JsonOfGlb(content) : content;
  if (!json.ok()) return json.status();
  if (absl::Status status = CheckGltfJson(*json); !status.ok()) return status;

  SideFiles side_files(files);
  tinygltf::TinyGLTF parser;
  parser.SetFsCallbacks(side_files.Callbacks());
  parser.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
  std::string error;
  std::string warning;
  try {
    const auto* bytes = reinterpret_cast<const unsigned char*>(content.data());
    if (binary ? parser.LoadBinaryFromMemory(&model, &error, &warning, bytes, content.size())
               : parser.LoadASCIIFromString(&model, &error, &warning, content.data(),
                                            content.size(), "")) {
      return absl::OkStatus();
    }
  } catch (const std::exception& thrown) {
    error = thrown.what();
  }
  const bool missing = error.contains("File not found");
  return absl::InvalidArgumentError(
      absl::StrCat(absl::CHexEscape(absl::StripAsciiWhitespace(error).substr(0, 300)),
                   missing ? ": send it after the glTF file, or export one GLB file" : ""));
}

}  // namespace wend
