#pragma once

#include <string>

#include "google/protobuf/message.h"

namespace wend {

// Where a JSON value goes: a field of a message, or the end of a repeated field. Each Put returns
// whether protobuf's JSON mapping lets that value stand for the field's type.
class FieldSlot {
 public:
  using Field = google::protobuf::FieldDescriptor;
  using Message = google::protobuf::Message;

  FieldSlot(Message& message, const google::protobuf::Reflection& reflection, const Field& field)
      : message_(&message), reflection_(&reflection), field_(&field) {}

  bool PutBool(bool value) const;
  bool PutNumber(long double number) const;  // Wide enough for any 64-bit integer.
  bool PutText(std::string text) const;
  Message* PutMessage() const;  // Null if the field is not a message.

 private:
  using Reflection = google::protobuf::Reflection;
  template <typename Type>
  using Setter = void (Reflection::*)(Message*, const Field*, Type) const;

  template <typename Type>
  bool Put(Type value, Setter<Type> set, Setter<Type> add) const;
  template <typename Integer>
  bool PutInteger(long double number, Setter<Integer> set, Setter<Integer> add) const;

  Message* message_;
  const Reflection* reflection_;
  const Field* field_;
};

}  // namespace wend
