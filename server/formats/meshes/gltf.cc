#include "formats/meshes/gltf.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/meshes/bytes.h"
#include "formats/meshes/gltf_model.h"

namespace wend {
namespace {

// An affine map: where each axis goes, and where the origin does.
struct Pose {
  std::array<Point, 3> axes = {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}};
  Point shift;

  Point Turn(Point p) const { return axes[0] * p.x + axes[1] * p.y + axes[2] * p.z; }
  Point Place(Point p) const { return Turn(p) + shift; }
  Pose Of(const Pose& child) const {
    return {{Turn(child.axes[0]), Turn(child.axes[1]), Turn(child.axes[2])}, Place(child.shift)};
  }
  bool Mirrors() const {
    const auto& [a, b, c] = axes;
    return a.z * Cross(b, c) + b.z * Cross(c, a) + c.z * Cross(a, b) < 0;
  }
};

absl::StatusOr<Pose> PoseOf(const tinygltf::Node& node) {
  const auto absent_or = [](const auto& list, size_t size) {
    return list.empty() || list.size() == size;
  };
  if (!absent_or(node.matrix, 16) || !absent_or(node.rotation, 4) || !absent_or(node.scale, 3) ||
      !absent_or(node.translation, 3)) {
    return absl::InvalidArgumentError("a node's transform has the wrong number of values");
  }
  const auto point = [](const double* p) { return Point{p[0], p[1], p[2]}; };
  if (const double* m = node.matrix.data(); !node.matrix.empty()) {
    return Pose{{point(m), point(m + 4), point(m + 8)}, point(m + 12)};
  }
  Pose pose;
  if (!node.rotation.empty()) {
    const auto [x, y, z] = point(node.rotation.data());
    const double w = node.rotation[3];
    pose.axes = {Point{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                 Point{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                 Point{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
  }
  for (size_t i = 0; i < node.scale.size(); ++i) pose.axes[i] = pose.axes[i] * node.scale[i];
  if (!node.translation.empty()) pose.shift = point(node.translation.data());
  return pose;
}

template <typename Item>
absl::Status CheckGltfIndex(const char* kind, int index, const std::vector<Item>& items) {
  if (index >= 0 && static_cast<size_t>(index) < items.size()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("there is no ", kind, " ", index));
}

// The elements of an accessor, all of which lie within `bytes`.
struct Elements {
  std::string_view bytes;
  size_t count;
  size_t stride;
  size_t width;

  uint32_t Index(size_t i) const {
    if (width == 1) return RecordAt<uint8_t>(bytes, i * stride);
    return width == 2 ? RecordAt<uint16_t>(bytes, i * stride)
                      : RecordAt<uint32_t>(bytes, i * stride);
  }
};

class SceneReader {
 public:
  SceneReader(const tinygltf::Model& model, const LoadOptions& options)
      : model_(model), options_(options) {}

  absl::StatusOr<Level> Run() && {
    const int scene = std::max(model_.defaultScene, 0);
    absl::Status status = CheckGltfIndex("scene", scene, model_.scenes);
    if (!status.ok()) return status;
    for (const int root : model_.scenes[scene].nodes) pending_.emplace_back(root, Pose());
    met_.resize(model_.nodes.size());
    while (status.ok() && !pending_.empty()) {
      const auto [node, parent] = pending_.back();
      pending_.pop_back();
      status = AddNode(node, parent);
    }
    if (!status.ok()) return status;
    return std::move(level_);
  }

 private:
  absl::Status AddNode(int index, const Pose& parent) {
    absl::Status status = CheckGltfIndex("node", index, model_.nodes);
    if (!status.ok()) return status;
    if (met_[index])
      return absl::InvalidArgumentError(absl::StrCat("node ", index, " has two parents"));
    met_[index] = true;
    const tinygltf::Node& node = model_.nodes[index];
    const absl::StatusOr<Pose> own = PoseOf(node);
    if (!own.ok()) return own.status();
    const Pose pose = parent.Of(*own);
    for (const int child : node.children) pending_.emplace_back(child, pose);
    if (node.mesh == -1) return status;
    status = CheckGltfIndex("mesh", node.mesh, model_.meshes);
    for (size_t i = 0; status.ok() && i < model_.meshes[node.mesh].primitives.size(); ++i) {
      status = AddPrimitive(model_.meshes[node.mesh].primitives[i], pose);
    }
    return status;
  }

  absl::StatusOr<Elements> ElementsOf(int index, bool positions) const {
    if (absl::Status s = CheckGltfIndex("accessor", index, model_.accessors); !s.ok()) return s;
    const tinygltf::Accessor& accessor = model_.accessors[index];
    const auto fault = [index](const char* cause) {
      return absl::InvalidArgumentError(absl::StrCat("accessor ", index, " ", cause));
    };
    if (accessor.sparse.isSparse)
      return fault("is sparse: export the file without sparse accessors");
    const bool floats = accessor.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT;
    const int size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
    if (floats != positions || size < 1 || size > 4 ||
        accessor.type != (positions ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_SCALAR)) {
      return fault(positions ? "does not hold three floats a position" : "does not hold indexes");
    }
    if (auto s = CheckGltfIndex("bufferView", accessor.bufferView, model_.bufferViews); !s.ok())
      return s;
    const tinygltf::BufferView& view = model_.bufferViews[accessor.bufferView];
    if (absl::Status s = CheckGltfIndex("buffer", view.buffer, model_.buffers); !s.ok()) return s;
    const std::vector<unsigned char>& data = model_.buffers[view.buffer].data;
    std::string_view bytes(reinterpret_cast<const char*>(data.data()), data.size());
    bytes = bytes.substr(std::min(view.byteOffset, bytes.size()), view.byteLength);
    bytes = bytes.substr(std::min(accessor.byteOffset, bytes.size()));
    const size_t width = size * (positions ? 3 : 1);
    const size_t stride = std::max(view.byteStride, width);
    if (bytes.size() < width || accessor.count > (bytes.size() - width) / stride + 1) {
      return fault("runs past the end of its buffer");
    }
    return Elements{bytes, accessor.count, stride, width};
  }

  absl::Status AddPrimitive(const tinygltf::Primitive& primitive, const Pose& pose) {
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES)
      return {};
    const absl::StatusOr<Elements> points = ElementsOf(position->second, true);
    const bool indexed = primitive.indices != -1;
    const absl::StatusOr<Elements> indexes =
        indexed ? ElementsOf(primitive.indices, false) : points;
    if (!points.ok() || !indexes.ok()) return points.ok() ? indexes.status() : points.status();
    const bool apart = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    for (size_t i = 0; i + 2 < indexes->count; i += apart ? 3 : 1) {
      std::array<size_t, 3> picks = {primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i, i + 1,
                                     i + 2};
      const bool backwards = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1;
      if (backwards != pose.Mirrors()) std::swap(picks[1], picks[2]);
      for (const size_t pick : picks) {
        const size_t vertex = indexed ? indexes->Index(pick) : pick;
        if (vertex >= points->count) {
          return absl::InvalidArgumentError(
              absl::StrCat("accessor ", primitive.indices, " has the index ", vertex,
                           ", and there are ", points->count, " positions"));
        }
        const auto [x, y, z] =
            RecordAt<std::array<float, 3>>(points->bytes, vertex * points->stride);
        level_.corners.push_back(level_.vertices.size());
        level_.vertices.push_back(pose.Place({x, y, z}));
      }
      level_.sizes.push_back(3);
      if (absl::Status s = CheckLevelSize(level_.sizes.size(), options_); !s.ok()) return s;
    }
    return absl::OkStatus();
  }

  const tinygltf::Model& model_;
  const LoadOptions& options_;
  std::vector<std::pair<int, Pose>> pending_;  // Nodes, each with its parent's pose.
  std::vector<bool> met_;
  Level level_;
};

}  // namespace

absl::StatusOr<Level> ReadGltf(std::span<const File> files, const LoadOptions& options) {
  tinygltf::Model model;
  const absl::Status parsed = ParseGltf(files, model);
  absl::StatusOr<Level> level = parsed.ok() ? SceneReader(model, options).Run() : parsed;
  if (!level.ok()) return InFile(files.front(), level.status());
  return level;
}

}  // namespace wend
