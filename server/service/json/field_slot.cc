#include "service/json/field_slot.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"

namespace wend {
namespace {

std::optional<long double> NumberIn(const std::string& text) {
  if (uint64_t whole = 0; absl::SimpleAtoi(text, &whole)) return whole;
  if (int64_t negative = 0; absl::SimpleAtoi(text, &negative)) return negative;
  if (double real = 0; absl::SimpleAtod(text, &real)) return real;  // Also NaN and Infinity.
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
  if (field_->type() == Field::TYPE_BYTES) {
    const std::string encoded = std::exchange(text, {});
    if (!absl::Base64Unescape(encoded, &text) && !absl::WebSafeBase64Unescape(encoded, &text)) {
      return false;
    }
  }
  if (field_->cpp_type() == Field::CPPTYPE_STRING) {
    return Put<std::string>(std::move(text), &Reflection::SetString, &Reflection::AddString);
  }
  if (field_->cpp_type() == Field::CPPTYPE_ENUM) {
    if (const auto* named = field_->enum_type()->FindValueByName(text)) {
      return PutNumber(named->number());
    }
  }
  const std::optional<long double> number = NumberIn(text);
  return number && PutNumber(*number);
}

google::protobuf::Message* FieldSlot::PutMessage() const {
  if (field_->cpp_type() != Field::CPPTYPE_MESSAGE) return nullptr;
  return field_->is_repeated() ? reflection_->AddMessage(message_, field_)
                               : reflection_->MutableMessage(message_, field_);
}

}  // namespace wend
