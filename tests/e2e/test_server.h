#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tests/e2e/process.h"
#include "wend/client.h"

namespace wend::e2e {

// The value, or an exception that fails the test and shows the status.
template <typename Value>
Value Must(absl::StatusOr<Value> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

// The real wend-server on free loopback ports, with a home folder of its own that outlives a
// restart. What goes wrong here is thrown, with the server's log.
class TestServer {
 public:
  // `flags` may hold --listen, with port 0; the server is reached through 127.0.0.1 all the same.
  explicit TestServer(std::vector<std::string> flags = {});

  // Kills the server unless it has ended, and starts it again on new ports.
  void Restart();

  Process& process() { return *process_; }
  const TemporaryFolder& home() const { return home_; }
  const std::string& address() const { return address_; }
  int http_port() const { return http_port_; }

  // A client with default options, and one with others. The address is filled in.
  const client::Client& client() const { return *client_; }
  client::Client Connect(client::Options options) const;

  // Makes a world from a file's name and content, with the rest of `request` as options.
  v1::World Load(const std::string& world, const std::string& file, const std::string& content,
                 v1::CreateWorldRequest request = {}) const;

  // Makes a grid world from rows in the .txt format, separated by any blanks.
  v1::World LoadDrawing(const std::string& world, const std::string& drawing,
                        const v1::CreateWorldRequest& request = {}) const;

  // Waits until no index for the world is queued or being built.
  void Settle(const std::string& world) const;

  // Runs the real `wend` against this server.
  Finished Wend(std::vector<std::string> arguments) const;

  // The body of a page of the HTTP port, such as "/metrics".
  std::string HttpGet(const std::string& path) const;

  // The sum of the series of a metric whose labels hold all of `labels`, such as `result="hit"`.
  double Metric(const std::string& name, const std::vector<std::string>& labels = {}) const;

 private:
  std::vector<std::string> flags_;
  TemporaryFolder home_;
  std::optional<Process> process_;
  std::string address_;
  int http_port_ = 0;
  std::optional<client::Client> client_;
};

}  // namespace wend::e2e
