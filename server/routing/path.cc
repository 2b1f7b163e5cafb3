#include "routing/path.h"

namespace wend {

void Path::Reset(Outcome fresh) {
  outcome = fresh;
  cost = 0;
  line.Resize(0);
  links.clear();
  start_moved = false;
  goal_moved = false;
  goal_index = 0;
  error.clear();
  source = Source::kEnds;
}

}  // namespace wend
