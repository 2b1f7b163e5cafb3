#include "service/directory.h"

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "service/description.h"

namespace wend {
namespace {

constexpr const char* kHeldElsewhereMark = "wend/held-elsewhere";

}  // namespace

absl::StatusOr<std::vector<v1::World>> Directory::List(const std::string& prefix,
                                                       const std::string& after, size_t most,
                                                       Job& job) {
  std::vector<v1::World> page;
  for (const std::shared_ptr<const LiveWorld>& world : engine_.List(prefix, after, most)) {
    if (!job.Continue()) return absl::CancelledError("the call was cancelled");
    page.push_back(Describe(world->name(), *world->Now()));
  }
  return page;
}

absl::Status HeldElsewhere(const std::string& name) {
  absl::Status status =
      absl::UnavailableError(absl::StrCat("another replica holds world ", QuotedExcerpt(name),
                                          ", and has been asked for it: try again"));
  status.SetPayload(kHeldElsewhereMark, {});
  return status;
}

bool IsHeldElsewhere(const absl::Status& status) {
  return status.GetPayload(kHeldElsewhereMark).has_value();
}

}  // namespace wend
