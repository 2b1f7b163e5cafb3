#include "service/json/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "google/protobuf/reflection.h"

namespace wend {
namespace {

class JsonWriter {
 public:
  using Field = google::protobuf::FieldDescriptor;
  using Message = google::protobuf::Message;
  using Reflection = google::protobuf::Reflection;

  std::string Take() { return std::move(text_); }

  void WriteMessage(const Message& message) {
    const Reflection& reflection = *message.GetReflection();
    std::vector<const Field*> fields;
    reflection.ListFields(message, &fields);
    text_ += '{';
    for (const Field* field : fields) {
      WriteQuoted(field->json_name());
      text_ += ':';
      if (field->is_map()) {
        WriteMap(message, *field);
      } else if (field->is_repeated() && field->cpp_type() == Field::CPPTYPE_FLOAT) {
        WriteFloats(reflection.GetRepeatedFieldRef<float>(message, field));
      } else if (field->is_repeated()) {
        WriteList({message, reflection, field, 0});
      } else {
        WriteValue({message, reflection, field, kSingle});
      }
      text_ += ',';
    }
    Close('}');
  }

 private:
  static constexpr int kSingle = -1;

  // A field, or one item of a repeated field.
  struct Value {
    const Message& message;
    const Reflection& reflection;
    const Field* field;
    int index;

    template <typename Type>
    Type Get(Type (Reflection::*single)(const Message&, const Field*) const,
             Type (Reflection::*item)(const Message&, const Field*, int) const) const {
      return index == kSingle ? (reflection.*single)(message, field)
                              : (reflection.*item)(message, field, index);
    }
  };

  void WriteList(Value item) {
    text_ += '[';
    for (const int size = item.reflection.FieldSize(item.message, item.field); item.index < size;
         ++item.index) {
      WriteValue(item);
      text_ += ',';
    }
    Close(']');
  }

  // Most of a reply is its points, and on a grid most of those are whole numbers and halves.
  void WriteFloats(const google::protobuf::RepeatedFieldRef<float>& numbers) {
    constexpr float kLargestHalf = 1 << 20;
    text_ += '[';
    for (int i = 0, size = numbers.size(); i < size; ++i) {
      const float number = numbers.Get(i);
      const auto halves =
          static_cast<uint32_t>(number > 0 && number < kLargestHalf ? 2 * number : 1);
      if (static_cast<float>(halves) == 2 * number) {
        WriteNumber(halves / 2, halves % 2 == 0 ? "," : ".5,");
      } else {
        WriteReal(number);
        text_ += ',';
      }
    }
    Close(']');
  }

  // In order of key, so that equal messages give equal bytes.
  void WriteMap(const Message& message, const Field& field) {
    const Reflection& reflection = *message.GetReflection();
    std::vector<std::pair<std::string, const Message*>> entries;
    for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
      const Message& entry = reflection.GetRepeatedMessage(message, &field, i);
      entries.emplace_back(entry.GetReflection()->GetString(entry, field.message_type()->map_key()),
                           &entry);
    }
    std::ranges::sort(entries);
    text_ += '{';
    for (const auto& [key, entry] : entries) {
      WriteText(key);
      text_ += ':';
      WriteValue({*entry, *entry->GetReflection(), field.message_type()->map_value(), kSingle});
      text_ += ',';
    }
    Close('}');
  }

  void WriteValue(const Value& value) {
    switch (value.field->cpp_type()) {
      case Field::CPPTYPE_INT32:
        return WriteNumber(value.Get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
      case Field::CPPTYPE_UINT32:
        return WriteNumber(value.Get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
      case Field::CPPTYPE_INT64:
        return WriteQuoted(
            std::to_string(value.Get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64)));
      case Field::CPPTYPE_UINT64:
        return WriteQuoted(
            std::to_string(value.Get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64)));
      case Field::CPPTYPE_FLOAT:
        return WriteReal(value.Get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat));
      case Field::CPPTYPE_DOUBLE:
        return WriteReal(value.Get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
      case Field::CPPTYPE_BOOL:
        text_ += value.Get(&Reflection::GetBool, &Reflection::GetRepeatedBool) ? "true" : "false";
        return;
      case Field::CPPTYPE_ENUM:
        return WriteEnum(*value.field,
                         value.Get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue));
      case Field::CPPTYPE_STRING: {
        const std::string text = value.Get(&Reflection::GetString, &Reflection::GetRepeatedString);
        return value.field->type() == Field::TYPE_BYTES ? WriteQuoted(absl::Base64Escape(text))
                                                        : WriteText(text);
      }
      case Field::CPPTYPE_MESSAGE:
        return WriteMessage(
            value.index == kSingle
                ? value.reflection.GetMessage(value.message, value.field)
                : value.reflection.GetRepeatedMessage(value.message, value.field, value.index));
    }
  }

  void WriteEnum(const Field& field, int number) {
    const auto* known = field.enum_type()->FindValueByNumber(number);
    known != nullptr ? WriteQuoted(known->name()) : WriteNumber(number);
  }

  template <typename Real>
  void WriteReal(Real number) {
    if (std::isfinite(number)) return WriteNumber(number);
    if (std::isnan(number)) return WriteQuoted("NaN");
    WriteQuoted(number > 0 ? "Infinity" : "-Infinity");
  }

  // With the fewest digits that read back as the same number.
  template <typename Number>
  void WriteNumber(Number number, std::string_view suffix = "") {
    std::array<char, 32> digits;
    char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    for (const char letter : suffix) *end++ = letter;
    text_.append(digits.data(), end - digits.data());
  }

  void WriteText(const std::string& text) {
    text_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }

  // For text that needs no escapes.
  void WriteQuoted(absl::string_view plain) {
    text_ += '"';
    text_.append(plain.data(), plain.size());
    text_ += '"';
  }

  void Close(char bracket) {
    if (text_.back() == ',') text_.pop_back();
    text_ += bracket;
  }

  std::string text_;
};

}  // namespace

std::string WriteJson(const google::protobuf::Message& message) {
  JsonWriter writer;
  writer.WriteMessage(message);
  return writer.Take();
}

}  // namespace wend
