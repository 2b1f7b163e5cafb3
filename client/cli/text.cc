#include "cli/text.h"

#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>
#include <unistd.h>

#include <cmath>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace wend::cli {
namespace {

std::string WordsOf(const std::string& constant, const std::string& prefix) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripPrefix(constant, prefix)),
                             {{"_", " "}});
}

}  // namespace

std::optional<client::Position> ParsePosition(const std::string& text) {
  std::vector<float> numbers;
  for (const absl::string_view word : absl::StrSplit(text, ',')) {
    float& number = numbers.emplace_back();
    if (!absl::SimpleAtof(word, &number) || !std::isfinite(number)) return std::nullopt;
  }
  if (numbers.size() != 2 && numbers.size() != 3) return std::nullopt;
  numbers.resize(3);
  return client::Position{numbers[0], numbers[1], numbers[2]};
}

std::string PositionText(client::Position position, uint32_t dimensions) {
  const std::string flat = absl::StrFormat("%.7g,%.7g", position.x, position.y);
  return dimensions == 2 ? flat : absl::StrFormat("%s,%.7g", flat, position.z);
}

std::string CountText(double count) {
  std::string text = absl::StrFormat("%.0f", count);
  for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, 1, ',');
  return text;
}

std::string TimeText(Seconds time) {
  const double seconds = time.count();
  if (seconds >= 1) return absl::StrFormat("%.2f s", seconds);
  if (seconds >= 1e-3) return absl::StrFormat("%.2f ms", seconds * 1e3);
  return absl::StrFormat("%.0f us", seconds * 1e6);
}

std::string OutcomeText(v1::Outcome outcome) {
  return WordsOf(v1::Outcome_Name(outcome), "OUTCOME_");
}

std::string KindText(const v1::World& world) {
  return WordsOf(v1::WorldKind_Name(world.kind()), "WORLD_KIND_");
}

std::string SizeText(const v1::World& world) {
  const v1::Point& min = world.bounds().min();
  const v1::Point& max = world.bounds().max();
  const std::string flat = absl::StrFormat("%g x %g", max.x() - min.x(), max.y() - min.y());
  return max.z() == min.z() ? flat : absl::StrFormat("%s x %g", flat, max.z() - min.z());
}

void PrintJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  absl::PrintF("%s\n", status.ok() ? json : status.ToString());
}

void ShowProgress(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) absl::FPrintF(stderr, "\r\x1b[K%s", text);
}

}  // namespace wend::cli
