#include "formats/editors/matrix.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "formats/blank_grid.h"
#include "formats/editors/walls.h"

namespace wend {
namespace {

struct Matrix {
  int64_t width = 0;
  int64_t height = 0;
  std::vector<float> numbers;
};

// Spreadsheets pad fields, quote them, and end short rows with empty ones.
absl::string_view Unpadded(absl::string_view text, const char* padding) {
  text = text.substr(0, text.find_last_not_of(padding) + 1);
  return text.substr(std::min(text.find_first_not_of(padding), text.size()));
}

// NaN if it is none. Most are one digit.
float NumberOfField(absl::string_view field) {
  if (field.size() == 1 && absl::ascii_isdigit(field[0])) return static_cast<float>(field[0] - '0');
  float number = 0;
  return absl::SimpleAtof(Unpadded(field, " \""), &number) ? number + 0.0F : NAN;  // -0 becomes 0.
}

absl::Status AppendMatrixRow(absl::string_view row, Matrix& matrix) {
  const size_t before = matrix.numbers.size();
  const char separator = absl::StrContains(row, ';')    ? ';'
                         : absl::StrContains(row, '\t') ? '\t'
                         : absl::StrContains(row, ',')  ? ','
                                                        : ' ';
  for (const absl::string_view field : absl::StrSplit(row, separator)) {
    if (separator == ' ' && field.empty()) continue;
    const float number = NumberOfField(field);
    if (std::isnan(number)) {
      return absl::InvalidArgumentError(
          absl::StrCat("column ", matrix.numbers.size() - before + 1, " is ",
                       QuotedExcerpt({field.data(), field.size()}),
                       "; a matrix has a number for every cell, and no title or header"));
    }
    matrix.numbers.push_back(number);
  }
  const auto length = static_cast<int64_t>(matrix.numbers.size() - before);
  if (matrix.height++ == 0) matrix.width = length;
  if (length == matrix.width) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("this row has ", length, " cells, not ", matrix.width));
}

absl::StatusOr<Matrix> ParseMatrix(const File& file) {
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  Matrix matrix;
  for (LineReader lines(*text); !lines.done();) {
    std::string_view line = lines.Next();
    line = line.substr(0, line.find_last_not_of(",;\t \"") + 1);
    if (line.empty() || line.starts_with("sep=")) continue;
    if (absl::Status status = AppendMatrixRow({line.data(), line.size()}, matrix); !status.ok()) {
      return FileError(file, lines.number(), std::string(status.message()));
    }
  }
  return matrix;
}

}  // namespace

absl::StatusOr<GridMap> ReadCsvMatrix(const File& file, const LoadOptions& options) {
  constexpr size_t kMostValues = 65536;
  const absl::StatusOr<Matrix> matrix = ParseMatrix(file);
  if (!matrix.ok()) return matrix.status();
  absl::StatusOr<GridMap> grid = BlankGrid(matrix->width, matrix->height, options);
  if (!grid.ok()) return InFile(file, grid.status());

  absl::flat_hash_map<float, AreaId> areas;
  for (const float number : matrix->numbers) {
    areas.try_emplace(number, kGround);
    if (areas.size() > kMostValues) return FileError(file, "it has over 65,536 different numbers");
  }
  const bool binary = areas.size() == areas.count(0) + areas.count(1);
  if (binary) areas.try_emplace(1, kGround);  // An open field has no 1, and is no less clear.
  const auto mark_of = [&](float number) {
    return Mark{"value", absl::StrFormat("%.7g", number),
                binary && number == 1 ? Mark::Custom::kUsual : Mark::Custom::kNone};
  };
  std::set<Mark> marks;
  for (const auto& [number, area] : areas) marks.insert(mark_of(number));
  const absl::StatusOr<Walls> walls = Walls::Choose(marks, options);
  if (!walls.ok()) return InFile(file, walls.status());

  for (auto& [number, area] : areas) {
    const Mark mark = mark_of(number);
    area = walls->AnyOf({mark}) ? kWall : grid->areas.Find(mark.name).value_or(kGround);
  }
  std::ranges::transform(matrix->numbers, grid->cells.begin(),
                         [&](float number) { return areas.at(number); });
  return grid;
}

}  // namespace wend
