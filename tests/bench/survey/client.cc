// The survey's C++ client. ways.py says what it is asked.
#include "wend/client.h"

#include <fstream>
#include <functional>
#include <iostream>
#include <memory>
#include <string>

namespace wend::client {
namespace {

template <typename Request>
Request RequestIn(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  Request request;
  if (!request.ParseFromIstream(&file)) std::abort();
  return request;
}

void AskByMessages(const Client& client, const v1::TickRequest& ends) {
  const auto& starts = ends.path_columns(0).starts();
  const auto& goals = ends.path_columns(0).goals();
  Tick tick(ends.world());
  for (int i = 0; i < starts.size(); i += 2) {
    tick.AddSmoothPath({starts[i], starts[i + 1]}, {goals[i], goals[i + 1]});
  }
  const TickResult result = client.Send(std::move(tick)).value();
  std::vector<std::vector<Position>> paths(starts.size() / 2);
  for (int i = 0; i < std::ssize(paths); ++i) paths[i] = result.smooth_path(i).positions();
}

void AskByColumns(const Client& client, const v1::TickRequest& ends) {
  Tick tick(ends.world());
  const auto& starts = ends.path_columns(0).starts();
  const auto& goals = ends.path_columns(0).goals();
  tick.AddPathColumns(std::span(starts.data(), starts.size()),
                      std::span(goals.data(), goals.size()));
  client.Send(std::move(tick)).value();
}

std::function<void()> Prepare(const Client& client, const std::string& job,
                              const std::string& path) {
  if (job == "create") {
    return [&client, request = RequestIn<v1::CreateWorldRequest>(path)] {
      client.CreateWorld(request).value();
    };
  }
  const auto request = RequestIn<v1::TickRequest>(path);
  if (job == "messages") return [&client, request] { AskByMessages(client, request); };
  if (job == "columns") return [&client, request] { AskByColumns(client, request); };
  const auto tick = std::make_shared<Tick>("");
  tick->request() = request;
  return [&client, tick] { client.Send(std::move(*tick)).value(); };
}

}  // namespace
}  // namespace wend::client

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto client = wend::client::Client::Connect({.address = argv[1]}).value();
  std::function<void()> prepared;
  for (std::string line; std::getline(std::cin, line); std::cout << '\n' << std::flush) {
    if (const size_t blank = line.find(' '); blank != std::string::npos) {
      prepared = wend::client::Prepare(client, line.substr(0, blank), line.substr(blank + 1));
    } else {
      prepared();
    }
  }
}
