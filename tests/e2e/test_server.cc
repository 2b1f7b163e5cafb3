#include "tests/e2e/test_server.h"

#include <algorithm>
#include <regex>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace wend::e2e {

TestServer::TestServer(std::vector<std::string> flags) : flags_(std::move(flags)) {
  for (const std::string listen : {"--listen=", "--http_listen="}) {
    if (std::ranges::none_of(flags_, [&](const auto& flag) { return flag.starts_with(listen); })) {
      flags_.push_back(listen + "127.0.0.1:0");
    }
  }
  flags_.insert(flags_.begin(), ProgramPath("wend-server"));
  Restart();
}

void TestServer::Restart() {
  process_.emplace(flags_, home_.path());
  const std::regex listening(R"(listening grpc=\S+:(\d+) http=\S+:(\d+)\D)");
  std::string log;
  std::smatch ports;
  Eventually([&] {
    const bool ended = !process_->Running();
    log = process_->err();
    return std::regex_search(log, ports, listening) || ended;
  });
  if (ports.empty()) throw std::runtime_error("the server did not start:\n" + log);
  address_ = "127.0.0.1:" + ports.str(1);
  http_port_ = std::stoi(ports.str(2));
  client_ = Connect({.timeout = std::chrono::minutes(2)});
}

client::Client TestServer::Connect(client::Options options) const {
  options.address = address_;
  return Must(client::Client::Connect(std::move(options)));
}

v1::World TestServer::Load(const std::string& world, const std::string& file,
                           const std::string& content, v1::CreateWorldRequest request) const {
  request.set_world(world);
  v1::File& sent = *request.add_files();
  sent.set_name(file);
  sent.set_content(content);
  return Must(client_->CreateWorld(request));
}

v1::World TestServer::LoadDrawing(const std::string& world, const std::string& drawing,
                                  const v1::CreateWorldRequest& request) const {
  const auto rows = absl::StrSplit(drawing, absl::ByAnyChar(" \n"), absl::SkipEmpty());
  return Load(world, "drawing.txt", absl::StrJoin(rows, "\n"), request);
}

void TestServer::Settle(const std::string& world) const {
  if (!Eventually([&] { return Must(client_->GetWorld(world)).settled(); })) {
    throw std::runtime_error(world + " did not settle:\n" + process_->err());
  }
}

Finished TestServer::Wend(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {ProgramPath("wend"), "--server=" + address_});
  return RunProgram(arguments);
}

std::string TestServer::HttpGet(const std::string& path) const {
  const Finished curl =
      RunProgram({"curl", "-sSf", absl::StrCat("http://127.0.0.1:", http_port_, path)});
  if (curl.status != 0) throw std::runtime_error(path + ": " + curl.err);
  return curl.out;
}

double TestServer::Metric(const std::string& name, const std::vector<std::string>& labels) const {
  std::optional<double> sum;
  const std::vector<std::string> lines = absl::StrSplit(HttpGet("/metrics"), '\n');
  for (const std::string& line : lines) {
    if (line.substr(0, line.find_first_of("{ ")) != name) continue;
    const auto has = [&](const std::string& label) { return absl::StrContains(line, label); };
    if (std::ranges::all_of(labels, has)) {
      sum = sum.value_or(0) + std::stod(line.substr(line.rfind(' ')));
    }
  }
  if (!sum) throw std::runtime_error("no series " + name + " " + absl::StrJoin(labels, ","));
  return *sum;
}

}  // namespace wend::e2e
