#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace wend {

struct RedisAddress {
  // Reads redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], where the user and the password are
  // percent-encoded. An error quotes nothing of the URL, since any part of it may be the password.
  static absl::StatusOr<RedisAddress> Parse(const std::string& url);

  // Without the user and the password.
  std::string ToString() const;

  std::string host;
  int port = 6379;
  int database = 0;
  std::string user;
  std::string password;
};

}  // namespace wend
