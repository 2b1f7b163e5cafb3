#pragma once

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "store/compaction.h"
#include "store/database.h"
#include "store/sqlite_tables.h"
#include "store/store.h"
#include "tests/temporary_folder.h"

namespace wend {

// A toy world. The edit "k=v" sets the key k, "k-" removes it, and "+v" appends to a list. The
// source is its first edit.
struct Toy {
  std::map<char, std::string> keys;
  std::string list;

  bool operator==(const Toy&) const = default;

  void Apply(const std::string& edit) {
    if (edit[0] == '+') {
      list += edit;
    } else if (edit[1] == '-') {
      keys.erase(edit[0]);
    } else {
      keys[edit[0]] = edit;
    }
  }
};
using Toys = std::map<std::string, Toy>;

// A store of toys, beside a plain model of it.
class ToyStore : public testing::Test {
 protected:
  void SetUp() override { Reopen(); }

  void Reopen() {
    store_.reset();
    store_ = std::make_unique<Store>(OpenSqliteTables(folder_.path()).value());
  }

  Tenure TenureOf(const std::string& name) {
    return store_->Read(name, store_->Look(name).value()).value().tenure;
  }

  absl::Status Create(const std::string& name, const std::string& edit) {
    stored::Source source;
    source.set_request(edit);
    Toy toy;
    toy.Apply(edit);
    return Bear(name, toy,
                [&](auto& birth) { return store_->Create(birth, source.SerializeAsString()); });
  }

  absl::Status Copy(const std::string& name, const std::string& original) {
    const stored::Mark origin = TenureOf(original).Latest();
    return Bear(name, toys_[original], [&](auto& birth) { return store_->Copy(birth, origin); });
  }

  absl::Status Edit(Tenure tenure, const std::vector<std::string>& edits,
                    const std::string& request_id = "") {
    Toy after = toys_[tenure.name];
    stored::Entry entry;
    entry.set_version(2);
    for (const std::string& text : edits) {
      stored::Edit& edit = *entry.add_edits();
      edit.set_record(text);
      if (text[0] != '+') edit.set_key(text.substr(0, 1));
      edit.set_removes(text[0] != '+' && text[1] == '-');
      edit.set_existed(toys_[tenure.name].keys.contains(text[0]));
      after.Apply(text);
    }
    if (!request_id.empty()) entry.add_requests()->set_id(request_id);
    absl::Status status = store_->Append(tenure, entry, "");
    if (status.ok()) toys_[tenure.name] = after;
    return status;
  }

  absl::Status Delete(const std::string& name) {
    toys_.erase(name);
    return store_->Delete(name, store_->Look(name).value());
  }

  // `meanwhile` comes between the draft and its taking effect.
  absl::Status Compact(const std::string& name, absl::FunctionRef<void()> meanwhile = [] {}) {
    const stored::Mark end = TenureOf(name).end;
    const auto draft =
        DraftCompacted(store_->logs(), end, [](const stored::Edit&) { return true; }).value();
    meanwhile();
    Tenure tenure = TenureOf(name);
    return store_->Rewrite(tenure, end.length(), *draft);
  }

  // The source and the edits of a world's history.
  std::vector<std::string> History(const stored::Mark& mark) {
    const stored::Log header = store_->logs().Header(mark.log()).value();
    if (!header.has_parent()) return {store_->logs().SourceAt(mark).value().request()};
    std::vector<std::string> history = History(header.parent());
    const std::vector<stored::Entry> entries = store_->logs().EntriesTo(mark).value();
    for (const stored::Entry& entry : entries) {
      for (const stored::Edit& edit : entry.edits()) history.push_back(edit.record());
    }
    return history;
  }

  Toys Replay() {
    Toys toys;
    const absl::Status status = store_->ForEachWorld([&](const std::string& name, const auto&) {
      for (const std::string& edit : History(TenureOf(name).end)) toys[name].Apply(edit);
      return absl::OkStatus();
    });
    EXPECT_EQ(status, absl::OkStatus());
    return toys;
  }

  // Of the whole store, once all that can go has gone.
  int64_t RowsAfterSweeps() {
    while (!store_->tables().Scan("loose", "", 1).value().empty()) {
      EXPECT_EQ(store_->logs().Sweep(), absl::OkStatus());
    }
    return Database(folder_.path() / "worlds.db").Number("SELECT count(*) FROM rows").value_or(-1);
  }

  TemporaryFolder folder_;
  std::unique_ptr<Store> store_;
  Toys toys_;

 private:
  absl::Status Bear(const std::string& name, const Toy& toy,
                    absl::FunctionRef<absl::StatusOr<Tenure>(const Store::Birth&)> make) {
    const Tenure old = toys_.contains(name) ? TenureOf(name) : Tenure();
    absl::Status status =
        make({.name = name, .replaced = toys_.contains(name) ? &old : nullptr}).status();
    if (status.ok()) toys_[name] = Toy(toy);
    return status;
  }
};

}  // namespace wend
