#include "tests/bench/levels.h"

#include <cmath>
#include <random>

namespace wend::bench {
namespace {

Point OnHills(double x, double y) { return {x, y, 2 * std::sin(x / 11) + 2 * std::cos(y / 13)}; }

}  // namespace

HillTown::HillTown(double length) : side(length) {
  const auto add_quad = [this](Point a, Point b, Point c, Point d) {
    triangles.push_back({a, b, c});
    triangles.push_back({a, c, d});
  };
  constexpr int kStep = 4;
  for (int y = 0; y < side; y += kStep) {
    for (int x = 0; x < side; x += kStep) {
      add_quad(OnHills(x, y), OnHills(x + kStep, y), OnHills(x + kStep, y + kStep),
               OnHills(x, y + kStep));
    }
  }
  std::mt19937 random(1);
  const auto up_to = [&](double most) { return most * static_cast<double>(random()) / 0x1p32; };
  for (int house = 0; house < side * side / 250; ++house) {
    const Point middle = {up_to(side), up_to(side), -5};
    const double angle = up_to(7);
    const Point u = Point{std::cos(angle), std::sin(angle)} * (3 + up_to(5));
    const Point v = Point{-std::sin(angle), std::cos(angle)} * (2 + up_to(3));
    const std::array corners = {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
    const Point rise = {0, 0, 12};
    for (size_t i = 0; i < corners.size(); ++i) {
      add_quad(corners[i], corners[(i + 1) % 4], corners[(i + 1) % 4] + rise, corners[i] + rise);
    }
  }
  for (int marsh = 0; marsh < side * side / 2500; ++marsh) {
    const Point low = {up_to(side), up_to(side), -5};
    marshes.push_back({low, low + Point{10 + up_to(25), 10 + up_to(25), 10}});
  }
}

}  // namespace wend::bench
