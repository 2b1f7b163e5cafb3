#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "google/protobuf/descriptor.h"
#include "service/json/binary_form.h"

namespace wend {

// Where a JSON value goes: one value of a field, at the end of a message's binary form. Each Put
// returns whether protobuf's JSON mapping lets that value stand for the field's type.
class FieldSlot {
 public:
  using Field = google::protobuf::FieldDescriptor;

  FieldSlot(const Field& field, std::string& binary)
      : field_(&field), type_(field.type()), binary_(&binary) {}

  bool PutBool(bool value) const;
  bool PutNumber(double number) const;
  bool PutNumber(int64_t number) const;
  bool PutNumber(uint64_t number) const;
  bool PutText(const std::string& text) const;

  // Null unless the field is a message.
  const google::protobuf::Descriptor* message_type() const { return field_->message_type(); }

  // Begins a message, and returns where its fields start. Give that to EndMessage after them.
  size_t BeginMessage() const;
  static void EndMessage(size_t start, std::string& binary);

 private:
  template <typename Integer>
  bool PutInteger(Integer number) const;
  bool PutBits(uint64_t bits) const;
  bool PutBytes(const std::string& bytes) const;

  const Field* field_;
  Field::Type type_;
  std::string* binary_;
};

}  // namespace wend
