#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace wend {

// Where to listen.
struct Address {
  std::string host;  // A name, or a number without brackets.
  int port = 0;      // Zero picks a free one.

  // Takes HOST:PORT, [IPV6]:PORT, or :PORT for every interface.
  static absl::StatusOr<Address> Parse(const std::string& text);

  std::string ToString() const;

  // Whether only this machine can reach it. No name but "localhost" is taken on trust.
  bool IsLoopback() const;
};

}  // namespace wend
