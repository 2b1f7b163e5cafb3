#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "wend/connection.h"
#include "wend/tick.h"
#include "wend/tick_result.h"

namespace wend::client {

// Sends ticks as Client::Send does, but unsplit, on one stream that is opened again whenever it is
// lost. It is routed by the world of the tick that opens it. For one thread at a time.
class TickStream {
 public:
  explicit TickStream(Connection connection);
  TickStream(TickStream&&) noexcept;
  TickStream& operator=(TickStream&&) noexcept;
  ~TickStream();

  absl::StatusOr<TickResult> Send(Tick tick, Timeout timeout = {});

 private:
  class OpenCall;

  absl::Status Attempt(const v1::StreamTicksRequest& request, v1::StreamTicksResponse& reply,
                       Deadline deadline);

  Connection connection_;
  std::unique_ptr<OpenCall> call_;
};

}  // namespace wend::client
