#include "formats/meshes/detour_tile.h"

#include <recastnavigation/DetourNavMesh.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "formats/meshes/bytes.h"

namespace wend {
namespace {

// One of a tile's arrays.
template <typename Record>
class Records {
 public:
  Records() = default;
  // Takes them from the front of `bytes`, which is long enough.
  Records(std::string_view& bytes, size_t count) : bytes_(bytes.substr(0, count * sizeof(Record))) {
    bytes.remove_prefix(bytes_.size());
  }

  size_t size() const { return bytes_.size() / sizeof(Record); }
  Record operator[](size_t i) const { return RecordAt<Record>(bytes_, i * sizeof(Record)); }

 private:
  std::string_view bytes_;
};

using DetourVertex = std::array<float, 3>;
using DetourTriangle = std::array<uint8_t, 4>;

Point FromDetour(const float* p) { return Upright({p[0], p[1], p[2]}, UpAxis::kY); }

// Only a link's size depends on the width of references, and only the tile's size tells which.
absl::StatusOr<size_t> SizeOfLinks(const dtMeshHeader& h, size_t tile_size) {
  const size_t rest = sizeof h + sizeof(DetourVertex) * h.vertCount + sizeof(dtPoly) * h.polyCount +
                      sizeof(dtPolyDetail) * h.detailMeshCount +
                      sizeof(DetourVertex) * h.detailVertCount +
                      sizeof(DetourTriangle) * h.detailTriCount + sizeof(dtBVNode) * h.bvNodeCount +
                      sizeof(dtOffMeshConnection) * h.offMeshConCount;
  const int least =
      std::min({h.vertCount, h.polyCount, h.maxLinkCount, h.detailMeshCount, h.detailVertCount,
                h.detailTriCount, h.bvNodeCount, h.offMeshConCount});
  for (const size_t link_size : {12, 16}) {
    if (least >= 0 && rest + link_size * h.maxLinkCount == tile_size) return tile_size - rest;
  }
  return absl::InvalidArgumentError(
      "its size does not fit its header. If it comes from Unreal, whose layout is not supported, "
      "export the navmesh as OBJ and set is_navmesh");
}

class TileReader {
 public:
  TileReader(const dtMeshHeader& header, std::string_view bytes, size_t size_of_links) {
    bytes.remove_prefix(sizeof header);
    vertices_ = {bytes, static_cast<size_t>(header.vertCount)};
    polygons_ = {bytes, static_cast<size_t>(header.polyCount)};
    bytes.remove_prefix(size_of_links);
    details_ = {bytes, static_cast<size_t>(header.detailMeshCount)};
    detail_vertices_ = {bytes, static_cast<size_t>(header.detailVertCount)};
    detail_triangles_ = {bytes, static_cast<size_t>(header.detailTriCount)};
    bytes.remove_prefix(sizeof(dtBVNode) * header.bvNodeCount);
    connections_ = {bytes, static_cast<size_t>(header.offMeshConCount)};
  }

  absl::Status AddTo(DetourTiles& tiles) {
    for (size_t i = 0; i < polygons_.size(); ++i) {
      const dtPoly polygon = polygons_[i];
      if (polygon.getType() == DT_POLYTYPE_OFFMESH_CONNECTION) continue;
      MeshFace& face = tiles.faces.emplace_back();
      tiles.tags.push_back({polygon.getArea(), polygon.flags});
      if (!ReadCorners(polygon, face) || (i < details_.size() && !ReadDetail(details_[i], face))) {
        return absl::InvalidArgumentError(
            absl::StrCat("polygon ", i, " has an index out of range"));
      }
    }
    for (size_t i = 0; i < connections_.size(); ++i) {
      const dtOffMeshConnection connection = connections_[i];
      if (connection.poly >= polygons_.size()) {
        return absl::InvalidArgumentError(
            absl::StrCat("off-mesh link ", i, " has an index out of range"));
      }
      const dtPoly polygon = polygons_[connection.poly];
      const Link link = {.start = FromDetour(connection.pos),
                         .end = FromDetour(connection.pos + 3),
                         .one_way = (connection.flags & DT_OFFMESH_CON_BIDIR) == 0};
      tiles.connections.push_back({link, {polygon.getArea(), polygon.flags}, connection.userId});
    }
    return absl::OkStatus();
  }

 private:
  bool ReadCorners(const dtPoly& polygon, MeshFace& face) const {
    if (polygon.vertCount < 3 || polygon.vertCount > DT_VERTS_PER_POLYGON) return false;
    for (const size_t vertex : std::span(polygon.verts, polygon.vertCount)) {
      if (vertex >= vertices_.size()) return false;
      face.corners.push_back(FromDetour(vertices_[vertex].data()));
    }
    return true;
  }

  // A detail triangle's indexes count the polygon's corners, and then its own detail vertices.
  bool ReadDetail(const dtPolyDetail& detail, MeshFace& face) {
    triangles_read_ += detail.triCount;
    if (size_t{detail.vertBase} + detail.vertCount > detail_vertices_.size() ||
        std::max(size_t{detail.triBase} + detail.triCount, triangles_read_) >
            detail_triangles_.size()) {
      return false;
    }
    const size_t corners = face.corners.size();
    for (size_t i = 0; i < detail.triCount; ++i) {
      const DetourTriangle picks = detail_triangles_[detail.triBase + i];
      Triangle& triangle = face.detail.emplace_back();
      for (size_t j = 0; j < triangle.size(); ++j) {
        if (picks[j] >= corners + detail.vertCount) return false;
        triangle[j] =
            picks[j] < corners
                ? face.corners[picks[j]]
                : FromDetour(detail_vertices_[detail.vertBase + picks[j] - corners].data());
      }
    }
    return true;
  }

  Records<DetourVertex> vertices_;
  Records<dtPoly> polygons_;
  Records<dtPolyDetail> details_;
  Records<DetourVertex> detail_vertices_;
  Records<DetourTriangle> detail_triangles_;
  Records<dtOffMeshConnection> connections_;
  size_t triangles_read_ = 0;  // No two polygons share one.
};

}  // namespace

bool IsDetourTile(std::string_view bytes) {
  return bytes.size() >= sizeof(dtMeshHeader) && RecordAt<int>(bytes, 0) == DT_NAVMESH_MAGIC;
}

absl::Status AddDetourTile(std::string_view bytes, DetourTiles& tiles) {
  if (!IsDetourTile(bytes)) return absl::InvalidArgumentError("it does not start as a tile does");
  const auto header = RecordAt<dtMeshHeader>(bytes, 0);
  if (header.version != DT_NAVMESH_VERSION) {
    return absl::InvalidArgumentError(
        absl::StrCat("it has Detour's layout ", header.version, ", not ", DT_NAVMESH_VERSION,
                     ": export the navmesh as OBJ and set is_navmesh"));
  }
  const absl::StatusOr<size_t> size_of_links = SizeOfLinks(header, bytes.size());
  if (!size_of_links.ok()) return size_of_links.status();
  for (const float size : {header.walkableRadius, header.walkableHeight, header.walkableClimb}) {
    if (!std::isfinite(size) || size < 0)
      return absl::InvalidArgumentError("its agent has a bad size");
  }
  tiles.agent_radius = header.walkableRadius;
  tiles.agent_height = header.walkableHeight;
  tiles.step_height = header.walkableClimb;
  return TileReader(header, bytes, *size_of_links).AddTo(tiles);
}

}  // namespace wend
