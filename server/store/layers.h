#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "store/database.h"

namespace wend {

// One edit, in bytes that mean nothing to the store.
struct StoredEdit {
  std::string_view bytes;
  // Names what the edit sets, so that a later edit with the same key makes this one needless. An
  // edit with no key is kept for good. A key does not start with a digit.
  std::string key;
  bool removes = false;  // After it, the key names nothing.
  bool existed = false;  // Before its tick, the key named something.
};

// The history of all worlds, as a forest of layers in a database.
//
// A root holds a source. Every other layer holds edits, of which each key has only its latest, and
// a thing that was added and removed within the layer leaves no trace. A world is a leaf: its
// root's source with the edits of each layer on the way down. Only leaves change, so a copy is a
// new leaf, however long the history. A layer that is left with one child absorbs it, so there are
// at most three layers a world. A parent's id is less than its children's.
//
// Call these inside a transaction.
class Layers {
 public:
  using Id = int64_t;

  // A leaf and its copy.
  struct Fork {
    Id original;
    Id copy;
  };

  explicit Layers(Database& database);

  // Returns a leaf with no edits over a new root.
  Id Plant(std::string_view source);

  // The original may get a new id.
  Fork Copy(Id leaf);

  void Append(Id leaf, const StoredEdit& edit);

  // Removes the leaf, and all that only it needed.
  void Release(Id leaf);

 private:
  Id AddChild(Id parent);
  Id ParentOf(Id layer);  // Zero for a root.
  void Put(Id layer, int64_t sequence, const StoredEdit& edit);
  void Absorb(Id parent, Id child);
  void Erase(Id layer);

  Database& database_;
  int64_t last_sequence_;  // Edits replay in order of sequence.
};

}  // namespace wend
