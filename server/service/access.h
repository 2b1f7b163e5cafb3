#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "service/address.h"

namespace wend {

// Each is the server flag of the same name.
struct AccessOptions {
  std::string token;
  std::filesystem::path token_file;
  bool no_auth = false;
  std::filesystem::path tls_cert;
  std::filesystem::path tls_key;
  std::filesystem::path tls_client_ca;
};

// Who may call.
class Access {
 public:
  // A token that is given is always required. With none, a server on loopback or with `no_auth` is
  // open, and any other uses the token in `state_dir`, which it makes the first time.
  static absl::StatusOr<Access> Create(const AccessOptions& options, const Address& listen,
                                       const std::filesystem::path& state_dir);

  bool open() const { return token_.empty(); }

  // UNAUTHENTICATED unless the server is open or this header is "Bearer" and the token.
  absl::Status Check(std::string_view authorization) const;

 private:
  explicit Access(std::string token) : token_(std::move(token)) {}

  std::string token_;
};

}  // namespace wend
