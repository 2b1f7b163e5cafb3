#pragma once

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <chrono>
#include <stdexcept>
#include <string>

#include "tests/e2e/test_server.h"

// Calls to the real server, with requests in protobuf's text format, and no retries.
namespace wend::e2e {

template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message))
    throw std::invalid_argument(text);
  return message;
}

inline client::Client Impatient(const TestServer& server, client::Options options = {}) {
  options.retry_for = std::chrono::milliseconds(0);
  options.timeout = std::chrono::minutes(2);
  return server.Connect(options);
}

inline absl::StatusOr<v1::TickResponse> TickOf(const TestServer& server, const std::string& text) {
  return server.client().Call<v1::TickResponse>(Parsed<v1::TickRequest>(text));
}

inline absl::StatusOr<v1::World> Create(const TestServer& server, const std::string& text) {
  return server.client().CreateWorld(Parsed<v1::CreateWorldRequest>(text));
}

// The cost of the smooth path along row 0 from cell 0 to cell 4, or -1 if there is none.
inline double CostAcross(const TestServer& server, const std::string& world,
                         const std::string& mover = "") {
  const v1::Path path = Must(TickOf(server, "world: '" + world + "' mover {" + mover + R"(}
      smooth_paths { start { x: 0.5 y: 0.5 } goal { x: 4.5 y: 0.5 } })"))
                            .smooth_paths(0);
  return path.outcome() == v1::OUTCOME_FOUND ? path.cost() : -1;
}

// An edit that blocks that path.
inline const std::string kDoor =
    " edits { add_obstacle { id: 'door' box { min { x: 2 y: 0 } max { x: 3 y: 1 } } } } ";

MATCHER_P2(Refused, code, words, "") {
  *result_listener << arg.status();
  return arg.status().code() == code && std::string{arg.status().message()}.contains(words);
}

// Runs a server that should fail to start, and returns what it said.
inline std::string StartFailure(std::vector<std::string> flags) {
  try {
    const TestServer server(std::move(flags));
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "it started";
}

}  // namespace wend::e2e
