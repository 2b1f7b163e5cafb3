#include "tests/oracles/board.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "worlds/grid/grid_map.h"

namespace wend::oracle {
namespace {

// A point is given a little width, so that it cannot pass between walls that touch.
constexpr double kLeastRadius = 1e-6;

bool EntersBox(Point from, Point to, Point low, Point high) {
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Point::x, &Point::y}) {
    const double step = to.*axis - from.*axis == 0 ? 1e-300 : to.*axis - from.*axis;
    const double one = (low.*axis - from.*axis) / step;
    const double other = (high.*axis - from.*axis) / step;
    enters = std::max(enters, std::min(one, other));
    leaves = std::min(leaves, std::max(one, other));
  }
  return enters < leaves;
}

int Floor(double value) { return static_cast<int>(std::floor(value)); }

}  // namespace

Board Board::Random(std::mt19937& random, int width, int height, int most_cost) {
  Board board = {width, height, std::vector<int>(static_cast<size_t>(width) * height, 1)};
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int longest = 1 + below(std::max(width, height) / 5);
  const int blocks = width * height / (1 + longest * longest / 4) / (4 + below(12));
  for (int i = 0; i < blocks * (most_cost > 1 ? 3 : 1); ++i) {
    const int cost = i < blocks * 2 && most_cost > 1 ? 1 + below(most_cost) : 0;
    const int x = below(width);
    const int y = below(height);
    const int wide = 1 + below(longest);
    board.Fill(x, y, wide, 1 + below(longest), cost);
  }
  return board;
}

int Board::CostAt(int x, int y) const {
  return x < 0 || y < 0 || x >= width || y >= height ? 0 : costs[y * width + x];
}

void Board::Fill(int x, int y, int wide, int deep, int cost) {
  for (int row = y; row < std::min(y + deep, height); ++row) {
    for (int column = x; column < std::min(x + wide, width); ++column)
      costs[row * width + column] = cost;
  }
}

std::shared_ptr<const World> Board::MakeWorld() const {
  GridMap map = {width, height, {costs.begin(), costs.end()}};
  for (int cost = 2; cost <= 9; ++cost)
    map.areas.Define({std::to_string(cost), 1. * cost}).IgnoreError();
  return *MakeGridWorld(map);
}

bool Board::IsClear(Point from, Point to, double radius, double slack) const {
  const double grown = std::max(radius, kLeastRadius) - slack;
  for (int y = Floor(std::min(from.y, to.y) - radius) - 1; y <= std::max(from.y, to.y) + radius + 1;
       ++y) {
    for (int x = Floor(std::min(from.x, to.x) - radius) - 1;
         x <= std::max(from.x, to.x) + radius + 1; ++x) {
      if (CostAt(x, y) == 0 &&
          EntersBox(from, to, {x - grown, y - grown}, {x + 1 + grown, y + 1 + grown})) {
        return false;
      }
    }
  }
  return true;
}

double Board::LineCost(Point from, Point to) const {
  std::vector<double> cuts = {0, 1};
  for (const auto axis : {&Point::x, &Point::y}) {
    const auto [low, high] = std::minmax(from.*axis, to.*axis);
    for (int line = Floor(low) + 1; line < high; ++line)
      cuts.push_back((line - from.*axis) / (to.*axis - from.*axis));
  }
  std::ranges::sort(cuts);
  double total = 0;
  for (size_t i = 1; i < cuts.size(); ++i) {
    const Point middle = Lerp(from, to, (cuts[i - 1] + cuts[i]) / 2);
    int cheaper = 9;
    for (const double aside : {-1e-6, 1e-6}) {
      const int cost = CostAt(Floor(middle.x + aside), Floor(middle.y + aside));
      if (cost > 0) cheaper = std::min(cheaper, cost);
    }
    total += (cuts[i] - cuts[i - 1]) * cheaper;
  }
  return total * Distance(from, to);
}

std::optional<Point> Board::RandomCentre(std::mt19937& random, int span) const {
  for (int tries = 0; tries < 200; ++tries) {
    const Point place = {static_cast<int>(random() % width) + span / 2.,
                         static_cast<int>(random() % height) + span / 2.};
    if (IsClear(place, place, span / 2.)) return place;
  }
  return std::nullopt;
}

