#pragma once

#include <google/protobuf/arena.h>

#include <memory>

namespace wend::client {

// Owns a message on an arena of its own, so that a batch of thousands of items costs a few
// allocations and is freed at once.
template <typename Message>
class ArenaMessage {
 public:
  Message& operator*() { return *message_; }
  const Message& operator*() const { return *message_; }
  Message* operator->() { return message_; }
  const Message* operator->() const { return message_; }

 private:
  std::unique_ptr<google::protobuf::Arena> arena_ = std::make_unique<google::protobuf::Arena>();
  Message* message_ = Message::default_instance().New(arena_.get());
};

}  // namespace wend::client
