#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/engine.h"
#include "runtime/periodic.h"
#include "service/storage/storage.h"
#include "wend/v1/world.pb.h"

namespace wend {

struct MeshFace;

// Moves whole worlds between a store and an engine, and keeps the store small. Thread-safe, but
// calls that name one world must come one at a time. Errors are the store's.
class Archive {
 public:
  // From here on, threads of its own renew the lease, compact logs and erase those with no user.
  Archive(Storage& storage, Engine& engine);

  // Unloads every world, and ends the lease.
  ~Archive();

  // For a store that is not shared.
  absl::Status LoadAll();

  // Claims the world whose row that is, and puts it in the engine with its agents.
  absl::Status Load(const std::string& name, stored::World row);

  // Has `plan` copy the world whose row that is, which stays with its holder.
  absl::Status TakeOriginal(const stored::World& row, WorldPlan& plan);

  // Takes worlds out of the engine, saves their agents, and lets them go as Store::LetGo does.
  absl::Status Unload(std::span<const std::string> names, const std::string& heir);

  // Brings a world's Holding::term up to `term` if the store agrees with the engine, and takes the
  // world out of the engine if it does not.
  absl::Status Review(const std::string& name, uint64_t term);

  // Returns what baking that template gave at an earlier start, if the store has it. ALREADY_EXISTS
  // if a stored world has its name.
  absl::StatusOr<std::vector<MeshFace>> PrepareTemplate(const v1::CreateWorldRequest& request);
  // Call it once the engine has all of its templates.
  absl::Status DropOtherTemplates();

 private:
  absl::Status Install(const std::string& name, const stored::World& row, stored::Parting parting,
                       uint64_t term);
  void RenewLease();
  void Tidy();
  absl::Status Compact(Holding& holding);

  Storage& storage_;
  Store& store_;
  Engine& engine_;
  bool lease_failing_ = false;
  bool tidying_failing_ = false;
  std::optional<Periodic> renewing_;
  std::optional<Periodic> tidying_;
};

}  // namespace wend
