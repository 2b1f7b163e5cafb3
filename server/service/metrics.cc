#include "service/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <array>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "wend/v1/tick.pb.h"

namespace wend {
namespace {

using prometheus::Counter;
using prometheus::Histogram;

// As stock dashboards spell them, in order of code.
constexpr std::array kCodeLabels = {
    "OK",       "Canceled",       "Unknown",          "InvalidArgument",   "DeadlineExceeded",
    "NotFound", "AlreadyExists",  "PermissionDenied", "ResourceExhausted", "FailedPrecondition",
    "Aborted",  "OutOfRange",     "Unimplemented",    "Internal",          "Unavailable",
    "DataLoss", "Unauthenticated"};
constexpr std::array kKindLabels = {"path", "smooth_path"};
constexpr std::array kOutcomeLabels = {"found",         "partial",      "no_path",
                                       "start_blocked", "goal_blocked", "no_room",
                                       "invalid",       "over_limit",   "still_clear"};
constexpr std::array kSourceLabels = {"ends", "cache", "index", "repaired", "searched"};
static_assert(kOutcomeLabels.size() == kOutcomes && kSourceLabels.size() == kSources);

}  // namespace

// Makes series in a registry. A family is made on its first use.
class SeriesMaker {
 public:
  explicit SeriesMaker(prometheus::Registry& registry) : registry_(registry) {}

  prometheus::Family<Counter>& Counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
  }

  Histogram& Sizes(const std::string& name, const std::string& help) {
    return Buckets(name, help, {}, {1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 1e6});
  }

  Histogram& Times(const std::string& name, const std::string& help,
                   const prometheus::Labels& labels = {}) {
    return Buckets(name, help, labels,
                   {1e-5, 2.5e-5, 5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.05,
                    0.1, 0.25, 0.5, 1, 2.5, 10});
  }

 private:
  Histogram& Buckets(const std::string& name, const std::string& help,
                     const prometheus::Labels& labels, const Histogram::BucketBoundaries& bounds) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry_).Add(labels,
                                                                                      bounds);
  }

  prometheus::Registry& registry_;
};

namespace {

class MethodSeries final : public Metrics::Calls {
 public:
  MethodSeries(SeriesMaker& make, prometheus::Labels labels)
      : started_(make.Counters("grpc_server_started_total", "Calls begun.").Add(labels)),
        received_(make.Counters("grpc_server_msg_received_total", "Messages read.").Add(labels)),
        sent_(make.Counters("grpc_server_msg_sent_total", "Messages sent.").Add(labels)),
        seconds_(make.Times("grpc_server_handling_seconds", "Time to end a call.", labels)) {
    auto& handled = make.Counters("grpc_server_handled_total", "Calls ended, by status.");
    for (const char* code : kCodeLabels) {
      labels["grpc_code"] = code;
      handled_.push_back(&handled.Add(labels));
    }
  }

  void Started() override { started_.Increment(); }
  void Received() override { received_.Increment(); }
  void Sent() override { sent_.Increment(); }
  void Handled(absl::StatusCode code, Metrics::Seconds took) override {
    handled_[static_cast<size_t>(code)]->Increment();
    seconds_.Observe(took.count());
  }

 private:
  Counter& started_;
  Counter& received_;
  Counter& sent_;
  Histogram& seconds_;
  std::vector<Counter*> handled_;
};

}  // namespace

struct Metrics::Series {
  // Has each scrape bring `counter` up to `count`, which is in parts of `unit`.
  void Follow(const RoutingCounters::Count& count, Counter& counter, double unit = 1) {
    readings.emplace_back([&count, &counter, unit] {
      counter.Increment(static_cast<double>(count) * unit - counter.Value());
    });
  }

  prometheus::Registry registry;
  SeriesMaker make{registry};
  prometheus::Family<Counter>& queries =
      make.Counters("wend_queries_total", "Queries answered, by kind and outcome.");
  Counter& shed = make.Counters("wend_shed_total", "Requests that the queue refused.").Add({});
  Counter& store_failures = make.Counters("wend_store_failures_total",
                                          "Changes that the store refused, and syncs that failed.")
                                .Add({});
  Histogram& batch = make.Sizes("wend_batch_size", "Edits, queries and commands in a request.");
  Histogram& queue = make.Times("wend_queue_seconds", "Time that a request waited to begin.");
  Histogram& tick = make.Times("wend_tick_seconds", "Time to run a tick or a batch of queries.");
  Histogram& step = make.Times("wend_agent_step_seconds", "Time to plan for agents and move them.");
  Histogram& store = make.Times("wend_store_write_seconds", "Time to store a change.");
  absl::flat_hash_map<std::string, Counter*> tick_items;

