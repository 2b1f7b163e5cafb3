#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "wend/connection.h"
#include "wend/options.h"
#include "wend/tick.h"
#include "wend/tick_result.h"
#include "wend/tick_stream.h"
#include "wend/v1/world.pb.h"

namespace wend::client {

// A game's handle on a Wend server. It holds no navigation logic. Thread-safe; copies share one
// connection. A status is the server's, as the API describes it, or gRPC's.
class Client {
 public:
  // The connection is made on the first call, and again whenever it is lost.
  static absl::StatusOr<Client> Connect(Options options = {});

  // Sends a tick and waits for its answers. The tick gets a `request_id` unless it has one, so the
  // retries change nothing twice. One too large for a message goes as several: its edits all travel
  // in the first, and TickResult::on_one_version says whether another caller's came between.
  absl::StatusOr<TickResult> Send(Tick tick, Timeout timeout = {}) const;

  // The same without waiting. Ticks in flight together may reach the server in any order, so wait
  // for one that edits before sending the next. Destroying the future waits too.
  [[nodiscard]] std::future<absl::StatusOr<TickResult>> SendAsync(Tick tick,
                                                                  Timeout timeout = {}) const;

  TickStream Stream() const { return TickStream(connection_); }

  absl::StatusOr<v1::World> CreateWorld(const v1::CreateWorldRequest& request,
                                        Timeout timeout = {}) const;
  // The same for large files and long bakes: `on_baked` is told what share of the bake is done.
  absl::StatusOr<v1::CreateWorldResponse> UploadWorld(v1::CreateWorldRequest request,
                                                      const std::function<void(float)>& on_baked,
                                                      Timeout timeout = {}) const {
    return connection_.Upload(std::move(request), on_baked, connection_.After(timeout));
  }
  absl::StatusOr<v1::World> CopyWorld(const std::string& source, const std::string& name) const;
  absl::StatusOr<v1::World> GetWorld(const std::string& name) const;
  absl::StatusOr<std::vector<v1::World>> ListWorlds(const std::string& prefix = "") const;
  absl::Status DeleteWorld(const std::string& name) const;

  // Any unary method of the API, picked by its messages, as in Call<v1::GetWorldResponse>(request).
  template <typename Response>
  absl::StatusOr<Response> Call(const google::protobuf::Message& request,
                                Timeout timeout = {}) const {
    Response response;
    if (absl::Status status = CallSafely(request, response, timeout); !status.ok()) {
      return status;
    }
    return response;
  }

 private:
  explicit Client(Connection connection) : connection_(std::move(connection)) {}

  // Gives a tick a `request_id`, as Send does.
  absl::Status CallSafely(const google::protobuf::Message& request,
                          google::protobuf::Message& response, Timeout timeout) const;

  Connection connection_;
};

}  // namespace wend::client
