#include "service/json/field_slot.h"

#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "google/protobuf/io/coded_stream.h"

namespace wend {
namespace {

using Coder = google::protobuf::io::CodedOutputStream;
using TagAndValue = std::array<uint8_t, 16>;

// Abseil alone would also take blanks, hexadecimal and "inf".
bool IsDecimal(const std::string& text) {
  return text.find_first_not_of("0123456789+-.eE") == std::string::npos;
}

template <typename Integer>
std::optional<Integer> IntegerIn(const std::string& text) {
  Integer number = 0;
  return IsDecimal(text) && absl::SimpleAtoi(text, &number) ? std::optional(number) : std::nullopt;
}

std::optional<double> RealIn(const std::string& text) {
  double real = 0;
  if (!absl::SimpleAtod(text, &real)) return std::nullopt;
  const bool named = text == "NaN" || text == "Infinity" || text == "-Infinity";
  if (named || (IsDecimal(text) && std::isfinite(real))) return real;
  return std::nullopt;
}

std::optional<int64_t> EnumIn(const std::string& text,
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

bool FieldSlot::PutBits(uint64_t bits) const {
  const WireType wire = WireTypeOf(type_);
  TagAndValue bytes;
  uint8_t* end = Coder::WriteTagToArray(
      field_->number() << kWireTypeBits | static_cast<uint32_t>(wire), bytes.data());
  end = wire == WireType::kFixed32   ? Coder::WriteLittleEndian32ToArray(bits, end)
        : wire == WireType::kFixed64 ? Coder::WriteLittleEndian64ToArray(bits, end)
                                     : Coder::WriteVarint64ToArray(bits, end);
  binary_->append(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
  return true;
}

bool FieldSlot::PutBytes(const std::string& bytes) const {
  PutBits(bytes.size());
  *binary_ += bytes;
  return true;
}

template <typename Integer>
bool FieldSlot::PutInteger(Integer number) const {
  switch (Field::TypeToCppType(type_)) {
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE:
      return PutNumber(static_cast<double>(number));
    case Field::CPPTYPE_INT32:
    case Field::CPPTYPE_ENUM:
      return std::in_range<int32_t>(number) && PutBits(number);
    case Field::CPPTYPE_UINT32:
      return std::in_range<uint32_t>(number) && PutBits(number);
    case Field::CPPTYPE_INT64:
      return std::in_range<int64_t>(number) && PutBits(number);
    case Field::CPPTYPE_UINT64:
      return std::in_range<uint64_t>(number) && PutBits(number);
    default:
      return false;
  }
}

bool FieldSlot::PutBool(bool value) const {
  return type_ == Field::TYPE_BOOL && PutBits(value ? 1 : 0);
}

bool FieldSlot::PutNumber(int64_t number) const { return PutInteger(number); }
bool FieldSlot::PutNumber(uint64_t number) const { return PutInteger(number); }

bool FieldSlot::PutNumber(double number) const {
  if (type_ == Field::TYPE_DOUBLE) return PutBits(std::bit_cast<uint64_t>(number));
  if (type_ == Field::TYPE_FLOAT) {
    const auto rounded = static_cast<float>(number);
    return (!std::isinf(rounded) || std::isinf(number)) &&
           PutBits(std::bit_cast<uint32_t>(rounded));
  }
  if (number != std::trunc(number) || number < -0x1p63 || number >= 0x1p64) return false;
  return number < 0 ? PutInteger(static_cast<int64_t>(number))
                    : PutInteger(static_cast<uint64_t>(number));
}

bool FieldSlot::PutText(const std::string& text) const {
  const auto put = [this](auto number) { return number && PutNumber(*number); };
  switch (type_) {
    case Field::TYPE_STRING:
      return PutBytes(text);
    case Field::TYPE_BYTES: {
      const std::optional<std::string> bytes = BytesIn(text);
      return bytes && PutBytes(*bytes);
    }
    case Field::TYPE_BOOL:
      return (text == "true" || text == "false") && PutBool(text == "true");
    case Field::TYPE_ENUM:
      return put(EnumIn(text, *field_->enum_type()));
    case Field::TYPE_FLOAT:
    case Field::TYPE_DOUBLE:
      return put(RealIn(text));
    default:
      return put(IntegerIn<uint64_t>(text)) || put(IntegerIn<int64_t>(text));
  }
}

size_t FieldSlot::BeginMessage() const {
  PutBits(0);  // Most messages are short enough for one byte of length.
  return binary_->size();
}

void FieldSlot::EndMessage(size_t start, std::string& binary) {
  TagAndValue length;
  const uint8_t* end = Coder::WriteVarint64ToArray(binary.size() - start, length.data());
  binary[start - 1] = static_cast<char>(length[0]);
  if (const size_t more = end - &length[1]; more > 0) {
    binary.insert(start, reinterpret_cast<const char*>(&length[1]), more);
  }
}

}  // namespace wend
