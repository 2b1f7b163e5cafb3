#include "service/json/json_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "service/json/field_slot.h"

namespace wend {
namespace {

// Builds a message's binary form from the parser's events. No message of the API holds its own
// type, so the nesting that it follows is bounded.
class MessageBuilder final : public nlohmann::json::json_sax_t {
 public:
  using Field = FieldSlot::Field;
  using Type = google::protobuf::Descriptor;

  MessageBuilder(const Type& root, absl::FunctionRef<bool()> wanted)
      : root_(root), wanted_(wanted) {}

  std::string Take() { return std::move(binary_); }
  const std::string& error() const { return error_; }

  bool null() override {
    if (levels_.empty()) return Mismatch();
    ++levels_.back().items;
    return levels_.back().kind == Kind::kMessage || Mismatch();
  }
  bool boolean(bool value) override {
    return Put([&](const FieldSlot& slot) { return slot.PutBool(value); });
  }
  bool number_integer(int64_t number) override { return Number(number); }
  bool number_unsigned(uint64_t number) override { return Number(number); }
  bool number_float(double number, const std::string& /*text*/) override { return Number(number); }
  bool string(std::string& text) override {
    return Put([&](const FieldSlot& slot) { return slot.PutText(text); });
  }
  bool binary(binary_t& /*bytes*/) override { return Mismatch(); }

  bool start_object(size_t /*size*/) override {
    if (AtWholeList()) return Descend(levels_.back().field->is_map() ? Kind::kMap : Kind::kEmpty);
    return EnterMessage(Kind::kMessage);
  }

  bool start_array(size_t /*size*/) override {
    if (AtWholeList()) return Descend(levels_.back().field->is_map() ? Kind::kEmpty : Kind::kList);
    return EnterMessage(Kind::kEmpty);
  }

  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }

  bool key(std::string& name) override {
    Level& level = levels_.back();
    if (level.kind == Kind::kEmpty) return Mismatch();
    if (level.kind == Kind::kMap) {
      if (!level.keys.insert(name).second) {
        return Fail(absl::StrCat("the key ", QuotedExcerpt(name), " comes twice"));
      }
      EndPart(level);
      level.start = FieldSlot(*level.field, binary_).BeginMessage();
      return FieldSlot(*level.field->message_type()->map_key(), binary_).PutText(name);
    }
    level.field = FieldCalled(*level.type, name);
    return level.field != nullptr ||
           Fail(absl::StrCat(level.type->full_name(), " has no field ", QuotedExcerpt(name)));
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

  // An open bracket. A list or a map has the field of the level before it.
  struct Level {
    Kind kind;
    const Type* type = nullptr;
    const Field* field = nullptr;
    size_t start = 0;      // In the binary form, of a nested message or of a map's last entry.
    uint64_t choices = 0;  // A bit for each of a message's oneofs that is set.
    int items = 0;         // A list's so far.
    std::set<std::string> keys;  // A map's so far.
  };

  static const Field* FieldCalled(const Type& type, const std::string& name) {
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->json_name() == name) return type.field(i);
    }
    return type.FindFieldByName(name);
  }

  bool AtWholeList() const {
    return !levels_.empty() && levels_.back().kind == Kind::kMessage &&
           levels_.back().field->is_repeated();
  }

  // Has `put` fill the slot of a single value, if one may come now.
  template <typename Putter>
  bool Put(const Putter& put) {
    constexpr size_t kValuesBetweenChecks = 4096;
    if (levels_.empty() || levels_.back().kind == Kind::kEmpty || AtWholeList()) return Mismatch();
    if (++values_ % kValuesBetweenChecks == 0 && !wanted_()) return Fail("it is not wanted");
    Level& level = levels_.back();
    ++level.items;
    const Field& field =
        level.kind == Kind::kMap ? *level.field->message_type()->map_value() : *level.field;
    if (const auto* choice = field.real_containing_oneof()) {
      const uint64_t bit = uint64_t{1} << choice->index();
      if ((std::exchange(level.choices, level.choices | bit) & bit) != 0) {
        return Fail(absl::StrCat("only one field of `", choice->name(), "` may be set"));
      }
    }
    return put(FieldSlot(field, binary_)) || Mismatch();
  }

  template <typename Value>
  bool Number(Value number) {
    return Put([&](const FieldSlot& slot) { return slot.PutNumber(number); });
  }

  bool EnterMessage(Kind kind) {
    if (levels_.empty()) {
      levels_.push_back({.kind = kind, .type = &root_});
      return true;
    }
    return Put([&](const FieldSlot& slot) {
      const Type* type = slot.message_type();
      if (type != nullptr)
        levels_.push_back({.kind = kind, .type = type, .start = slot.BeginMessage()});
      return type != nullptr;
    });
  }

  bool Descend(Kind kind) {
    levels_.push_back({.kind = kind, .field = levels_.back().field});
    return true;
  }

  void EndPart(const Level& level) {
    if (level.start != 0) FieldSlot::EndMessage(level.start, binary_);
  }

  bool Leave() {
    EndPart(levels_.back());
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

  const Type& root_;
  absl::FunctionRef<bool()> wanted_;
  std::vector<Level> levels_;
  std::string binary_;
  size_t values_ = 0;
  std::string error_;
};

}  // namespace

absl::StatusOr<std::string> JsonToBinary(std::string_view text,
                                         const google::protobuf::Descriptor& type,
                                         absl::FunctionRef<bool()> wanted) {
  // The parser would take it for the end, and pass over the rest.
  if (text.contains('\0')) {
    return absl::InvalidArgumentError("the request is not JSON: it holds a NUL byte");
  }
  MessageBuilder builder(type, wanted);
  if (nlohmann::json::sax_parse(text, &builder)) return builder.Take();
  return absl::InvalidArgumentError(builder.error());
}

}  // namespace wend
