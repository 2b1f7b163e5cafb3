#include "game.h"

#include <cstdlib>
#include <iostream>
#include <utility>

#include "absl/strings/str_format.h"

namespace wend::example {
namespace {

template <typename Value>
Value OrExit(absl::StatusOr<Value> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << "\n";
  std::quick_exit(1);
}

client::Options OptionsFrom(int argc, char** argv) {
  client::Options options;
  if (argc > 1) options.address = argv[1];
  if (const char* token = std::getenv("WEND_TOKEN")) options.token = token;
  return options;
}

}  // namespace

Game::Game(int argc, char** argv, const std::string& name)
    : client_(OrExit(client::Client::Connect(OptionsFrom(argc, argv)))),
      world_("examples/" + name) {}

void Game::Create(v1::CreateWorldRequest request) const {
  request.set_world(world_);
  request.set_replace(true);
  request.set_lease_seconds(600);
  OrExit(client_.CreateWorld(request));
}

void Game::Draw(std::vector<std::string> drawing) {
  drawing_ = std::move(drawing);
  v1::CreateWorldRequest request;
  v1::Grid& grid = *request.mutable_grid();
  grid.set_width(drawing_.front().size());
  grid.set_height(drawing_.size());
  for (const std::string& row : drawing_) {
    for (const char cell : row) grid.add_cells(cell == '#' ? 1 : 0);
  }
  Create(std::move(request));
}

Position Game::operator[](char letter) const {
  size_t y = 0;
  while (!drawing_.at(y).contains(letter)) ++y;
  return {static_cast<float>(drawing_[y].find(letter)) + .5F, static_cast<float>(y) + .5F};
}

client::TickResult Game::Send(client::Tick tick) const {
  return OrExit(client_.Send(std::move(tick)));
}

v1::World Game::Describe() const { return OrExit(client_.GetWorld(world_)); }

std::string Text(Position position) { return absl::StrFormat("(%g, %g)", position.x, position.y); }

}  // namespace wend::example
