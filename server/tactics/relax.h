#pragma once

#include <cstddef>
#include <cstdint>

namespace wend {

// Arrays given to Relax hold a multiple of this many numbers, so that no vector is partly filled.
inline constexpr size_t kRelaxBlock = 16;

// One row of an assignment problem. Column j costs it a * x[j] + b * y[j] + extra[j].
struct CostRow {
  float a = 0;
  float b = 0;
  const float* extra = nullptr;
};

// The columns of an assignment problem, in the middle of a search.
struct ColumnScan {
  size_t size = 0;
  const float* x = nullptr;
  const float* y = nullptr;
  const float* price = nullptr;
  float* distance = nullptr;
  int32_t* via = nullptr;
};

// Lowers each column's distance to its cost in `row` plus its price plus `offset`, and marks those
// that it lowers with `via`. Returns the first column of least distance.
//
// It uses the widest vectors that the processor has. The sums are taken in one order and never
// fused, so every processor gives the same bits.
size_t Relax(const CostRow& row, float offset, int32_t via, const ColumnScan& columns);

}  // namespace wend
