#include "formats/editors/tiled_layout.h"

#include <cmath>
#include <numbers>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "geometry/angle.h"

namespace wend {
namespace {

// A box of `size` whose corners are quarters of an ellipse with these radii.
std::vector<Point> RoundedBox(Point size, Point radii) {
  constexpr int kChords = 8;  // A quarter.
  std::vector<Point> outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point centre = {quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                          quarter < 2 ? size.y - radii.y : radii.y};
    for (int chord = 0; chord <= kChords; ++chord) {
      const double angle = (quarter * kChords + chord) * std::numbers::pi / (2 * kChords);
      const Point way = DirectionAt(angle);
      outline.push_back(centre + Point{radii.x * way.x, radii.y * way.y});
    }
  }
  return outline;
}

std::vector<Point> BoxCorners(Point min, Point size) {
  return {min, min + Point{size.x, 0}, min + size, min + Point{0, size.y}};
}

// In pixels from the object's position, before it is turned.
std::vector<Point> ShapeOf(const TiledShape& object, Point size) {
  std::vector<Point> shape;
  for (const char* key : {"polygon", "polyline"}) {
    for (const Json& p : ListIn(object.Giving(key), key))
      shape.push_back({NumberIn(p, "x"), NumberIn(p, "y")});
  }
  if (!shape.empty()) return shape;
  if (object.Flag("point") || size == Point{}) return {Point{}};
  if (object.Flag("ellipse")) return RoundedBox(size, size * 0.5);
  const double radius = std::min(size.x, size.y) / 2;
  return object.Flag("capsule") ? RoundedBox(size, {radius, radius}) : BoxCorners({}, size);
}

}  // namespace

absl::StatusOr<TiledLayout> TiledLayout::Of(const Json& map) {
  TiledLayout layout;
  const std::string& kind = layout.orientation_ = absl::AsciiStrToLower(TextIn(map, "orientation"));
  if (map.contains("tilecount"))
    return absl::InvalidArgumentError("it is a Tiled tileset: load a map that uses it");
  if (kind.empty())
    return absl::InvalidArgumentError("it is not a Tiled map: it has no orientation");
  const bool staggered = kind == "hexagonal" || kind == "staggered";
  if (!staggered && kind != "orthogonal" && kind != "isometric" && kind != "oblique") {
    return absl::InvalidArgumentError("its orientation is unknown: " + QuotedExcerpt(kind));
  }
  layout.tile_ = layout.unit_ = {NumberIn(map, "tilewidth"), NumberIn(map, "tileheight")};
  if (layout.tile_.x < 1 || layout.tile_.y < 1) {
    return absl::InvalidArgumentError("its tilewidth and tileheight must be at least 1");
  }
  // Tiled places an isometric map's objects along the tiles' own axes, in tile heights.
  if (layout.isometric()) layout.unit_.x = layout.tile_.y;
  if (staggered) layout.Stagger(map);
  return layout;
}

// Works it out for shifted rows, with x and y swapped for shifted columns.
void TiledLayout::Stagger(const Json& map) {
  const bool columns = absl::EqualsIgnoreCase(TextIn(map, "staggeraxis"), "x");
  const auto turned = [&](Point p) { return columns ? Point{p.y, p.x} : p; };
  const bool hexagons = orientation_ == "hexagonal";
  const Point tile = turned(tile_);
  const double side = hexagons ? std::max(NumberIn(map, "hexsidelength"), 0.0) : 0;
  const Point pitch = hexagons ? Point{1, std::numbers::sqrt3 / 2}
                               : Point{std::numbers::sqrt2, std::numbers::sqrt2 / 2};
  unit_ = turned({tile.x / pitch.x, (tile.y + side) / 2 / pitch.y});
  pitch_ = turned(pitch);
  shift_ = turned({pitch.x / 2, 0});
  first_centre_ = {tile_.x / 2 / unit_.x, tile_.y / 2 / unit_.y};
  shifted_parity_ = absl::EqualsIgnoreCase(TextIn(map, "staggerindex"), "even") ? 0 : 1;
}

