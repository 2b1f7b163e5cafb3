#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "routing/routing.h"

namespace wend {

// The server's Prometheus series. Known ones are exported from zero, and a world's name is never a
// label. Thread-safe.
class Metrics {
 public:
  using Seconds = std::chrono::duration<double>;

  // The stock gRPC series of one method.
  class Calls {
   public:
    virtual ~Calls() = default;
    virtual void Started() = 0;
    virtual void Received() = 0;
    virtual void Sent() = 0;
    virtual void Handled(absl::StatusCode code, Seconds took) = 0;
  };

  // `routing` is read at each scrape.
  explicit Metrics(const RoutingCounters& routing);
  ~Metrics();

  // `type` is "unary", "client_stream" or "bidi_stream".
  std::unique_ptr<Calls> AddMethod(const std::string& service, const std::string& method,
                                   const std::string& type);

  // `read` is called at each scrape.
  void AddGauge(const std::string& name, const std::string& help, std::function<double()> read);

  // For kinds of query that routing does not count. `outcomes` is indexed by Outcome.
  void CountQueries(const std::string& kind, std::span<const size_t> outcomes);

  // `list` is the name of a repeated field of TickRequest.
  void CountTickItems(const std::string& list, size_t items);

  void CountShedCall();
  void CountStoreFailure();
  void ObserveBatch(size_t items);
  void ObserveQueueTime(Seconds waited);
  void ObserveTick(Seconds took);
  void ObserveAgentStep(Seconds took);
  void ObserveStoreWrite(Seconds took);

  // In Prometheus's text format.
  std::string Scrape();

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace wend
