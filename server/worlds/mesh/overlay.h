#pragma once

#include <memory>
#include <vector>

#include "geometry/zone.h"
#include "runtime/shared_table.h"
#include "worlds/mesh/carve.h"
#include "worlds/mesh/surface.h"

namespace wend::mesh {

// What one paint or obstacle takes of one face.
struct Mark {
  std::shared_ptr<const Zone> zone;
  std::shared_ptr<const Stencil> stencil;
};
using Marks = std::vector<Mark>;  // The latest last.

// The edits that lie on a surface, listed by face. Nothing is cut until a query looks there. A
// change costs time for the faces that it touches, and copies share the rest.
class Overlay {
 public:
  explicit Overlay(const Surface& surface);

  void Paint(const Zone& zone, AreaId area);
  void Cover(const std::shared_ptr<const Zone>& zone);
  void Uncover(const Zone& zone);  // The very one that was given to Cover.
  void UncoverAll();

  // Null for a face that has none.
  const SharedTable<Marks>& paint() const { return paint_; }
  const SharedTable<Marks>& obstacles() const { return obstacles_; }

  // Appends the stencils of `face`, those on top first.
  void StencilsOf(uint32_t face, std::vector<const Stencil*>& stencils) const;

 private:
  const Surface* surface_;
  SharedTable<Marks> paint_;
  SharedTable<Marks> obstacles_;
};

}  // namespace wend::mesh
