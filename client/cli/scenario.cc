#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "cli/trips.h"
#include "formats/disk.h"
#include "formats/file.h"

namespace wend::cli {
namespace {

// A row is a bucket, the map's name, which may hold blanks, and then these seven numbers.
absl::StatusOr<Trip> ReadScenarioRow(const std::string& row, const v1::World& world) {
  const std::vector<std::string> words =
      absl::StrSplit(row, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  std::array<double, 7> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (words.size() < numbers.size() + 2 ||
        !absl::SimpleAtod(words[words.size() - numbers.size() + i], &numbers[i])) {
      return absl::InvalidArgumentError(
          "expected bucket, map, width, height, start x and y, goal x and y, and length");
    }
  }
  const auto [width, height, start_x, start_y, goal_x, goal_y, length] = numbers;
  const double cell = world.cell_size();
  const v1::Point& min = world.bounds().min();
  const v1::Point& max = world.bounds().max();
  if (width != std::round((max.x() - min.x()) / cell) ||
      height != std::round((max.y() - min.y()) / cell)) {
    return absl::InvalidArgumentError(
        absl::StrFormat("this row is for a map of %g x %g cells, which \"%s\" is not", width,
                        height, world.name()));
  }
  const auto centre = [&](double x, double y) {
    return Position{static_cast<float>(min.x() + (x + 0.5) * cell),
                    static_cast<float>(min.y() + (y + 0.5) * cell)};
  };
  return Trip{centre(start_x, start_y), centre(goal_x, goal_y), length * cell};
}

}  // namespace

absl::StatusOr<std::vector<Trip>> ReadScenario(const std::string& path, const v1::World& world) {
  if (world.kind() != v1::WORLD_KIND_GRID) {
    return absl::InvalidArgumentError("--scen is for grids; leave it out to time random pairs");
  }
  absl::StatusOr<std::string> content = ReadLocalFile(path);
  if (!content.ok()) return content.status();
  const File file{path, *std::move(content)};
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  std::vector<Trip> trips;
  for (LineReader lines(*text); !lines.done();) {
    const std::string row(lines.Next());
    if (row.empty() || absl::StartsWithIgnoreCase(row, "version")) continue;
    const absl::StatusOr<Trip> trip = ReadScenarioRow(row, world);
    if (!trip.ok()) return FileError(file, lines.number(), std::string(trip.status().message()));
    trips.push_back(*trip);
  }
  if (trips.empty()) return FileError(file, "the scenario has no rows");
  return trips;
}

}  // namespace wend::cli
