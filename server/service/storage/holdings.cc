#include "service/storage/holdings.h"

#include "store/compaction.h"

namespace wend {

void Holdings::Add(const Tenure& tenure, std::shared_ptr<const Navigator> latest, uint64_t term) {
  auto holding = std::make_shared<Holding>();
  holding->term = term;
  holding->tenure = tenure;
  holding->latest = std::move(latest);
  {
    const std::lock_guard lock(mutex_);
    holdings_[tenure.name].swap(holding);  // So that the old one is freed outside the lock.
  }
  Weigh(tenure);
}

void Holdings::Remove(const std::string& name) {
  const std::shared_ptr<Holding> old = Find(name);  // Freed once the lock is released.
  const std::lock_guard lock(mutex_);
  holdings_.erase(name);
}

std::vector<std::string> Holdings::NamesWhere(
    absl::FunctionRef<bool(const Holding&)> wanted) const {
  std::vector<std::string> names;
  const std::shared_lock lock(mutex_);
  for (const auto& [name, holding] : holdings_) {
    if (wanted(*holding)) names.push_back(name);
  }
  return names;
}

void Holdings::Weigh(const Tenure& tenure) {
  if (!IsOvergrown(tenure.header, tenure.bytes)) return;
  const std::lock_guard lock(mutex_);
  overgrown_.insert(tenure.name);
}

std::set<std::string> Holdings::TakeOvergrown() {
  const std::lock_guard lock(mutex_);
  return std::exchange(overgrown_, {});
}

}  // namespace wend
