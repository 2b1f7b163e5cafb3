#include "search/graph.h"

#include <numeric>

namespace wend {

Graph Graph::Reversed() const {
  Graph reversed;
  reversed.first_.assign(first_.size(), 0);
  for (const Arc& arc : arcs_) ++reversed.first_[arc.head];
  std::partial_sum(reversed.first_.begin(), reversed.first_.end(), reversed.first_.begin());
  reversed.arcs_.resize(arcs_.size());
  for (uint32_t tail = 0; tail < size(); ++tail) {
    for (const Arc& arc : ArcsOf(tail))
      reversed.arcs_[--reversed.first_[arc.head]] = {tail, arc.cost};
  }
  return reversed;
}

}  // namespace wend
