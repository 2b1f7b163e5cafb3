#include "service/json/json_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "service/json/field_slot.h"

namespace wend {
namespace {

// Builds a message from the parser's events. No message of the API holds its own type, so the
// nesting that it follows is bounded.
class MessageBuilder final : public nlohmann::json::json_sax_t {
 public:
  using Field = FieldSlot::Field;
  using Message = FieldSlot::Message;

  MessageBuilder(Message& root, absl::FunctionRef<bool()> wanted) : root_(root), wanted_(wanted) {}

  const std::string& error() const { return error_; }

  bool null() override {
    if (levels_.empty()) return Mismatch();
    ++levels_.back().items;
    return levels_.back().kind == Kind::kMessage || Mismatch();
  }
  bool boolean(bool value) override {
    const std::optional<FieldSlot> slot = NextSlot();
    return (slot && slot->PutBool(value)) || Mismatch();
  }
  bool number_integer(int64_t number) override { return Number(number); }
  bool number_unsigned(uint64_t number) override { return Number(number); }
  bool number_float(double number, const std::string& /*text*/) override { return Number(number); }
  bool string(std::string& text) override {
    const std::optional<FieldSlot> slot = NextSlot();
    return (slot && slot->PutText(std::move(text))) || Mismatch();
  }
  bool binary(binary_t& /*bytes*/) override { return Mismatch(); }

  bool start_object(size_t /*size*/) override {
    if (levels_.empty()) return Enter(root_);
    if (AtWholeList()) return Descend(levels_.back().field->is_map() ? Kind::kMap : Kind::kEmpty);
    return EnterNext();
  }

  bool start_array(size_t /*size*/) override {
    if (AtWholeList()) return Descend(levels_.back().field->is_map() ? Kind::kEmpty : Kind::kList);
    if (!(levels_.empty() ? Enter(root_) : EnterNext())) return false;
    levels_.back().kind = Kind::kEmpty;
    return true;
  }

  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }

  bool key(std::string& name) override {
    Level& level = levels_.back();
    if (level.kind == Kind::kEmpty) return Mismatch();
    if (level.kind == Kind::kMap) {
      if (!map_keys_.emplace(level.message, level.field, name).second) {
        return Fail(absl::StrCat("the key ", QuotedExcerpt(name), " comes twice"));
      }
      level.entry = level.reflection->AddMessage(level.message, level.field);
      level.entry->GetReflection()->SetString(level.entry, level.field->message_type()->map_key(),
                                              std::move(name));
      return true;
    }
    level.field = FieldCalled(*level.message->GetDescriptor(), name);
    return level.field != nullptr ||
           Fail(absl::StrCat(level.message->GetTypeName(), " has no field ", QuotedExcerpt(name)));
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // Between the library's code for the error and its quotation, which may be of any length.
    std::string cause = error.what();
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    error_ = absl::StrCat("the request is not JSON:", cause.substr(cause.find(']') + 1));
    return false;
  }

 private:
  enum class Kind { kMessage, kList, kMap, kEmpty };  // kEmpty: brackets of the wrong sort.

  // An open bracket. A list or a map has the message and the field of the level before it.
  struct Level {
    Kind kind;
    Message* message;
    const google::protobuf::Reflection* reflection;
    const Field* field = nullptr;
    Message* entry = nullptr;  // A map's last.
    int items = 0;             // A list's so far.
  };

  static const Field* FieldCalled(const google::protobuf::Descriptor& type,
                                  const std::string& name) {
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->json_name() == name) return type.field(i);
    }
    return type.FindFieldByName(name);
  }

  bool AtWholeList() const {
    return !levels_.empty() && levels_.back().kind == Kind::kMessage &&
           levels_.back().field->is_repeated();
  }

  // Where a single value goes now, if one may come.
  std::optional<FieldSlot> NextSlot() {
    constexpr size_t kValuesBetweenChecks = 4096;
    if (levels_.empty() || levels_.back().kind == Kind::kEmpty || AtWholeList()) return {};
    if (++values_ % kValuesBetweenChecks == 0 && !wanted_()) return {};
    Level& level = levels_.back();
    ++level.items;
    if (level.kind == Kind::kMap) {
      return FieldSlot(*level.entry, *level.entry->GetReflection(),
                       *level.field->message_type()->map_value());
    }
    const auto* choice = level.field->real_containing_oneof();
    if (choice != nullptr && level.reflection->HasOneof(*level.message, choice)) {
      Fail(absl::StrCat("only one field of `", choice->name(), "` may be set"));
      return {};
    }
    return FieldSlot(*level.message, *level.reflection, *level.field);
  }

  bool Number(long double number) {
    const std::optional<FieldSlot> slot = NextSlot();
    return (slot && slot->PutNumber(number)) || Mismatch();
  }

  bool Enter(Message& message) {
    levels_.push_back({Kind::kMessage, &message, message.GetReflection()});
    return true;
  }

  bool EnterNext() {
    const std::optional<FieldSlot> slot = NextSlot();
    Message* message = slot ? slot->PutMessage() : nullptr;
    return message != nullptr ? Enter(*message) : Mismatch();
  }

  bool Descend(Kind kind) {
    const Level outer = levels_.back();
    levels_.push_back({kind, outer.message, outer.reflection, outer.field});
    return true;
  }

  bool Leave() {
    levels_.pop_back();
    return true;
  }

  bool Mismatch() {
    if (!levels_.empty() && levels_.back().kind == Kind::kEmpty) Leave();
    if (levels_.empty()) return Fail("the request must be an object");
    const Field* field = levels_.back().field;
    if (AtWholeList()) return Fail(field->is_map() ? "expected an object" : "expected a list");
    if (field->is_map()) field = field->message_type()->map_value();
    if (field->message_type() != nullptr) return Fail("expected an object");
    if (field->enum_type() != nullptr) {
      return Fail(absl::StrCat("expected a name from ", field->enum_type()->full_name()));
    }
    return Fail(absl::StrCat("expected a value of type ", field->type_name(),
                             field->type() == Field::TYPE_BYTES ? ", in base64" : ""));
  }

  // Keeps the first cause, with its place, such as "queries[3].start".
  bool Fail(const std::string& cause) {
    if (!error_.empty()) return false;
    for (const Level& level : levels_) {
      if (level.kind == Kind::kList) absl::StrAppend(&error_, "[", level.items - 1, "]");
      if (level.kind != Kind::kMessage || level.field == nullptr) continue;
      absl::StrAppend(&error_, error_.empty() ? "" : ".", level.field->json_name());
    }
    absl::StrAppend(&error_, error_.empty() ? "" : ": ", cause);
    return false;
  }

  Message& root_;
  absl::FunctionRef<bool()> wanted_;
  std::vector<Level> levels_;
  std::set<std::tuple<const Message*, const Field*, std::string>> map_keys_;
  size_t values_ = 0;
  std::string error_;
};

}  // namespace

absl::Status ReadJson(std::string_view text, google::protobuf::Message& message,
                      absl::FunctionRef<bool()> wanted) {
  // The parser would take it for the end, and pass over the rest.
  if (text.find('\0') != std::string_view::npos) {
    return absl::InvalidArgumentError("the request is not JSON: it holds a NUL byte");
  }
  MessageBuilder builder(message, wanted);
  if (nlohmann::json::sax_parse(text, &builder)) return absl::OkStatus();
  return absl::InvalidArgumentError(builder.error());
}

}  // namespace wend
