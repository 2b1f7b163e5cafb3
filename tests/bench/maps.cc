#include "tests/bench/maps.h"

#include <utility>

#include "absl/strings/str_join.h"

namespace wend::bench {
namespace {

constexpr int kSide = 512;

struct Plot {
  int x, y, width, height;
};

Map OpenField() { return {kSide, std::vector(kSide, std::string(kSide, '.'))}; }

void FillPlot(Map& map, Plot plot, char cell) {
  for (int y = plot.y; y < plot.y + plot.height; ++y) {
    map.rows[y].replace(plot.x, plot.width, plot.width, cell);
  }
}

// Splits the plot by streets until its parts are small, and walls each in, with two gates.
void BuildOn(Map& map, Plot plot, std::mt19937& random) {
  constexpr int kStreet = 3;
  const auto below = [&](int most) { return static_cast<int>(random() % most); };
  const auto [x, y, width, height] = plot;
  if (const int longer = std::max(width, height); longer > 40) {
    const int cut = longer / 3 + below(longer / 3);
    const int rest = cut + kStreet;
    const bool across = width > height;
    BuildOn(map, across ? Plot{x, y, cut, height} : Plot{x, y, width, cut}, random);
    BuildOn(
        map,
        across ? Plot{x + rest, y, width - rest, height} : Plot{x, y + rest, width, height - rest},
        random);
    return;
  }
  FillPlot(map, plot, '#');
  FillPlot(map, {x + 1, y + 1, width - 2, height - 2}, '.');
  FillPlot(map, {x + 1 + below(width - 3), y, 2, 1}, '.');
  FillPlot(map, {x + width - 1, y + 1 + below(height - 3), 1, 2}, '.');
}

// Each cell becomes what most of those within two of it are.
Map Smoothed(const Map& map) {
  Map next = map;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      int open = 0;
      for (int i = 0; i < 25; ++i) open += map.Open(x + i % 5 - 2, y + i / 5 - 2) ? 1 : 0;
      next.rows[y][x] = open > 12 ? '.' : '#';
    }
  }
  return next;
}

// Walls up all but the largest connected part.
Map LargestPart(Map map) {
  std::vector<std::pair<int, int>> largest;
  for (int i = 0; i < kSide * kSide; ++i) {
    std::vector<std::pair<int, int>> part;
    const auto take = [&](int x, int y) {
      if (!map.Open(x, y)) return;
      map.rows[y][x] = '#';
      part.emplace_back(x, y);
    };
    take(i % kSide, i / kSide);
    for (size_t next = 0; next < part.size();) {
      const auto [x, y] = part[next++];
      for (const int step : {-1, 1}) {
        take(x + step, y);
        take(x, y + step);
      }
    }
    if (part.size() > largest.size()) largest = std::move(part);
  }
  for (const auto& [x, y] : largest) {
    map.rows[y][x] = '.';
    map.centres.push_back({x + 0.5, y + 0.5});
  }
  return map;
}

}  // namespace

std::string Map::Text() const { return absl::StrJoin(rows, "\n"); }

std::vector<Trip> Map::RandomTrips(size_t count, std::mt19937& random) const {
  std::vector<Trip> trips(count);
  for (Trip& trip : trips) trip = {RandomCentre(random), RandomCentre(random)};
  return trips;
}

const Map& Town() {
  static const Map kTown = [] {
    std::mt19937 random(1);
    Map map = OpenField();
    BuildOn(map, {2, 2, kSide - 4, kSide - 4}, random);
    return LargestPart(map);
  }();
  return kTown;
}

const Map& Caves() {
  static const Map kCaves = [] {
    std::mt19937 random(1);
    Map map = OpenField();
    for (std::string& row : map.rows) {
      for (char& cell : row) cell = random() % 100 < 48 ? '#' : '.';
    }
    for (int round = 0; round < 12; ++round) map = Smoothed(map);
    return LargestPart(map);
  }();
  return kCaves;
}

}  // namespace wend::bench
