#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/document.h"
#include "geometry/point.h"

namespace wend {

// An object as Tiled saves it.
struct TiledShape {
  const Json& instance;
  const Json& base;              // Its template's object, if it has one.
  const std::string* alignment;  // Of the tile that it shows; null if it shows none.

  // Whichever of the two gives the member `key`.
  const Json& Giving(const char* key) const { return instance.contains(key) ? instance : base; }
  double Number(const char* key) const { return NumberIn(Giving(key), key); }
  bool Flag(const char* key) const { return FlagIn(Giving(key), key); }
};

// A tile's column and row, or a step between tiles.
struct TileAt {
  int64_t x = 0;
  int64_t y = 0;

  friend TileAt operator+(TileAt a, TileAt b) { return {a.x + b.x, a.y + b.y}; }
};

// A step to a neighbour. One through a corner needs the tiles on both sides of it free.
struct TileMove {
  TileAt step;
  std::optional<std::array<TileAt, 2>> sides;
};

// Where a Tiled map's tiles and objects lie. Both are brought into one plane, seen from above, in
// which tiles that share a side are 1 apart. Square and isometric tiles are its unit squares.
// Hexagons and staggered diamonds lie as on the screen, stretched to be regular.
class TiledLayout {
 public:
  static absl::StatusOr<TiledLayout> Of(const Json& map);

  bool staggered() const { return shift_ != Point{}; }

  // How many pixels a unit of the plane is, across and down.
  Point unit() const { return unit_; }

  // Whether the tile is in one of the rows, or columns, that are moved on by half a tile.
  bool Shifted(TileAt tile) const;
  Point CentreOf(TileAt tile) const;
  // The point in columns and rows, such that a tile that is `shifted`, or is not, has its centre at
  // (x + 0.5, y + 0.5).
  Point InTiles(Point point, bool shifted) const;

  // Half of the moves from a tile. The rest are those of its neighbours, backwards.
  std::vector<TileMove> MovesFrom(TileAt tile) const;

  // By how many whole tiles a tile layer with this offset in pixels is moved.
  Point TileShift(Point offset) const;

  // The corners of an object in the plane. `offset` is its layer's.
  std::vector<Point> OutlineOf(const TiledShape& object, Point offset) const;

 private:
  bool isometric() const { return orientation_ == "isometric"; }
  void Stagger(const Json& map);
  Point ToScreen(Point pixels) const;
  Point FromScreen(Point screen) const;
  std::vector<Point> TileImageCorners(Point size, const std::string& alignment) const;

  std::string orientation_;
  Point tile_;  // Its size in pixels.
  Point unit_;  // The size of the plane's unit, in the pixels that objects are placed in.

  // In the plane.
  Point first_centre_ = {0.5, 0.5};
  Point pitch_ = {1, 1};
  Point shift_;
  int shifted_parity_ = 1;
};

}  // namespace wend
