#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "wend/v1/tick.pb.h"
#include "wend/v1/world.pb.h"

namespace wend {

// A world, and the ticks that are sent to it. As text it is a paragraph for each request, in
// protobuf's text format, so that a finding can be read, and outlives changes to the fuzzer.
struct TickScript {
  static std::optional<TickScript> Parse(const std::string& text);
  std::string Text() const;

  // Runs it through the server's handlers. Gives the refusal of its world, or INTERNAL if an answer
  // breaks a promise of the API. A tick may be refused.
  absl::Status Run() const;

  v1::CreateWorldRequest world;
  std::vector<v1::TickRequest> ticks;
};

}  // namespace wend
