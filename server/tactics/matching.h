#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/job.h"
#include "tactics/relax.h"

namespace wend {

// A square assignment problem whose costs are worked out as they are needed. They should be about 1
// in size; an infinite one bars its pair. Some matching must avoid all barred pairs.
class Matching {
 public:
  // Column j costs a row a * x(j) + b * y(j) + extra(kind, j).
  struct Row {
    float a = 0;
    float b = 0;
    uint32_t kind = 0;
  };

  // All numbers start at zero.
  Matching(size_t size, size_t kinds);

  size_t size() const { return rows_.size(); }
  size_t kinds() const { return kinds_; }
  Row& row(size_t i) { return rows_[i]; }
  float& x(size_t column) { return numbers_[start_ + column]; }
  float& y(size_t column) { return numbers_[start_ + stride_ + column]; }
  float& extra(size_t kind, size_t column) {
    return numbers_[start_ + (4 + kind) * stride_ + column];
  }
  float& price(size_t column) { return numbers_[start_ + 2 * stride_ + column]; }

  float Cost(const Row& row, size_t column) {
    return row.a * x(column) + row.b * y(column) + extra(row.kind, column);
  }

  // Returns each column's row in the cheapest matching, or nothing if `job` was cancelled.
  //
  // This is the Hungarian method by shortest augmenting paths, with an auction's step. Every
  // matched row holds a column whose cost plus price is within the step of its best, so the total
  // is within size() steps of the least. The step is about the rounding error of a cost, and is
  // there to settle ties quickly. Any starting prices give that result, and good ones give it soon.
  std::vector<uint32_t> Solve(Job& job);

 private:
  // A column that the search has closed, and the row that it leads on to.
  struct Visit {
    uint32_t column;
    uint32_t row;
    float distance;
    float price;
  };

  bool Augment(uint32_t root, Job& job);

  std::vector<Row> rows_;
  size_t kinds_;
  size_t stride_;
  // Arrays of `stride_` numbers from `start_`: x, y, prices, distances, and each kind's extras.
  std::vector<float> numbers_;
  size_t start_;
  std::vector<uint32_t> owners_;
  std::vector<int32_t> via_;  // The visit from which the search reached each column.
  std::vector<Visit> visits_;
  size_t scanned_ = 0;  // Columns, since the job was last asked.
};

}  // namespace wend
