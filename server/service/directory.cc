#include "service/directory.h"

#include "service/cancelled.h"
#include "service/description.h"

namespace wend {
namespace {

constexpr const char* kWrongReplicaMark = "wend/wrong-replica";

}  // namespace

absl::StatusOr<std::vector<v1::World>> Directory::List(const std::string& prefix,
                                                       const std::string& after, size_t most,
                                                       Job& job) {
  std::vector<v1::World> page;
  for (const std::shared_ptr<const LiveWorld>& world : engine_.List(prefix, after, most)) {
    if (!job.Continue()) return CancelledStatus();
    page.push_back(Describe(world->name(), *world->Now()));
  }
  return page;
}

absl::Status WrongReplica(const std::string& cause) {
  absl::Status status = absl::UnavailableError(cause + ": try again");
  status.SetPayload(kWrongReplicaMark, {});
  return status;
}

bool IsWrongReplica(const absl::Status& status) {
  return status.GetPayload(kWrongReplicaMark).has_value();
}

}  // namespace wend