  std::mutex readings_mutex;
  std::vector<std::function<void()>> readings;
};

Metrics::Metrics(const RoutingCounters& routing) : series_(std::make_unique<Series>()) {
  Series& s = *series_;
  auto& answers = s.make.Counters("wend_path_answers_total", "Paths, by how they were answered.");
  for (size_t kind = 0; kind < kKindLabels.size(); ++kind) {
    for (size_t i = 0; i < kOutcomes; ++i) {
      s.Follow(routing.outcomes[kind][i],
               s.queries.Add({{"kind", kKindLabels[kind]}, {"outcome", kOutcomeLabels[i]}}));
    }
    for (size_t i = 0; i < kSources; ++i) {
      s.Follow(routing.sources[kind][i],
               answers.Add({{"kind", kKindLabels[kind]}, {"source", kSourceLabels[i]}}));
    }
  }
  for (const char* outcome : kOutcomeLabels)
    s.queries.Add({{"kind", "placement"}, {"outcome", outcome}});

  auto& items = s.make.Counters("wend_tick_items_total", "Items that ticks held, by list.");
  const google::protobuf::Descriptor& tick = *v1::TickRequest::descriptor();
  for (int i = 0; i < tick.field_count(); ++i) {
    const std::string list(tick.field(i)->name());
    if (tick.field(i)->is_repeated()) s.tick_items[list] = &items.Add({{"list", list}});
  }

  auto& lookups = s.make.Counters("wend_route_cache_lookups_total", "Route cache lookups.");
  s.Follow(routing.cache_hits, lookups.Add({{"result", "hit"}}));
  s.Follow(routing.cache_misses, lookups.Add({{"result", "miss"}}));

  auto& builds = s.make.Counters("wend_index_builds_total", "Index builds, by how they ended.");
  s.Follow(routing.label_builds, builds.Add({{"result", "labels"}}));
  s.Follow(routing.landmark_builds, builds.Add({{"result", "landmarks"}}));
  s.Follow(routing.abandoned_builds, builds.Add({{"result", "abandoned"}}));
  s.Follow(routing.build_microseconds,
           s.make.Counters("wend_index_build_seconds_total", "Time spent on indexes.").Add({}),
           1e-6);
  s.Follow(routing.index_evictions,
           s.make.Counters("wend_index_evictions_total", "Indexes dropped for room.").Add({}));
  AddGauge("wend_index_bytes", "Memory that indexes hold.",
           [&routing] { return static_cast<double>(routing.index_bytes); });
}

Metrics::~Metrics() = default;

std::unique_ptr<Metrics::Calls> Metrics::AddMethod(const std::string& service,
                                                   const std::string& method,
                                                   const std::string& type) {
  return std::make_unique<MethodSeries>(
      series_->make,
      prometheus::Labels{{"grpc_service", service}, {"grpc_method", method}, {"grpc_type", type}});
}

void Metrics::AddGauge(const std::string& name, const std::string& help,
                       std::function<double()> read) {
  auto& gauge = prometheus::BuildGauge().Name(name).Help(help).Register(series_->registry).Add({});
  const std::lock_guard lock(series_->readings_mutex);
  series_->readings.emplace_back([&gauge, read = std::move(read)] { gauge.Set(read()); });
}

void Metrics::CountQueries(const std::string& kind, std::span<const size_t> outcomes) {
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i] == 0) continue;
    series_->queries.Add({{"kind", kind}, {"outcome", kOutcomeLabels[i]}})
        .Increment(static_cast<double>(outcomes[i]));
  }
}

void Metrics::CountTickItems(const std::string& list, size_t items) {
  series_->tick_items.at(list)->Increment(static_cast<double>(items));
}

void Metrics::CountShedCall() { series_->shed.Increment(); }
void Metrics::ObserveBatch(size_t items) { series_->batch.Observe(static_cast<double>(items)); }
void Metrics::ObserveQueueTime(Seconds waited) { series_->queue.Observe(waited.count()); }
void Metrics::ObserveTick(Seconds took) { series_->tick.Observe(took.count()); }
void Metrics::ObserveAgentStep(Seconds took) { series_->step.Observe(took.count()); }

void Metrics::ObserveStoreWrite(Seconds took) { series_->store.Observe(took.count()); }

void Metrics::CountStoreFailure() { series_->store_failures.Increment(); }

std::string Metrics::Scrape() {
  {
    const std::lock_guard lock(series_->readings_mutex);
    for (const std::function<void()>& take : series_->readings) take();
  }
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace wend
