#include "tests/bench/linked_wend.h"

#include "formats/load.h"
#include "routing/path_batch.h"
#include "tests/e2e/test_server.h"

namespace wend::bench {
namespace {

class TripBatch : public PathBatch {
 public:
  explicit TripBatch(std::span<const Trip> trips) : trips_(trips), costs_(trips.size()) {}

  size_t size() const override { return trips_.size(); }

  absl::Status Read(size_t item, PathQuery& query) const override {
    query.start = trips_[item].start;
    query.goal = trips_[item].goal;
    return absl::OkStatus();
  }

  void Write(size_t item, const PathQuery& /*query*/, const Path& path) override {
    costs_[item] = path.outcome == Outcome::kFound ? path.cost : kInfinity;
  }

  std::vector<double> TakeCosts() { return std::move(costs_); }

 private:
  std::span<const Trip> trips_;
  std::vector<double> costs_;
};

}  // namespace

LinkedWend::LinkedWend(const Map& map, PathKind kind, const Routing::Options& options)
    : kind_(kind), routing_(options) {
  const File file = {"map.txt", map.Text()};
  navigator_ = e2e::Must(Navigator::Create(e2e::Must(LoadWorld({&file, 1}, {})), {}, routing_));
  std::mt19937 random(0);
  Ask(map.RandomTrips(10, random));
  e2e::Eventually([&] { return navigator_->settled(); });
}

std::vector<double> LinkedWend::Ask(std::span<const Trip> trips, Job& job) const {
  TripBatch batch(trips);
  FindPaths(*navigator_, kind_, {}, batch, job);
  return batch.TakeCosts();
}

std::vector<double> LinkedWend::Ask(std::span<const Trip> trips) const {
  Job job;
  return Ask(trips, job);
}

}  // namespace wend::bench
