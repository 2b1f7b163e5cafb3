#include "tests/fuzz/message_mutator.h"

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace wend {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

template <typename Items>
auto OneOf(const Items& items, std::mt19937& random) {
  return items[random() % items.size()];
}

float AnyFloat(std::mt19937& random) {
  using Float = std::numeric_limits<float>;
  constexpr std::array kAbsurd = {Float::quiet_NaN(),
                                  Float::infinity(),
                                  Float::max(),
                                  Float::min(),
                                  1e-7F,
                                  1e-3F,
                                  1e3F,
                                  1e6F,
                                  3e9F,
                                  1e12F,
                                  1e19F};
  switch (random() % 8) {
    case 0:
      return OneOf(kAbsurd, random) * (random() % 4 == 0 ? -1.0F : 1.0F);
    case 1:
      return 0;
    case 2:
      return std::uniform_real_distribution<float>(-2, 14)(random);
    default:
      return static_cast<float>(random() % 25) / 2;
  }
}

uint64_t AnyCount(std::mt19937& random) {
  constexpr std::array<uint64_t, 4> kAbsurd = {255, 100'000, INT32_MAX, UINT64_MAX};
  return random() % 8 == 0 ? OneOf(kAbsurd, random) : random() % 6;
}

std::string AnyName(std::mt19937& random) {
  constexpr std::array kNames = {"", "a", "a", "b", "b", "c", "d", "3", "ground", "wall"};
  return OneOf(kNames, random);
}

// Sets a field, or appends to it if it is repeated.
void PutValue(Message& message, const FieldDescriptor* field, std::mt19937& random) {
  const auto put = [&](auto set, auto add, auto value) {
    (message.GetReflection()->*(field->is_repeated() ? add : set))(&message, field,
                                                                   std::move(value));
  };
  using PutString = void (Reflection::*)(Message*, const FieldDescriptor*, std::string) const;
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_FLOAT:
      return put(&Reflection::SetFloat, &Reflection::AddFloat, AnyFloat(random));
    case FieldDescriptor::CPPTYPE_UINT32:
      return put(&Reflection::SetUInt32, &Reflection::AddUInt32, AnyCount(random));
    case FieldDescriptor::CPPTYPE_UINT64:
      return put(&Reflection::SetUInt64, &Reflection::AddUInt64, AnyCount(random));
    case FieldDescriptor::CPPTYPE_BOOL:
      return put(&Reflection::SetBool, &Reflection::AddBool, random() % 4 != 0);
    case FieldDescriptor::CPPTYPE_ENUM:
      return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, random() % 7);
    case FieldDescriptor::CPPTYPE_STRING:
      return put(PutString{&Reflection::SetString}, PutString{&Reflection::AddString},
                 AnyName(random));
    default:  // No request has another type.
      return;
  }
}

void PutAnew(Message& message, const FieldDescriptor* field, std::mt19937& random) {
  if (field->message_type() == nullptr) return PutValue(message, field, random);
  const Reflection& reflection = *message.GetReflection();
  Message& part = field->is_repeated() ? *reflection.AddMessage(&message, field)
                                       : *reflection.MutableMessage(&message, field);
  const google::protobuf::Descriptor& type = *field->message_type();
  for (int i = 0; i < type.field_count(); ++i) {
    // The fields that a message requires come first. A mover is never required, and requires none.
    const bool wanted = i < 3 && type.name() != "Mover" && type.field(i)->name() != "mover";
    if (random() % 8 < (wanted ? 7U : 1U)) PutAnew(part, type.field(i), random);
  }
}

void MutateList(Message& message, const FieldDescriptor* field, std::mt19937& random) {
  const Reflection& reflection = *message.GetReflection();
  const int size = reflection.FieldSize(message, field);
  const int item = static_cast<int>(random() % size);
  const auto choice = random() % 8;
  if (field->message_type() == nullptr || choice == 0) {  // Replaces an item, or removes it.
    if (choice > 1) PutAnew(message, field, random);
    reflection.SwapElements(&message, field, item, reflection.FieldSize(message, field) - 1);
    return reflection.RemoveLast(&message, field);
  }
  Message* part = reflection.MutableRepeatedMessage(&message, field, item);
  if (choice < 3) {
    Message* copy = reflection.AddMessage(&message, field);
    copy->CopyFrom(*part);
    part = copy;
  }
  MutateMessage(*part, random);
}

}  // namespace

void MutateMessage(Message& message, std::mt19937& random) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const Reflection& reflection = *message.GetReflection();
  if (type.field_count() == 0) return;
  std::vector<const FieldDescriptor*> present;
  reflection.ListFields(message, &present);
  if (present.empty() || random() % 4 == 0) {
    return PutAnew(message, type.field(static_cast<int>(random() % type.field_count())), random);
  }
  const FieldDescriptor* field = OneOf(present, random);
  if (random() % 8 == 0) return reflection.ClearField(&message, field);
  if (field->is_repeated()) return MutateList(message, field, random);
  if (field->message_type() == nullptr) return PutValue(message, field, random);
  MutateMessage(*reflection.MutableMessage(&message, field), random);
}

}  // namespace wend
