#include "store/redis_address.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace wend {
namespace {

using TextPair = std::pair<absl::string_view, absl::string_view>;

absl::Status BadUrl(const char* cause) {
  return absl::InvalidArgumentError(
      absl::StrCat(cause, ": the form is redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]"));
}

bool PercentDecode(absl::string_view text, std::string& decoded) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += text[i];
      continue;
    }
    const absl::string_view digits = text.substr(i + 1, 2);
    if (digits.size() < 2 || !std::ranges::all_of(digits, absl::ascii_isxdigit)) return false;
    decoded += absl::HexStringToBytes(digits);
    i += 2;
  }
  return true;
}

// Leaves `number` be if there is no text.
bool ReadUrlNumber(absl::string_view text, int least, int& number) {
  return text.empty() || (absl::SimpleAtoi(text, &number) && number >= least && number <= 65535);
}

}  // namespace

absl::StatusOr<RedisAddress> RedisAddress::Parse(const std::string& url) {
  absl::string_view rest = url;
  if (absl::StartsWith(rest, "rediss://")) return BadUrl("TLS to the store is not supported");
  if (!absl::ConsumePrefix(&rest, "redis://")) return BadUrl("it is not sqlite, none or a URL");
  RedisAddress address;
  if (const size_t at = rest.rfind('@'); at != absl::string_view::npos) {
    const TextPair login = absl::StrSplit(rest.substr(0, at), absl::MaxSplits(':', 1));
    if (login.second.empty()) return BadUrl("a password must follow a colon");
    if (!PercentDecode(login.first, address.user) ||
        !PercentDecode(login.second, address.password)) {
      return BadUrl("a % in the user or the password must be written as %25");
    }
    rest.remove_prefix(at + 1);
  }
  const TextPair path = absl::StrSplit(rest, absl::MaxSplits('/', 1));
  absl::string_view place = path.first;
  const bool ipv6 = absl::ConsumePrefix(&place, "[");
  TextPair host = absl::StrSplit(place, absl::MaxSplits(ipv6 ? ']' : ':', 1));
  if (ipv6) absl::ConsumePrefix(&host.second, ":");
  address.host = std::string(host.first);
  if (address.host.empty()) return BadUrl("it has no host");
  if (!ReadUrlNumber(host.second, 1, address.port)) return BadUrl("its port is not 1 to 65535");
  if (!ReadUrlNumber(path.second, 0, address.database)) return BadUrl("its database is no number");
  return address;
}

std::string RedisAddress::ToString() const {
  return absl::StrCat("redis://", absl::StrContains(host, ':') ? "[" + host + "]" : host, ":", port,
                      "/", database);
}

}  // namespace wend
