#include "service/access.h"

#include <openssl/crypto.h>
#include <sys/random.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "formats/disk.h"
#include "formats/file.h"
#include "service/local_files.h"
#include "service/log.h"

namespace wend {
namespace {

absl::StatusOr<std::string> CheckedToken(std::string_view text, const std::string& origin) {
  std::string token(text);
  absl::StripAsciiWhitespace(&token);
  if (!token.empty() && std::ranges::all_of(token, absl::ascii_isgraph)) return token;
  return absl::InvalidArgumentError(absl::StrCat(origin, ": a token is one word of visible ASCII"));
}

absl::StatusOr<std::string> ReadToken(const std::filesystem::path& path) {
  absl::StatusOr<std::string> content = ReadLocalFile(path);
  if (!content.ok()) return content;
  const File file = {path.string(), *std::move(content)};
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  return CheckedToken(*text, file.name);
}

absl::Status MakeToken(const std::filesystem::path& path) {
  std::string secret(32, '\0');
  if (getentropy(secret.data(), secret.size()) != 0)
    return absl::ErrnoToStatus(errno, "getentropy");
  absl::Status status = MakePrivateFolder(path.parent_path());
  return status.ok() ? WritePrivateFile(path, absl::BytesToHexString(secret) + "\n") : status;
}

absl::StatusOr<std::string> ChooseToken(const AccessOptions& options, const Address& listen,
                                        const std::filesystem::path& state_dir) {
  if (options.no_auth && !(options.token.empty() && options.token_file.empty())) {
    return absl::InvalidArgumentError("--no_auth cannot go with --token or --token_file");
  }
  if (!options.token.empty()) return CheckedToken(options.token, "--token");
  if (!options.token_file.empty()) return ReadToken(options.token_file);
  if (listen.IsLoopback()) return "";
  if (options.no_auth) {
    LogWarning("anyone who can reach this server may call it", {{"listen", listen.ToString()}});
    return "";
  }
  const std::filesystem::path path = state_dir / "token";
  if (absl::IsNotFound(ReadLocalFile(path).status())) {
    if (absl::Status status = MakeToken(path); !status.ok()) return status;
  }
  LogWarning("calls need the bearer token in this file", {{"token_file", path.string()}});
  return ReadToken(path);
}

}  // namespace

absl::StatusOr<Access> Access::Create(const AccessOptions& options, const Address& listen,
                                      const std::filesystem::path& state_dir) {
  absl::StatusOr<std::string> token = ChooseToken(options, listen, state_dir);
  if (!token.ok()) return token.status();
  return Access(*std::move(token));
}

absl::Status Access::Check(std::string_view authorization) const {
  if (open()) return absl::OkStatus();
  constexpr absl::string_view kScheme = "Bearer ";
  const absl::string_view header(authorization.data(), authorization.size());
  if (!absl::StartsWithIgnoreCase(header, kScheme)) {
    return absl::UnauthenticatedError("send the header \"authorization: Bearer TOKEN\"");
  }
  const absl::string_view given = absl::StripAsciiWhitespace(header.substr(kScheme.size()));
  if (given.size() == token_.size() &&
      CRYPTO_memcmp(given.data(), token_.data(), given.size()) == 0) {
    return absl::OkStatus();
  }
  return absl::UnauthenticatedError("the bearer token is wrong");
}

}  // namespace wend
