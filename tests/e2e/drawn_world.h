#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "tests/e2e/test_server.h"

namespace wend::client {

inline void PrintTo(const Position& p, std::ostream* out) {
  *out << "(" << p.x << ", " << p.y << ", " << p.z << ")";
}

}  // namespace wend::client

namespace wend::e2e {

// A world on a server, drawn as a .txt grid in which letters name cells of plain ground.
class DrawnWorld {
 public:
  using Tweak = std::function<void(v1::PathQuery&)>;

  DrawnWorld(const TestServer& server, const std::string& drawing, std::string name = "drawn")
      : client_(server.client()),
        name_(std::move(name)),
        rows_(absl::StrSplit(drawing, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    std::string plain = drawing;
    std::ranges::replace_if(plain, absl::ascii_isalpha, '.');
    server.LoadDrawing(name_, plain);
  }

  // The centre of the letter's cell.
  client::Position operator[](char letter) const {
    const auto row =
        std::ranges::find_if(rows_, [&](const auto& text) { return text.contains(letter); });
    if (row == rows_.end()) throw std::out_of_range(std::string("the drawing has no ") + letter);
    return {row->find(letter) + 0.5F, (row - rows_.begin()) + 0.5F};
  }

  // The corners of the letter's cell.
  client::Position Min(char letter) const {
    return {(*this)[letter].x - 0.5F, (*this)[letter].y - 0.5F};
  }
  client::Position Max(char letter) const {
    return {(*this)[letter].x + 0.5F, (*this)[letter].y + 0.5F};
  }

  client::Tick NewTick() const { return client::Tick(name_); }
  client::TickResult Send(client::Tick tick) const { return Must(client_.Send(std::move(tick))); }

  // Both kinds of path from S to G, after the edits that `tick` holds.
  client::TickResult Ask(client::Tick tick, const Tweak& tweak = [](auto& /*query*/) {}) const {
    tweak(tick.AddPath((*this)['S'], (*this)['G']));
    tweak(tick.AddSmoothPath((*this)['S'], (*this)['G']));
    return Send(std::move(tick));
  }
  client::TickResult Ask(const Tweak& tweak = [](auto& /*query*/) {}) const {
    return Ask(NewTick(), tweak);
  }

 private:
  client::Client client_;
  std::string name_;
  std::vector<std::string> rows_;
};

}  // namespace wend::e2e
