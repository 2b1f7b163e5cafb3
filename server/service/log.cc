#include "service/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace wend {
namespace {

struct Log {
  spdlog::logger logger{"wend", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  LogFormat format = LogFormat::kText;
};

Log& TheLog() {
  static Log log;
  return log;
}

std::string JsonString(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true,
                                   nlohmann::json::error_handler_t::replace);
}

bool IsBareWord(const std::string& text) {
  return std::ranges::all_of(
      text, [](char c) { return absl::ascii_isgraph(c) && c != '"' && c != '=' && c != '\\'; });
}

void LogEvent(spdlog::level::level_enum level, std::string_view event, const LogFields& fields) {
  Log& log = TheLog();
  if (!log.logger.should_log(level)) return;
  const bool json = log.format == LogFormat::kJson;
  std::string line = json ? JsonString(event) : std::string(event);
  for (const auto& [key, value] : fields) {
    const std::string* text = std::get_if<std::string>(&value);
    if (text != nullptr && text->empty()) continue;
    line += json ? absl::StrCat(",\"", key, "\":") : absl::StrCat(" ", key, "=");
    if (text == nullptr) {
      absl::StrAppend(&line, std::get<int64_t>(value));
    } else {
      line += !json && IsBareWord(*text) ? *text : JsonString(*text);
    }
  }
  log.logger.log(level, spdlog::string_view_t(line));
}

}  // namespace

void SetUpLog(LogFormat format, LogLevel least) {
  Log& log = TheLog();
  log.format = format;
  log.logger.set_pattern(format == LogFormat::kJson
                             ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","event":%v})"
                             : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                         spdlog::pattern_time_type::utc);
  log.logger.set_level(least == LogLevel::kInfo      ? spdlog::level::info
                       : least == LogLevel::kWarning ? spdlog::level::warn
                                                     : spdlog::level::err);
}

void LogInfo(std::string_view event, const LogFields& fields) {
  LogEvent(spdlog::level::info, event, fields);
}

void LogWarning(std::string_view event, const LogFields& fields) {
  LogEvent(spdlog::level::warn, event, fields);
}

void LogError(std::string_view event, const LogFields& fields) {
  LogEvent(spdlog::level::err, event, fields);
}

void LogChore(const std::string& chore, const absl::Status& status, bool& failing) {
  if (std::exchange(failing, !status.ok()) != status.ok()) return;
  status.ok() ? LogInfo(chore + " works again")
              : LogError(chore + " failed", {{"cause", std::string{status.message()}}});
}

}  // namespace wend
