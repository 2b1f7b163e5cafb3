#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.h"

namespace wend {

// The little of many discs that says which are worth meeting, as columns. Each goes on for
// Sieve::kBlock places past its last disc.
struct Motions {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> wish_x;
  std::vector<double> wish_y;
};

// Picks out the neighbours of one disc, with vector instructions. Every processor picks the same.
struct Sieve {
  static constexpr uint32_t kBlock = 8;
  static constexpr uint32_t kMostBlocks = 64 / kBlock;

  struct Block {
    uint32_t first;
    uint32_t count;  // Up to kBlock.
  };

  // Bit i of each is for place i % kBlock of block i / kBlock.
  struct Catch {
    uint64_t close = 0;
    uint64_t closing = 0;  // Not close, but in range and coming nearer.
  };

  Catch Sift(const Motions& motions, std::span<const Block> blocks) const;

  Point centre;
  Point wish;
  double close;
  double range;
  double creeping;  // A speed of closing in, times the distance, that is not worth minding.
};

}  // namespace wend