bool TiledLayout::Shifted(TileAt tile) const {
  return staggered() && ((shift_.x > 0 ? tile.y : tile.x) & 1) == shifted_parity_;
}

Point TiledLayout::CentreOf(TileAt tile) const {
  return first_centre_ + Point{tile.x * pitch_.x, tile.y * pitch_.y} +
         shift_ * (Shifted(tile) ? 1 : 0);
}

Point TiledLayout::InTiles(Point point, bool shifted) const {
  const Point from_first = point - first_centre_ - shift_ * (shifted ? 1 : 0);
  return {from_first.x / pitch_.x + 0.5, from_first.y / pitch_.y + 0.5};
}

std::vector<TileMove> TiledLayout::MovesFrom(TileAt tile) const {
  using Sides = std::array<TileAt, 2>;
  if (!staggered()) {
    return {
        {{1, 0}}, {{0, 1}}, {{1, 1}, Sides{{{1, 0}, {0, 1}}}}, {{-1, 1}, Sides{{{-1, 0}, {0, 1}}}}};
  }
  const auto step = [&](int along, int lines) {
    return shift_.x > 0 ? TileAt{along, lines} : TileAt{lines, along};
  };
  const int on = Shifted(tile) ? 1 : 0;
  const TileAt ahead = step(on, 1);
  const TileAt behind = step(on - 1, 1);
  if (orientation_ == "hexagonal") return {{ahead}, {behind}, {step(1, 0)}};
  return {{ahead},
          {behind},
          {step(1, 0), Sides{ahead, step(on, -1)}},
          {step(0, 2), Sides{ahead, behind}}};
}

Point TiledLayout::TileShift(Point offset) const {
  // In the other layouts an offset lifts a layer off the ground.
  if (orientation_ != "orthogonal") return {};
  return {std::round(offset.x / tile_.x), std::round(offset.y / tile_.y)};
}

std::vector<Point> TiledLayout::OutlineOf(const TiledShape& object, Point offset) const {
  const Point size = {object.Number("width"), object.Number("height")};
  const Point position = {object.Number("x"), object.Number("y")};
  const double angle = object.Number("rotation") * std::numbers::pi / 180;
  std::vector<Point> outline = object.alignment == nullptr
                                   ? ShapeOf(object, size)
                                   : TileImageCorners(size, *object.alignment);
  for (Point& corner : outline) {
    const Point arm = ToScreen(corner);
    const Point turned = Turned(arm, DirectionAt(angle));
    const Point pixels = position + FromScreen(turned + offset);
    corner = {pixels.x / unit_.x, pixels.y / unit_.y};
  }
  return outline;
}

Point TiledLayout::ToScreen(Point pixels) const {
  if (!isometric()) return pixels;
  return {(pixels.x - pixels.y) * tile_.x / tile_.y / 2, (pixels.x + pixels.y) / 2};
}

Point TiledLayout::FromScreen(Point screen) const {
  if (!isometric()) return screen;
  const double across = screen.x * tile_.y / tile_.x;
  return {screen.y + across, screen.y - across};
}

std::vector<Point> TiledLayout::TileImageCorners(Point size, const std::string& alignment) const {
  // An isometric image stands upright, so it covers only the tile at its foot.
  if (isometric()) return BoxCorners(unit_ * -1, unit_);
  if (size == Point{}) size = tile_;
  const std::string anchor =
      alignment.empty() || alignment == "unspecified" ? "bottomleft" : alignment;
  const auto share = [&](const char* low, const char* high) {
    return absl::StrContains(anchor, low) ? 0 : absl::StrContains(anchor, high) ? 1 : 0.5;
  };
  return BoxCorners({-size.x * share("left", "right"), -size.y * share("top", "bottom")}, size);
}

}  // namespace wend
