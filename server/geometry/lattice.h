#pragma once

#include <cstdint>

namespace wend {

// A point or direction with whole coordinates, on which predicates are exact. Points stay within
// [0, 2^30], so that differences fit 32 bits and their products fit 64.
struct Lattice {
  int32_t x = 0;
  int32_t y = 0;

  friend bool operator==(const Lattice&, const Lattice&) = default;
  friend Lattice operator+(Lattice a, Lattice b) { return {a.x + b.x, a.y + b.y}; }
  friend Lattice operator-(Lattice a, Lattice b) { return {a.x - b.x, a.y - b.y}; }
  friend Lattice operator-(Lattice a) { return {-a.x, -a.y}; }
  friend Lattice operator*(Lattice a, int32_t k) { return {a.x * k, a.y * k}; }
};

// Positive when `b` points to the left of `a`, and zero when they are in line.
inline int64_t Cross(Lattice a, Lattice b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }
inline int64_t Dot(Lattice a, Lattice b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }

}  // namespace wend
