#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "agents/leeway.h"
#include "agents/rank.h"
#include "geometry/point.h"

namespace wend {

// An agent's demand that others make way.
struct Push {
  Point direction;  // Of length 1. Zero if it makes no demand.
  Rank rank = kLastRank;

  bool active() const { return direction.x != 0 || direction.y != 0; }
};

// What avoidance knows of an agent during one step.
struct Disc {
  Point position;
  double radius = 0;
  double height = 0;
  double speed = 0;     // The most that it can go at in this step. 0: it holds its ground.
  Point velocity;       // In the last step.
  Point heading;        // Where it would go if it were alone, of length 1; zero if it rests,
  double pace = 0;      // and how fast.
  double way_left = 0;  // What happens farther along than this does not concern it.
  Point claim;          // Where it is going to stay, or stays. Not a number if nowhere.
  Push push;
  Turn turn = kNoTurn;
  uint32_t agent = 0;
  bool wedged = false;  // It has been stuck so long that even those going its way must back off.

  Point wish() const { return heading * pace; }
  bool resting() const { return pace == 0; }
};

// What an agent's neighbours ask of it.
struct Steering {
  Point velocity;
  Leeway leeway;
  Push yielding;             // If it is making way. It passes this on in the next step.
  Turn turn = kNoTurn;       // The earliest of its own stream that is close by.
  bool alone = true;         // It may go as it wishes, round corners too.
  bool contested = false;    // It must go on pushing against one that comes the other way.
  bool crowded_out = false;  // It touches one that rests nearer to the place that both claim.
};

// How far ahead an agent looks for collisions, beyond its edge, in its own radii.
inline constexpr double kLookInRadii = 3;
// One that closes in more slowly than this share of an agent's speed is not worth a sidestep.
inline constexpr double kCreeping = 0.2;
// Two agents mind each other's presence within this gap, as a share of their radii's sum.
inline constexpr double kCloseGap = 0.5;

// Chooses one agent's velocity for a step. Its neighbours are shown to it one at a time.
//
// It steers by predicted collision: for each neighbour that it would hit, it adds the sideways
// speed that makes it miss, and when they meet head-on both keep to the same hand, which forms
// lanes. Close neighbours share the work of keeping a cushion between them, as in ORCA.
//
// Safety does not rest on that. Each pair shares out the gap between them, and neither may close in
// by more than its share (buffered Voronoi cells; Zhou et al., 2017). Standing still is always
// allowed, so unlike ORCA's these limits can always be met, and bodies never pass through each
// other.
//
// Nor does progress. An agent that is held up pushes: those of later rank in its way back off, and
// pass its rank on to those in theirs (priority inheritance; Okumura et al., 2019).
class Avoider {
 public:
  Avoider(const Disc& self, double seconds);

  // Those that are neither close nor closing in need not be shown.
  void Meet(const Disc& other);

  // Whether it lies in such a heap of others that meeting more would tell it nothing.
  bool swamped() const { return sunk_in_ > 32; }

  Steering& Finish();

 private:
  struct Encounter {
    Point normal;     // Towards the other.
    double touching;  // The distance between centres at which the two touch.
    double gap;
    bool rivals;  // They claim the same place.
  };

  // The speed along `normal` that keeps the cushion to a close neighbour.
  struct Cushion {
    Point normal;
    double speed;
  };

  void MeetClose(const Disc& other, const Encounter& encounter);
  void ShareGap(const Disc& other, const Encounter& encounter);
  void Sidestep(const Disc& other, Point offset, bool rivals);
  void KeepCushion(const Disc& other, const Encounter& encounter, double precedence);
  void Yield(const Disc& other, const Encounter& encounter, double precedence);
  Point Cushioned(Point velocity) const;

  const Disc& self_;
  double seconds_;
  Steering steering_;
  absl::InlinedVector<Cushion, 12> cushions_;
  Point sidestep_;
  Point escape_;         // From those that it overlaps.
  double oncoming_ = 0;  // How many come towards it, the near ones counting most.
  int sunk_in_ = 0;
};

}  // namespace wend
