#include "service/json/field_slot.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"

namespace wend {
namespace {

// Abseil alone would also take blanks, hexadecimal and "inf".
bool IsDecimal(const std::string& text) {
  return text.find_first_not_of("0123456789+-.eE") == std::string::npos;
}

std::optional<long double> IntegerIn(const std::string& text) {
  if (!IsDecimal(text)) return std::nullopt;
  if (uint64_t whole = 0; absl::SimpleAtoi(text, &whole)) return whole;
  if (int64_t negative = 0; absl::SimpleAtoi(text, &negative)) return negative;
  return std::nullopt;
}

std::optional<long double> RealIn(const std::string& text) {
  double real = 0;
  if (!absl::SimpleAtod(text, &real)) return std::nullopt;
  const bool named = text == "NaN" || text == "Infinity" || text == "-Infinity";
  if (named || (IsDecimal(text) && std::isfinite(real))) return real;
  return std::nullopt;
}

std::optional<long double> EnumIn(const std::string& text,
                                  const google::protobuf::EnumDescriptor& type) {
  const auto* value = type.FindValueByName(text);
  if (int number = 0; value == nullptr && IsDecimal(text) && absl::SimpleAtoi(text, &number)) {
    value = type.FindValueByNumber(number);
  }
  if (value == nullptr) return std::nullopt;
  return value->number();
}

// In either alphabet, padded or not. Abseil alone would also pass over blanks and stray bits.
std::optional<std::string> BytesIn(const std::string& text) {
  std::string bytes;
  if (!absl::Base64Unescape(text, &bytes) && !absl::WebSafeBase64Unescape(text, &bytes)) {
    return std::nullopt;
  }
  const auto bare = [](std::string_view code) {
    return code.substr(0, code.find_last_not_of('=') + 1);
  };
  if (bare(text) == bare(absl::Base64Escape(bytes)) ||
      bare(text) == absl::WebSafeBase64Escape(bytes)) {
    return bytes;
  }
  return std::nullopt;
}

}  // namespace

template <typename Type>
bool FieldSlot::Put(Type value, Setter<Type> set, Setter<Type> add) const {
  (reflection_->*(field_->is_repeated() ? add : set))(message_, field_, std::move(value));
  return true;
}

template <typename Integer>
bool FieldSlot::PutInteger(long double number, Setter<Integer> set, Setter<Integer> add) const {
  using Range = std::numeric_limits<Integer>;
  if (!(number >= Range::min() && number <= Range::max())) return false;
  const auto whole = static_cast<Integer>(number);
  return whole == number && Put(whole, set, add);
}

bool FieldSlot::PutBool(bool value) const {
  return field_->cpp_type() == Field::CPPTYPE_BOOL &&
         Put(value, &Reflection::SetBool, &Reflection::AddBool);
}

bool FieldSlot::PutNumber(long double number) const {
  switch (field_->cpp_type()) {
    case Field::CPPTYPE_FLOAT: {
      const auto rounded = static_cast<float>(number);
      return (!std::isinf(rounded) || std::isinf(number)) &&
             Put(rounded, &Reflection::SetFloat, &Reflection::AddFloat);
    }
    case Field::CPPTYPE_DOUBLE:
      return Put(static_cast<double>(number), &Reflection::SetDouble, &Reflection::AddDouble);
    case Field::CPPTYPE_INT32:
      return PutInteger(number, &Reflection::SetInt32, &Reflection::AddInt32);
    case Field::CPPTYPE_UINT32:
      return PutInteger(number, &Reflection::SetUInt32, &Reflection::AddUInt32);
    case Field::CPPTYPE_INT64:
      return PutInteger(number, &Reflection::SetInt64, &Reflection::AddInt64);
    case Field::CPPTYPE_UINT64:
      return PutInteger(number, &Reflection::SetUInt64, &Reflection::AddUInt64);
    case Field::CPPTYPE_ENUM:
      return PutInteger(number, &Reflection::SetEnumValue, &Reflection::AddEnumValue);
    default:
      return false;
  }
}

bool FieldSlot::PutText(std::string text) const {
  const auto put = [&](std::optional<long double> number) { return number && PutNumber(*number); };
  switch (field_->cpp_type()) {
    case Field::CPPTYPE_STRING: {
      std::optional<std::string> value =
          field_->type() == Field::TYPE_BYTES ? BytesIn(text) : std::move(text);
      return value &&
             Put<std::string>(*std::move(value), &Reflection::SetString, &Reflection::AddString);
    }
    case Field::CPPTYPE_BOOL:
      return (text == "true" || text == "false") && PutBool(text == "true");
    case Field::CPPTYPE_ENUM:
      return put(EnumIn(text, *field_->enum_type()));
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE:
      return put(RealIn(text));
    default:
      return put(IntegerIn(text));
  }
}

google::protobuf::Message* FieldSlot::PutMessage() const {
  if (field_->cpp_type() != Field::CPPTYPE_MESSAGE) return nullptr;
  return field_->is_repeated() ? reflection_->AddMessage(message_, field_)
                               : reflection_->MutableMessage(message_, field_);
}

}  // namespace wend