// Round numbers are the hard cases, since they line up with corners.
std::optional<Point> Board::RandomPlace(std::mt19937& random, double radius) const {
  for (int tries = 0; tries < 200; ++tries) {
    const int parts = random() % 2 == 0 ? 2 : 1024;
    const Point place =
        Point{1. * (random() % (width * parts)), 1. * (random() % (height * parts))} * (1. / parts);
    if (IsClear(place, place, radius)) return place;
  }
  return std::nullopt;
}

std::vector<double> Board::StepCosts(Point start, std::span<const Point> goals, int span,
                                     bool four_way) const {
  const double radius = span / 2.;
  const auto number = [&](Point p) {
    return Floor(p.y - radius + .5) * width + Floor(p.x - radius + .5);
  };
  std::vector<bool> fits(costs.size());
  const auto centre = [&](int cell) {
    const int row = cell / width;
    return Point{cell % width + radius, row + radius};
  };
  for (int cell = 0; cell < width * height; ++cell)
    fits[cell] = IsClear(centre(cell), centre(cell), radius);
  const auto is_free = [&](Point p) {
    return p.x >= radius && p.y >= radius && p.x < width + radius && p.y < height + radius &&
           fits[number(p)];
  };
  Adjacency graph(costs.size());
  for (int cell = 0; cell < width * height; ++cell) {
    const Point from = centre(cell);
    for (const double dy : {-1, 0, 1}) {
      for (const double dx : {-1, 0, 1}) {
        const Point to = from + Point{dx, dy};
        if (fits[cell] && !(four_way && dx * dy != 0) && is_free(to) && is_free({to.x, from.y}) &&
            is_free({from.x, to.y})) {
          graph[cell].emplace_back(number(to), LineCost(from, to));
        }
      }
    }
  }
  for (const Link& link : links) {
    if (!is_free(link.start) || !is_free(link.end)) continue;
    graph[number(link.start)].emplace_back(number(link.end), link.cost.value_or(0));
    if (!link.one_way)
      graph[number(link.end)].emplace_back(number(link.start), link.cost.value_or(0));
  }
  const std::vector<double> all = Dijkstra(graph, number(start));
  std::vector<double> wanted;
  for (const Point goal : goals) wanted.push_back(all[number(goal)]);
  return wanted;
}

std::vector<std::vector<double>> Board::SmoothCosts(std::span<const Point> places,
                                                    double radius) const {
  std::vector<Point> nodes(places.begin(), places.end());
  const double out = .5 + std::max(radius, kLeastRadius);
  for (int cell = 0; cell < width * height; ++cell) {
    const int x = cell % width;
    const int y = cell / width;
    for (const int dy : {-1, 1}) {
      for (const int dx : {-1, 1}) {
        const Point corner = {x + .5 + dx * out, y + .5 + dy * out};
        const bool juts = CostAt(x, y) == 0 && CostAt(x + dx, y) != 0 && CostAt(x, y + dy) != 0;
        if (juts && IsClear(corner, corner, radius)) nodes.push_back(corner);
      }
    }
  }
  Adjacency graph(nodes.size() + 2 * links.size());
  for (const Link& link : links) {
    const auto start = static_cast<int>(nodes.size());
    nodes.insert(nodes.end(), {link.start, link.end});
    graph[start].emplace_back(start + 1, link.cost.value_or(0));
    if (!link.one_way) graph[start + 1].emplace_back(start, link.cost.value_or(0));
  }
  for (int one = 0; one < std::ssize(nodes); ++one) {
    for (int other = 0; other < one; ++other) {
      if (!IsClear(nodes[one], nodes[other], radius)) continue;
      graph[one].emplace_back(other, Distance(nodes[one], nodes[other]));
      graph[other].emplace_back(one, Distance(nodes[one], nodes[other]));
    }
  }
  std::vector<std::vector<double>> lengths;
  for (int place = 0; place < std::ssize(places); ++place) {
    lengths.push_back(Dijkstra(graph, place));
    lengths.back().resize(places.size());
  }
  return lengths;
}

}  // namespace wend::oracle
