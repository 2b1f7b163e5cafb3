#pragma once

#include <memory>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "geometry/point.h"
#include "tests/oracles/dijkstra.h"
#include "worlds/edit.h"
#include "worlds/world.h"

namespace wend::oracle {

// A grid of unit cells as plainly as it can be held, with brute-force answers.
struct Board {
  int width = 0;
  int height = 0;
  std::vector<int> costs;   // Row by row: 0 for a wall, or from 1 to 9.
  std::vector<Link> links;  // With costs, and ends where the body stands.

  // Scattered blocks of wall and, if `most_cost` is above 1, of costly ground.
  static Board Random(std::mt19937& random, int width, int height, int most_cost = 1);

  int CostAt(int x, int y) const;
  void Fill(int x, int y, int wide, int deep, int cost);

  // The same ground, with areas "2" to "9", and no links.
  std::shared_ptr<const World> MakeWorld() const;

  // Whether a square body that slides from one point to the other stays out of the walls, but for
  // an overlap of `slack`.
  bool IsClear(Point from, Point to, double radius, double slack = 1e-7) const;

  // The cost along a line, by small steps.
  double LineCost(Point from, Point to) const;

  // A place where a body of `span` whole cells stands, or anywhere that one of `radius` fits.
  // Empty if none turns up.
  std::optional<Point> RandomCentre(std::mt19937& random, int span) const;
  std::optional<Point> RandomPlace(std::mt19937& random, double radius) const;

  // The cheapest cost from `start` to each goal, by Dijkstra's algorithm over every cell.
  std::vector<double> StepCosts(Point start, std::span<const Point> goals, int span,
                                bool four_way) const;

  // The shortest length from each place to each, over the visibility graph of every grown corner.
  std::vector<std::vector<double>> SmoothCosts(std::span<const Point> places, double radius) const;
};

}  // namespace wend::oracle
