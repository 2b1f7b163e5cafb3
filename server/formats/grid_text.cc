#include "formats/grid_text.h"

#include <array>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/blank_grid.h"

namespace wend {
namespace {

// The area that each character stands for, if any.
using Legend = std::array<std::optional<AreaId>, 256>;

struct GridSize {
  int64_t width = 0;
  int64_t height = 0;
};

// The rows are measured first, so that a small file never has a large grid allocated for it.
absl::StatusOr<GridMap> GridForRows(const File& file, LineReader rows, GridSize size,
                                    const LoadOptions& options) {
  if (const absl::Status status = CheckGridSize(size.width, size.height, options); !status.ok()) {
    return InFile(file, status);
  }
  int64_t count = 0;
  for (; !rows.done(); ++count) {
    const int64_t length = std::ssize(rows.Next());
    if (length != size.width) {
      return FileError(file, rows.number(),
                       absl::StrCat("this row has ", length, " cells, not ", size.width));
    }
  }
  if (count != size.height) {
    return FileError(file, rows.number(),
                     absl::StrCat("the height is ", size.height, " but the rows end at ", count));
  }
  absl::StatusOr<GridMap> map = BlankGrid(size.width, size.height, options);
  return map.ok() ? std::move(map) : InFile(file, map.status());
}

absl::StatusOr<GridMap> FillRows(const File& file, LineReader rows, const Legend& legend,
                                 GridMap map) {
  auto cell = map.cells.begin();
  while (!rows.done()) {
    const std::string_view row = rows.Next();
    for (size_t x = 0; x < row.size(); ++x) {
      const std::optional<AreaId> area = legend[static_cast<unsigned char>(row[x])];
      if (!area) {
        return FileError(file, rows.number(),
                         absl::StrCat("column ", x + 1, " is ", QuotedExcerpt(row.substr(x, 1)),
                                      "; a cell is # (wall), . (ground) or 1 to 9 (a cost)"));
      }
      *cell++ = *area;
    }
  }
  return map;
}

absl::StatusOr<Legend> DefineDigits(Areas& areas) {
  Legend legend;
  legend['#'] = kWall;
  legend['.'] = kGround;
  for (int cost = 1; cost <= 9; ++cost) {
    const std::string name = absl::StrCat(cost);
    if (!areas.Find(name)) {
      const auto id = areas.Define({name, static_cast<double>(cost)});
      if (!id.ok()) return id.status();
    }
    legend['0' + cost] = areas.Find(name);
  }
  return legend;
}

// Leaves `lines` at the first row.
absl::StatusOr<GridSize> ReadMovingAiHeader(const File& file, LineReader& lines) {
  std::optional<int64_t> width;
  std::optional<int64_t> height;
  while (!lines.done()) {
    const std::string_view line = lines.Next();
    const std::vector<std::string> words = absl::StrSplit(
        absl::AsciiStrToLower(std::string(line)), absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (words.empty() || words[0] == "type") continue;
    if (words.size() == 1 && words[0] == "map") {
      if (width && height) return GridSize{*width, *height};
      return FileError(file, lines.number(), "the header gives no width or no height");
    }
    int64_t value = 0;
    if (words.size() != 2 || (words[0] != "width" && words[0] != "height") ||
        !absl::SimpleAtoi(words[1], &value)) {
      return FileError(
          file, lines.number(),
          absl::StrCat(R"(expected "type octile", "height N", "width N" or "map", found )",
                       QuotedExcerpt(line)));
    }
    (words[0] == "width" ? width : height) = value;
  }
  return FileError(file, "the file ends before the line \"map\"");
}

}  // namespace

absl::StatusOr<GridMap> ReadTextGrid(const File& file, const LoadOptions& options) {
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  const LineReader rows(*text);
  const GridSize size{std::ssize(LineReader(rows).Next()),
                      static_cast<int64_t>(rows.CountRemaining())};
  absl::StatusOr<GridMap> map = GridForRows(file, rows, size, options);
  if (!map.ok()) return map;
  const absl::StatusOr<Legend> legend = DefineDigits(map->areas);
  if (!legend.ok()) return InFile(file, legend.status());
  return FillRows(file, rows, *legend, *std::move(map));
}

absl::StatusOr<GridMap> ReadMovingAiMap(const File& file, const LoadOptions& options) {
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  LineReader lines(*text);
  const absl::StatusOr<GridSize> size = ReadMovingAiHeader(file, lines);
  if (!size.ok()) return size.status();
  absl::StatusOr<GridMap> map = GridForRows(file, lines, *size, options);
  if (!map.ok()) return map;
  Legend legend;
  legend.fill(kWall);
  legend['.'] = legend['G'] = legend['S'] = kGround;
  return FillRows(file, lines, legend, *std::move(map));
}

}  // namespace wend
