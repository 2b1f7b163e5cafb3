#pragma once

#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "geometry/point.h"
#include "routing/navigator.h"
#include "routing/router.h"
#include "runtime/job.h"
#include "runtime/lazy.h"

namespace wend {

struct Noise {
  Point position;
  double loudness = 0;         // How far it carries, in world units.
  bool through_walls = false;  // In a straight line, and not round them.
};

// INVALID_ARGUMENT, with the cause, if the noise is malformed.
absl::Status CheckNoise(const Noise& noise);

// How sound travels in one version of a world: by the shortest way that a point could go round
// walls and solid obstacles, whatever the ground costs, through fences, and by no link. Cheap to
// make, and thread-safe.
class Hearing {
 public:
  // `navigator` must outlive this.
  explicit Hearing(const Navigator& navigator) : navigator_(navigator) {}

  // How far the noise has come when it is heard at `listener`. Empty if it is not heard there.
  std::optional<double> Heard(const Noise& noise, Point listener, Job& job) const;

 private:
  std::shared_ptr<const Router> MakeRouter() const;

  const Navigator& navigator_;
  Lazy<std::shared_ptr<const Router>> router_;
};

}  // namespace wend
