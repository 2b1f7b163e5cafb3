#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "routing/routing.h"
#include "service/storage/holdings.h"
#include "service/storage/replayer.h"
#include "store/store.h"

namespace wend {

// A store, and what this process knows of it. A StoreJournal writes the engine's changes to it, an
// Archive moves whole worlds between the two, and where it is shared a Replica says when.
struct Storage {
  struct Template {
    std::string digest;
    std::string source;  // Kept where another replica may drop it from the store.
    std::shared_ptr<const Navigator> navigator;
  };

  Storage(std::unique_ptr<Tables> tables, Routing& routing)
      : store(std::move(tables)), replayer(store.logs(), routing) {}

  bool shared() { return store.tables().shared(); }
  bool CutOff() { return shared() && store.lease().term() == Lease::kNoTerm; }

  Store store;
  Holdings holdings;
  Replayer replayer;
  std::map<std::string, Template> templates;  // Complete before the first call.
};

// To a caller, the store's ABORTED is one more reason to try again.
inline absl::Status ForCaller(const absl::Status& status) {
  if (!absl::IsAborted(status)) return status;
  return absl::UnavailableError("the world changed in the store meanwhile: try again");
}

}  // namespace wend
