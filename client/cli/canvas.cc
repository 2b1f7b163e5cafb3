#include "cli/canvas.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"

namespace wend::cli {
namespace {

using client::Position;

constexpr int kMostRows = 48;
// Far finer than a terminal, so that a thin wall still shows in the character that holds it.
constexpr int kPixelsASide = 1024;

int TerminalColumns() {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return size.ws_col > 0 ? size.ws_col : 100;
}

float LongestSide(Position min, Position max) {
  return std::max({max.x - min.x, max.y - min.y, max.z - min.z});
}

// Holds `subjects`, with at least `margin` round them.
v1::Box WindowRound(std::span<const Position> subjects, float margin) {
  Position min = subjects.front();
  Position max = min;
  for (const Position p : subjects) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
  }
  margin = std::max(margin, LongestSide(min, max) / 10);
  v1::Box window;
  client::SetBox({min.x - margin, min.y - margin, min.z - margin},
                 {max.x + margin, max.y + margin, max.z + margin}, &window);
  return window;
}

// How many `step`s `position` lies from `origin`.
double StepsAlong(Position position, const v1::Point& origin, const v1::Point& step) {
  return ((position.x - origin.x()) * step.x() + (position.y - origin.y()) * step.y() +
          (position.z - origin.z()) * step.z()) /
         (step.x() * step.x() + step.y() * step.y() + step.z() * step.z());
}

}  // namespace

absl::StatusOr<Canvas> Canvas::Fetch(const client::Client& client, const v1::World& world,
                                     std::span<const Position> subjects) {
  const int columns = TerminalColumns();
  v1::GetGroundRequest request;
  request.set_world(world.name());
  request.set_max_columns(kPixelsASide);
  request.set_max_rows(kPixelsASide);
  const Position min = client::ToPosition(world.bounds().min());
  const Position max = client::ToPosition(world.bounds().max());
  const float cell = world.cell_size();
  if (world.kind() != v1::WORLD_KIND_GRID) {
    *request.mutable_window() = WindowRound(subjects, LongestSide(min, max) / 10);
  } else if (max.x - min.x > cell * columns / 2 || max.y - min.y > cell * kMostRows) {
    *request.mutable_window() = WindowRound(subjects, 8 * cell);
  }
  absl::StatusOr<v1::GetGroundResponse> ground = client.Call<v1::GetGroundResponse>(request);
  if (!ground.ok()) return ground.status();
  return Canvas(*std::move(ground), world.kind() == v1::WORLD_KIND_GRAPH, columns);
}

Canvas::Canvas(v1::GetGroundResponse ground, bool graph, int terminal_columns)
    : ground_(std::move(ground)), graph_(graph) {
  const int columns = static_cast<int>(ground_.columns());
  const int rows = static_cast<int>(ground_.rows());
  const bool roomy = 2 * columns <= terminal_columns && rows <= kMostRows;
  const int across = std::max({1, (columns + terminal_columns - 1) / terminal_columns,
                               (rows + 2 * kMostRows - 1) / (2 * kMostRows)});
  const int down = roomy ? 1 : 2 * across;
  characters_a_pixel_ = 2.0 / down;
  for (int row = 0; row < rows; row += down) {
    std::vector<Glyph>& glyphs = rows_.emplace_back();
    for (int column = 0; column < columns; column += across) {
      glyphs.insert(
          glyphs.end(), roomy ? 2 : 1,
          GlyphOf(column, row, std::min(across, columns - column), std::min(down, rows - row)));
    }
  }
}

Canvas::Glyph Canvas::GlyphOf(int column, int row, int width, int height) const {
  int walls = 0;
  int terrain = 0;
  char terrain_character = 0;
  for (int i = 0; i < width * height; ++i) {
    const uint8_t area =
        ground_.pixels()[(row + i / width) * ground_.columns() + column + i % width];
    if (area == 0) ++walls;
    if (area <= 1) continue;
    ++terrain;
    const char initial = ground_.areas(area).front();
    terrain_character = absl::ascii_isdigit(initial) ? initial : '~';
  }
  if (graph_) return walls < width * height ? Glyph{'.', Ink::kWall} : Glyph{' ', Ink::kGround};
  if (2 * walls >= width * height) return {'#', Ink::kWall};
  if (5 * walls >= width * height) return {'+', Ink::kWall};
  if (2 * terrain >= width * height) return {terrain_character, Ink::kTerrain};
  return {' ', Ink::kGround};
}

void Canvas::Trace(const client::PathView& path) {
  for (int i = 0; i + 1 < path.size(); ++i) {
    if (std::ranges::contains(path->links(), i, &v1::LinkTaken::point_index)) continue;
    const Place from = PlaceOf(path[i]);
    const Place to = PlaceOf(path[i + 1]);
    const Place leg{to.column - from.column, to.row - from.row};
    const int dots = static_cast<int>(std::max(std::abs(leg.column), std::abs(leg.row))) + 1;
    for (int dot = 0; dot <= dots; ++dot) {
      Put({from.column + leg.column * dot / dots, from.row + leg.row * dot / dots},
          {graph_ ? '*' : '.', Ink::kRoute});
    }
  }
}

void Canvas::Mark(Position position, char letter) {
  Put(PlaceOf(position), {letter, Ink::kLetter});
}

void Canvas::Print() const {
  constexpr std::array kStyles = {"0", "0;36", "0;90", "0;1;33", "0;1;7;32"};  // By Ink.
  const bool coloured = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  for (const std::vector<Glyph>& glyphs : rows_) {
    std::string line;
    Ink ink = Ink::kGround;
    for (const Glyph glyph : glyphs) {
      if (coloured && glyph.ink != ink) {
        ink = glyph.ink;
        absl::StrAppendFormat(&line, "\x1b[%sm", kStyles[static_cast<int>(ink)]);
      }
      line += glyph.character;
    }
    absl::PrintF("%s%s\n", absl::StripTrailingAsciiWhitespace(line), coloured ? "\x1b[0m" : "");
  }
}

Canvas::Place Canvas::PlaceOf(Position position) const {
  return {StepsAlong(position, ground_.origin(), ground_.column_step()) * characters_a_pixel_,
          StepsAlong(position, ground_.origin(), ground_.row_step()) * characters_a_pixel_ / 2};
}

void Canvas::Put(Place place, Glyph glyph) {
  if (place.row >= 0 && place.row < static_cast<double>(rows_.size()) && place.column >= 0 &&
      place.column < static_cast<double>(rows_.front().size())) {
    rows_[static_cast<size_t>(place.row)][static_cast<size_t>(place.column)] = glyph;
  }
}

}  // namespace wend::cli
