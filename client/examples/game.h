#pragma once

#include <string>
#include <vector>

#include "wend/client.h"

namespace wend::example {

using client::Position;
using client::SetBox;
using client::SetPoint;
using client::ToPosition;

// What the example games share: a connection, and a world of their own. An error ends the program.
class Game {
 public:
  // The server is the first argument, or else the default one. Its token is in WEND_TOKEN.
  Game(int argc, char** argv, const std::string& name);

  // Each makes the game's world. In a drawing `#` is wall, and a letter names a cell of ground.
  void Create(v1::CreateWorldRequest request) const;
  void Draw(std::vector<std::string> drawing);

  // The centre of the letter's cell.
  Position operator[](char letter) const;

  client::Tick NewTick() const { return client::Tick(world_); }
  client::TickResult Send(client::Tick tick) const;
  v1::World Describe() const;

 private:
  client::Client client_;
  std::string world_;
  std::vector<std::string> drawing_;
};

// As "(x, y)".
std::string Text(Position position);

}  // namespace wend::example
