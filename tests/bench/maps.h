#pragma once

#include <random>
#include <string>
#include <vector>

#include "geometry/point.h"

namespace wend::bench {

struct Trip {
  Point start;
  Point goal;
};

// A generated square grid whose open cells are all connected.
struct Map {
  int side = 0;
  std::vector<std::string> rows;  // In the .txt format.
  std::vector<Point> centres;     // Of the open cells.

  bool Open(int x, int y) const {
    return x >= 0 && y >= 0 && x < side && y < side && rows[y][x] != '#';
  }
  std::string Text() const;

  Point RandomCentre(std::mt19937& random) const { return centres[random() % centres.size()]; }
  std::vector<Trip> RandomTrips(size_t count, std::mt19937& random) const;
};

// Both are 512 cells a side, and the same on every run.
const Map& Town();   // Streets between walled yards with gates.
const Map& Caves();  // Ragged caverns, from a cellular automaton.

}  // namespace wend::bench
