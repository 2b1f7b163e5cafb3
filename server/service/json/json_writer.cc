#include "service/json/json_writer.h"

#include <array>
#include <bit>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

#include "absl/strings/escaping.h"
#include "google/protobuf/io/coded_stream.h"
#include "service/json/binary_form.h"
#include "service/json/json_numbers.h"

namespace wend {
namespace {

// Writes JSON from the binary form that protobuf itself made, in which the items of a list come
// together. That is several times as quick as asking for each value by reflection.
class JsonWriter {
 public:
  using Field = google::protobuf::FieldDescriptor;

  explicit JsonWriter(const std::string& binary)
      : input_(reinterpret_cast<const uint8_t*>(binary.data()), static_cast<int>(binary.size())) {
    std::ignore = input_.PushLimit(static_cast<int>(binary.size()));
    text_.reserve(2 * binary.size());
  }

  std::string Take() { return std::move(text_); }

  void WriteMessage(const google::protobuf::Descriptor& type) {
    text_ += '{';
    while (const uint32_t tag = input_.ReadTag()) {
      const Field* field = type.FindFieldByNumber(static_cast<int>(tag >> kWireTypeBits));
      if (field == nullptr) break;  // Those that this build does not know come last.
      WriteQuoted(field->json_name());
      text_ += ':';
      field->is_repeated() ? WriteList(*field, tag) : WriteValue(*field);
      text_ += ',';
    }
    std::ignore = input_.Skip(input_.BytesUntilLimit());
    Close('}');
  }

 private:
  void WriteList(const Field& field, uint32_t tag) {
    const bool map = field.is_map();
    const bool packed = field.is_packed();
    text_ += map ? '{' : '[';
    do {
      if (packed) {
        Within([&] { field.type() == Field::TYPE_FLOAT ? WriteFloats() : WritePacked(field); });
      } else {
        map ? Within([&] { WriteEntry(*field.message_type()); }) : WriteValue(field);
        text_ += ',';
      }
    } while (input_.ExpectTag(tag));
    Close(map ? '}' : ']');
  }

  void WriteEntry(const google::protobuf::Descriptor& entry) {
    std::ignore = input_.ReadTag();
    WriteValue(*entry.map_key());
    text_ += ':';
    std::ignore = input_.ReadTag();
    WriteValue(*entry.map_value());
  }

  void WritePacked(const Field& field) {
    while (input_.BytesUntilLimit() > 0) {
      WriteValue(field);
      text_ += ',';
    }
  }

  // Most of a reply is its points, so these are gathered and appended many at a time.
  void WriteFloats() {
    std::array<char, 1024> run;
    for (int left = input_.BytesUntilLimit() / 4; left > 0;) {
      char* end = run.data();
      for (; left > 0 && run.end() - end > kLongestNumber; --left) {
        end = SpellFloat(std::bit_cast<float>(ReadFixed32()), end);
        *end++ = ',';
      }
      text_.append(run.data(), end - run.data());
    }
  }

  void WriteValue(const Field& field) {
    const Field::Type type = field.type();
    if (type == Field::TYPE_MESSAGE) return Within([&] { WriteMessage(*field.message_type()); });
    if (type == Field::TYPE_STRING) return WriteText(ReadBytes());
    if (type == Field::TYPE_BYTES) return WriteQuoted(absl::Base64Escape(ReadBytes()));
    const uint64_t bits = ReadBits(WireTypeOf(type));
    switch (Field::TypeToCppType(type)) {
      case Field::CPPTYPE_FLOAT:
        return WriteNumber(std::bit_cast<float>(static_cast<uint32_t>(bits)));
      case Field::CPPTYPE_DOUBLE:
        return WriteNumber(std::bit_cast<double>(bits));
      case Field::CPPTYPE_INT32:
        return WriteNumber(static_cast<int32_t>(bits));
      case Field::CPPTYPE_INT64:
        return WriteQuoted(std::to_string(static_cast<int64_t>(bits)));
      case Field::CPPTYPE_UINT64:
        return WriteQuoted(std::to_string(bits));
      case Field::CPPTYPE_BOOL:
        text_ += bits != 0 ? "true" : "false";
        return;
      case Field::CPPTYPE_ENUM:
        return WriteEnum(field, static_cast<int32_t>(bits));
      default:
        return WriteNumber(bits);
    }
  }

  void WriteEnum(const Field& field, int number) {
    const auto* known = field.enum_type()->FindValueByNumber(number);
    known != nullptr ? WriteQuoted(known->name()) : WriteNumber(number);
  }

  template <typename Number>
  void WriteNumber(Number number) {
    std::array<char, kLongestNumber> letters;
    text_.append(letters.data(), Spell(number, letters.data()) - letters.data());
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

  // Lets `write` read one length-delimited value, and no further.
  template <typename Write>
  void Within(const Write& write) {
    const auto outer = input_.ReadLengthAndPushLimit();
    write();
    input_.PopLimit(outer);
  }

  uint32_t ReadFixed32() {
    uint32_t bits = 0;
    return input_.ReadLittleEndian32(&bits) ? bits : 0;
  }

  uint64_t ReadBits(WireType type) {
    if (type == WireType::kFixed32) return ReadFixed32();
    uint64_t bits = 0;
    const bool read =
        type == WireType::kFixed64 ? input_.ReadLittleEndian64(&bits) : input_.ReadVarint64(&bits);
    return read ? bits : 0;
  }

  std::string ReadBytes() {
    std::string bytes;
    return input_.ReadString(&bytes, static_cast<int>(ReadBits(WireType::kVarint))) ? bytes : "";
  }

  google::protobuf::io::CodedInputStream input_;
  std::string text_;
};

}  // namespace

std::string WriteJson(const google::protobuf::Message& message) {
  std::string binary(message.ByteSizeLong(), '\0');
  SerializeInOrder(message, binary.data(), binary.size());
  JsonWriter writer(binary);
  writer.WriteMessage(*message.GetDescriptor());
  return writer.Take();
}

}  // namespace wend
