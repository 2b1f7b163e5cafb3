#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

class dtCrowd;
class dtNavMesh;

namespace wend::bench {

// A rectangle of flat floor, with y up. Neighbours share whole sides.
struct Paving {
  int x0, z0, x1, z1;
};

using Vector3 = std::array<float, 3>;

// DetourCrowd, set up as Recast's demo sets it up.
class DetourCrowd {
 public:
  DetourCrowd(std::span<const Paving> floor, int agents, float radius);

  void Add(const Vector3& start, const Vector3& goal, float speed);
  void Step(float seconds);
  Vector3 PositionOf(int agent) const;

 private:
  float radius_;
  std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
  std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

}  // namespace wend::bench
