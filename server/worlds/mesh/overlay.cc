#include "worlds/mesh/overlay.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "worlds/mesh/footprint.h"

namespace wend::mesh {
namespace {

template <typename Change>
void ChangeMarks(SharedTable<Marks>& table, uint32_t face, const Change& change) {
  Marks marks = table[face] == nullptr ? Marks() : *table[face];
  change(marks);
  table.Set(face, marks.empty() ? nullptr : std::make_shared<const Marks>(std::move(marks)));
}

// Whether nothing of `under` shows once `over` is painted. It may say no when that is so.
bool Hides(const Zone& over, const Zone& under) {
  if (over.bottom > under.bottom || over.top < under.top || over.radius < under.radius)
    return false;
  const Zone core = {.core = over.core};
  return std::ranges::all_of(under.core, [&](Point p) { return core.Nearest(p) == p; });
}

// Drops the paint that several later ones hide together. That takes a carve, so it is done only as
// the list doubles.
void DropCovered(const Surface& surface, uint32_t face, Marks& marks) {
  constexpr size_t kLeastToCarve = 64;
  if (marks.size() < kLeastToCarve || !std::has_single_bit(marks.size())) return;
  std::vector<const Stencil*> stencils;
  for (size_t i = marks.size(); i-- > 0;) stencils.push_back(marks[i].stencil.get());
  stencils = StencilsThatShow(surface, face, stencils);
  std::ranges::sort(stencils);
  std::erase_if(marks, [&](const Mark& mark) {
    return !std::ranges::binary_search(stencils, mark.stencil.get());
  });
}

}  // namespace

Overlay::Overlay(const Surface& surface)
    : surface_(&surface), paint_(surface.faces().size()), obstacles_(paint_) {}

void Overlay::Paint(const Zone& zone, AreaId area) {
  const auto held = std::make_shared<const Zone>(zone);
  ForEachFootprint(*surface_, zone, area, [&](uint32_t face, auto stencil) {
    ChangeMarks(paint_, face, [&](Marks& marks) {
      std::erase_if(marks, [&](const Mark& mark) { return Hides(zone, *mark.zone); });
      marks.push_back({held, std::move(stencil)});
      DropCovered(*surface_, face, marks);
    });
  });
}

void Overlay::Cover(const std::shared_ptr<const Zone>& zone) {
  ForEachFootprint(*surface_, *zone, kWall, [&](uint32_t face, auto stencil) {
    ChangeMarks(obstacles_, face,
                [&](Marks& marks) { marks.push_back({zone, std::move(stencil)}); });
  });
}

void Overlay::Uncover(const Zone& zone) {
  ForEachFootprint(*surface_, zone, kWall, [&](uint32_t face, const auto& /*stencil*/) {
    ChangeMarks(obstacles_, face, [&](Marks& marks) {
      std::erase_if(marks, [&](const Mark& mark) { return mark.zone.get() == &zone; });
    });
  });
}

void Overlay::UncoverAll() { obstacles_ = SharedTable<Marks>(surface_->faces().size()); }

void Overlay::StencilsOf(uint32_t face, std::vector<const Stencil*>& stencils) const {
  for (const Marks* marks : {obstacles_[face].get(), paint_[face].get()}) {
    if (marks == nullptr) continue;
    for (size_t i = marks->size(); i-- > 0;) stencils.push_back((*marks)[i].stencil.get());
  }
}

}  // namespace wend::mesh
