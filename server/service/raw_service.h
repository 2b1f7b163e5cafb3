#pragma once

#include <grpcpp/impl/codegen/service_type.h>

#include <deque>

#include "service/backend.h"
#include "service/dispatcher.h"
#include "service/tick_streams.h"

namespace wend {

// Registers the table of methods as raw callback methods, the way that generated code does one by
// one.
class RawService final : public grpc::Service {
 public:
  RawService(Backend& backend, Dispatcher& dispatcher, TickStreams& streams);

 private:
  std::deque<ServedMethod> routes_;
};

}  // namespace wend
