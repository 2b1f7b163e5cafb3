#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/editors/document.h"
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

// Where a Tiled map's tiles and objects lie. Both are brought into one plane, seen from above, in
// which neighbouring tiles are 1 apart along a row. Square and isometric tiles are its unit
// squares.
class TiledLayout {
 public:
  static absl::StatusOr<TiledLayout> Of(const Json& map);

  const std::string& orientation() const { return orientation_; }
  bool has_square_cells() const { return !staggered_; }

  // How many pixels a unit of the plane is, or 0 if that differs across and down.
  double pixels_a_unit() const { return unit_.x == unit_.y ? unit_.x : 0; }

  // By how many whole tiles a tile layer with this offset in pixels is moved.
  Point TileShift(Point offset) const;

  // The corners of an object in the plane. `offset` is its layer's.
  std::vector<Point> OutlineOf(const TiledShape& object, Point offset) const;

 private:
  bool isometric() const { return orientation_ == "isometric"; }
  Point ToScreen(Point pixels) const;
  Point FromScreen(Point screen) const;
  std::vector<Point> TileImageCorners(Point size, const std::string& alignment) const;

  std::string orientation_;
  bool staggered_ = false;
  Point tile_;  // Its size in pixels.
  Point unit_;  // The size of the plane's unit, in the pixels that objects are placed in.
};

}  // namespace wend
