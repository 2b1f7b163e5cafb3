#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "store/database.h"
#include "store/layers.h"

namespace wend {

struct StoredWorld {
  std::string name;
  uint64_t version = 0;
  std::string settings;
  std::vector<std::string> request_ids;  // Oldest first. Only Load sets them.
};

// A step of history, as Layers describes it.
struct StoredLayer {
  std::optional<size_t> parent;      // An index into the same list, before this one.
  std::string source;                // If it has no parent.
  std::vector<std::string> edits;    // In order.
  std::optional<StoredWorld> world;  // If it is a leaf.
};

// Worlds that outlive the process, in one SQLite file. Sources, settings and edits are the caller's
// own bytes. Each change is whole or absent, and survives a kill once its call has returned. It
// survives a power cut after the next Flush. Thread-safe.
class Store {
 public:
  // Opens or makes the store in `folder`, and keeps other processes out. It refuses a file of
  // another program or of a later format, and leaves that as it was.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::filesystem::path& folder);

  // These two replace a world of the same name, which hands on its request ids.
  absl::Status Create(const StoredWorld& world, std::string_view source);
  absl::Status Copy(const StoredWorld& world, const std::string& original);

  // Records one tick, which made `version`. The last kRememberedRequests ids are kept.
  absl::Status Append(const std::string& name, uint64_t version, const std::string& request_id,
                      std::span<const StoredEdit> edits);

  absl::Status Delete(const std::string& name);

  absl::StatusOr<std::vector<StoredLayer>> Load();

  // Waits until the disk has every change so far. Changes go on meanwhile.
  absl::Status Flush() const;

 private:
  Store(std::filesystem::path file, std::unique_ptr<Database> database);

  absl::Status Transact(absl::FunctionRef<void()> work);
  std::optional<Layers::Id> FindLeaf(const std::string& name);
  Layers::Id LeafOf(const std::string& name);  // Fails the transaction if there is none.
  void Name(const StoredWorld& world, Layers::Id leaf);
  void Remember(const std::string& name, const std::string& request_id);
  std::optional<StoredWorld> WorldAt(Layers::Id layer);

  const std::filesystem::path file_;
  std::mutex mutex_;
  std::unique_ptr<Database> database_;
  Layers layers_;
};

}  // namespace wend
