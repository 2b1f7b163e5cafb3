#include "service/path_columns.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/arena.h"
#include "routing/path_batch.h"
#include "service/paths.h"

namespace wend {
namespace {

// The starts or the goals of a query.
class PointColumn {
 public:
  PointColumn(const Axes::Numbers& numbers, size_t width)
      : numbers_(numbers.data(), numbers.size()), width_(width) {}

  bool whole() const { return numbers_.size() % width_ == 0; }
  size_t size() const { return numbers_.size() / width_; }

  // A single point stands for every row.
  std::span<const float> operator[](size_t row) const {
    return numbers_.subspan(numbers_.size() == width_ ? 0 : row * width_, width_);
  }

 private:
  std::span<const float> numbers_;
  size_t width_;
};

struct EndColumns {
  PointColumn starts;
  PointColumn goals;

  size_t rows() const { return starts.size() == 1 ? goals.size() : starts.size(); }
};

absl::StatusOr<EndColumns> ReadEndColumns(const v1::PathColumnsQuery& query, const Axes& axes) {
  const size_t width = query.dimensions() == 0 ? axes.dimensions() : query.dimensions();
  if (width != 2 && width != 3) return absl::InvalidArgumentError("dimensions must be 2 or 3");
  const EndColumns ends = {{query.starts(), width}, {query.goals(), width}};
  if (!ends.starts.whole() || !ends.goals.whole()) {
    return absl::InvalidArgumentError(
        absl::StrCat("starts and goals must have ", width, " numbers a point"));
  }
  if (ends.goals.size() == 1 || ends.goals.size() == ends.rows()) return ends;
  return absl::InvalidArgumentError(
      absl::StrCat("there are ", ends.starts.size(), " starts and ", ends.goals.size(), " goals"));
}

// Workers answer rows in any order, so each row's points wait in an arena until Gather.
class ColumnPathBatch final : public PathBatch {
 public:
  ColumnPathBatch(Inquiry& inquiry, const v1::PathColumnsQuery& query, EndColumns ends)
      : inquiry_(inquiry), query_(query), ends_(ends), rows_(ends.rows()) {}

  size_t size() const override { return rows_.size(); }

  absl::Status Read(size_t item, PathQuery& query) const override {
    if (inquiry_.overflowed()) return absl::ResourceExhaustedError("the reply is full");
    query.start = inquiry_.axes.Read(ends_.starts[item]);
    query.goal = inquiry_.axes.Read(ends_.goals[item]);
    ReadPlainOptions(query_, query);
    return absl::OkStatus();
  }

  void Write(size_t item, const PathQuery& /*query*/, const Path& path) override {
    Row& row = rows_[item];
    row = {.cost = path.cost,
           .outcome = path.outcome,
           .start_moved = path.start_moved,
           .goal_moved = path.goal_moved};
    if (path.outcome == Outcome::kInvalid) return KeepError(item, path.error);
    const size_t numbers = path.line.points.size() * inquiry_.axes.dimensions();
    if (query_.cost_only() || !inquiry_.Fits(numbers * sizeof(float))) return;
    row.numbers = {google::protobuf::Arena::CreateArray<float>(&arena_, numbers), numbers};
    inquiry_.axes.WriteFlat(path.line.points, row.numbers);
    if (path.links.empty()) return;
    const std::lock_guard lock(mutex_);
    links_[item] = path.links;
  }

  void Gather(v1::PathColumns& columns) {
    size_t numbers = 0;
    for (const Row& row : rows_) numbers += row.numbers.size();
    inquiry_.reply_bytes = bytes_before_;  // Write counted only the long paths.
    if (!inquiry_.Fits(numbers * sizeof(float))) return;
    Reserve(numbers, columns);
    columns.add_offsets(0);
    for (uint32_t i = 0; i < rows_.size(); ++i) {
      const Row& row = rows_[i];
      columns.add_outcomes(OutcomeMessage(row.outcome));
      columns.add_costs(row.cost);
      columns.mutable_points()->Add(row.numbers.begin(), row.numbers.end());
      columns.add_offsets(columns.points_size() / inquiry_.axes.dimensions());
      if (row.start_moved) columns.add_moved_starts(i);
      if (row.goal_moved) columns.add_moved_goals(i);
    }
    for (const auto& [row, links] : links_) {
      AppendLinks(links, columns.offsets(static_cast<int>(row)), *columns.mutable_links());
    }
    if (!error_.empty()) columns.set_error(absl::StrCat("row ", error_row_, ": ", error_));
  }

 private:
  struct Row {
    std::span<float> numbers;
    double cost = 0;
    Outcome outcome = Outcome::kInvalid;
    bool start_moved = false;
    bool goal_moved = false;
  };

  void KeepError(size_t row, const std::string& error) {
    const std::lock_guard lock(mutex_);
    if (!error_.empty() && error_row_ < row) return;
    error_row_ = row;
    error_ = error;
  }

  void Reserve(size_t numbers, v1::PathColumns& columns) const {
    const int rows = static_cast<int>(rows_.size());
    columns.mutable_outcomes()->Reserve(rows);
    columns.mutable_costs()->Reserve(rows);
    columns.mutable_offsets()->Reserve(rows + 1);
    columns.mutable_points()->Reserve(static_cast<int>(numbers));
  }

  Inquiry& inquiry_;
  const size_t bytes_before_ = inquiry_.reply_bytes;
  const v1::PathColumnsQuery& query_;
  const EndColumns ends_;
  std::vector<Row> rows_;
  google::protobuf::Arena arena_;

  std::mutex mutex_;  // Guards the rest, which few rows touch.
  std::map<size_t, std::vector<LinkTaken>> links_;
  size_t error_row_ = 0;
  std::string error_;
};

absl::Status AnswerColumns(Inquiry& inquiry, const v1::PathColumnsQuery& query,
                           v1::PathColumns& columns) {
  const absl::StatusOr<EndColumns> ends = ReadEndColumns(query, inquiry.axes);
  if (!ends.ok()) return ends.status();
  const absl::StatusOr<Mover> mover = inquiry.movers.For(query);
  if (!mover.ok()) return mover.status();
  ColumnPathBatch batch(inquiry, query, *ends);
  if (FindPaths(*inquiry.snapshot.navigator, KindOf(query), *mover, batch, inquiry.job) &&
      !inquiry.overflowed()) {
    batch.Gather(columns);
  }
  return absl::OkStatus();
}

}  // namespace

size_t CountRows(const v1::PathColumnsQuery& query, const Axes& axes) {
  const absl::StatusOr<EndColumns> ends = ReadEndColumns(query, axes);
  return ends.ok() ? ends->rows() : 0;
}

void AnswerPathColumns(Inquiry& inquiry, const Repeated<v1::PathColumnsQuery>& queries,
                       Repeated<v1::PathColumns>& answers) {
  for (const v1::PathColumnsQuery& query : queries) {
    if (inquiry.overflowed() || !inquiry.job.Continue()) return;
    v1::PathColumns& columns = *answers.Add();
    if (const absl::Status status = AnswerColumns(inquiry, query, columns); !status.ok()) {
      Refuse(status, columns);
    }
  }
}

}  // namespace wend
