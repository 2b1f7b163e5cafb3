#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"

// The server's log: one line an event, on standard error. Values are quoted and escaped, so no
// caller's text can break a line or forge one.
namespace wend {

enum class LogFormat { kText, kJson };
enum class LogLevel { kInfo, kWarning, kError };

using LogFields = std::vector<std::pair<std::string, std::variant<std::string, int64_t>>>;

// Call it before any other thread logs. Events below `least` are dropped.
void SetUpLog(LogFormat format, LogLevel least);

// Fields whose value is an empty string are left out.
void LogInfo(std::string_view event, const LogFields& fields = {});
void LogWarning(std::string_view event, const LogFields& fields = {});
void LogError(std::string_view event, const LogFields& fields = {});

// Logs the first failure of a chore that is done again and again, and its recovery.
void LogChore(const std::string& chore, const absl::Status& status, bool& failing);

}  // namespace wend
