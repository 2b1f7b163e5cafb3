#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "wend/client.h"
#include "wend/v1/ground.pb.h"

namespace wend::cli {

// A world from above in characters, with routes and letters drawn over it.
class Canvas {
 public:
  // Shows the whole of a grid if the terminal has room, and otherwise the part round `subjects`.
  static absl::StatusOr<Canvas> Fetch(const client::Client& client, const v1::World& world,
                                      std::span<const client::Position> subjects);

  // Dots along the path's legs, and none across the links that it takes.
  void Trace(const client::PathView& path);
  void Mark(client::Position position, char letter);

  // In colour on a terminal, unless NO_COLOR is set.
  void Print() const;

 private:
  enum class Ink { kGround, kTerrain, kWall, kRoute, kLetter };
  struct Glyph {
    char character;
    Ink ink;
  };
  struct Place {
    double column;
    double row;
  };

  Canvas(v1::GetGroundResponse ground, bool graph, int terminal_columns);

  // For a block of pixels.
  Glyph GlyphOf(int column, int row, int width, int height) const;
  Place PlaceOf(client::Position position) const;
  void Put(Place place, Glyph glyph);

  v1::GetGroundResponse ground_;
  bool graph_;
  double characters_a_pixel_;  // Across. A character is twice as tall as it is wide.
  std::vector<std::vector<Glyph>> rows_;
};

}  // namespace wend::cli
