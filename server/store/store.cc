#include "store/store.h"

#include "engine/live_world.h"

namespace wend {
namespace {

constexpr const char* kWorlds = "worlds";
constexpr const char* kSummaries = "summaries";
constexpr const char* kPartings = "partings";
constexpr const char* kWanted = "wanted";
constexpr const char* kWorldUser = "world";

void ExpectRow(TableChange& change, const std::string& name, const stored::World& row) {
  change.Expect(TableChange::Test::kEquals, {kWorlds, name, row.SerializeAsString()});
}

void PutRow(TableChange& change, const std::string& name, const stored::World& row) {
  change.Put(kWorlds, name, row.SerializeAsString());
}

void ExpectUnchanged(TableChange& change, const Tenure& tenure) {
  ExpectRow(change, tenure.name, tenure.row);
  Logs::ExpectEnd(change, tenure.end);
}

void GiveNewToken(stored::World& row, bool has_agents) {
  row.set_claim(NewStoreId());
  row.set_claim_without_agents(has_agents ? "" : row.claim());
  row.set_parted(false);
}

stored::Log HeaderUnder(const stored::Mark& parent, uint32_t depth_of_parent) {
  stored::Log header;
  *header.mutable_parent() = parent;
  header.set_depth(depth_of_parent + 1);
  return header;
}

}  // namespace

bool MayHaveAgents(const stored::World& row) {
  return row.claim().empty() || row.claim_without_agents() != row.claim();
}

Store::Store(std::unique_ptr<Tables> tables)
    : tables_(std::move(tables)), lease_(*tables_), logs_(*tables_, lease_.process()) {}

absl::StatusOr<stored::World> Store::Look(const std::string& name) {
  const absl::StatusOr<std::string> row = tables_->Get(kWorlds, name);
  if (!row.ok()) return row.status();
  return row->empty() ? NoSuchWorld(name) : ParseRow<stored::World>(*row);
}

absl::StatusOr<StoredWorld> Store::Read(const std::string& name, const stored::World& row) {
  absl::StatusOr<stored::Log> header = logs_.Header(row.log());
  if (!header.ok()) return header.status();
  const absl::StatusOr<std::vector<std::string>> rows = logs_.Read(row.log(), 0, std::nullopt);
  absl::StatusOr<std::vector<stored::Entry>> entries =
      rows.ok() ? ParseEntries(*rows) : rows.status();
  if (!entries.ok()) return entries.status();
  StoredWorld world = {{name, row, *std::move(header)}, *std::move(entries)};
  world.tenure.end.set_log(row.log());
  world.tenure.end.set_length(rows->size());
  for (const std::string& entry : *rows) world.tenure.bytes += entry.size();
  return world;
}

absl::Status Store::ForEachWorld(
    absl::FunctionRef<absl::Status(const std::string&, const stored::World&)> visit) {
  return ForEachRow(*tables_, kWorlds, [&](const TableRow& row) {
    const absl::StatusOr<stored::World> world = ParseRow<stored::World>(row.value);
    return world.ok() ? visit(row.key, *world) : world.status();
  });
}

absl::StatusOr<std::vector<TableRow>> Store::Summaries(const std::string& from, size_t most) {
  return tables_->Scan(kSummaries, from, most);
}

absl::StatusOr<Tenure> Store::Create(const Birth& birth, const std::string& source) {
  Logs::Draft root(logs_, {});
  if (absl::Status status = root.AddInParts(source); !status.ok()) return status;
  TableChange change;
  root.Finish(change);
  return Bear(birth, HeaderUnder(root.end(), 0), std::move(change));
}

absl::StatusOr<Tenure> Store::Copy(const Birth& birth, const stored::Mark& origin) {
  const absl::StatusOr<stored::Log> parent = logs_.Header(origin.log());
  if (!parent.ok()) return parent.status();
  TableChange change;
  Logs::ExpectKept(change, origin.log());
  return Bear(birth, HeaderUnder(origin, parent->depth()), std::move(change));
}

absl::Status Store::Append(Tenure& tenure, const stored::Entry& entry, const std::string& summary) {
  // A full disk had no room for its claim. Its parting would hide the requests that follow.
  if (tenure.row.parted()) {
    if (absl::Status status = Confirm(tenure, /*fence=*/true); !status.ok()) return status;
  }
  TableChange change;
  ExpectRow(change, tenure.name, tenure.row);
  Logs::Append(change, tenure.end, entry.SerializeAsString());
  if (!summary.empty()) change.Put(kSummaries, tenure.name, summary);
  if (absl::Status status = tables_->Commit(change); !status.ok()) return status;
  tenure.end.set_length(tenure.end.length() + 1);
  tenure.bytes += entry.GetCachedSize();
  return absl::OkStatus();
}

absl::Status Store::Rewrite(Tenure& tenure, uint64_t done, Logs::Draft& draft) {
  absl::StatusOr<std::vector<std::string>> rest =
      logs_.Read(tenure.end.log(), done, tenure.end.length());
  if (!rest.ok()) return rest.status();
  Tenure next = {tenure.name, tenure.row, draft.header(), draft.end(),
                 draft.header().first_bytes()};
  next.row.set_log(next.end.log());
  TableChange change;
  Logs::Drop(change, tenure.end.log(), kWorldUser);
  draft.Finish(change);
  for (std::string& entry : *rest) {
    next.bytes += entry.size();
    Logs::Append(change, next.end, std::move(entry));
    next.end.set_length(next.end.length() + 1);
  }
  Logs::Use(change, next.end.log(), kWorldUser);
  return Update(tenure, std::move(next), std::move(change));
}

absl::Status Store::Delete(const std::string& name, const stored::World& row) {
  TableChange change = IfFree(name, row);
  for (const char* table : {kWorlds, kSummaries, kPartings}) change.Erase(table, name);
  Logs::Drop(change, row.log(), kWorldUser);
  return tables_->Commit(change);
}

absl::StatusOr<stored::Parting> Store::ReadParting(const std::string& name,
                                                   const stored::World& row) {
  const absl::StatusOr<std::string> saved = row.parted() ? tables_->Get(kPartings, name) : "";
  absl::StatusOr<stored::Parting> parting =
      saved.ok() ? ParseRow<stored::Parting>(*saved) : saved.status();
  if (parting.ok() && !row.parted()) parting->set_agents_lost(MayHaveAgents(row));
  return parting;
}

absl::StatusOr<stored::Parting> Store::Claim(const std::string& name, stored::World& row) {
  absl::StatusOr<stored::Parting> parting = ReadParting(name, row);
  if (!parting.ok()) return parting;
  stored::World claimed = row;
  claimed.set_holder(lease_.process());
  GiveNewToken(claimed, !parting->agents().empty() || parting->agents_lost());
  TableChange change = IfFree(name, row);
  change.Erase(kPartings, name);
  PutRow(change, name, claimed);
  if (absl::Status status = tables_->Commit(change); !status.ok()) return status;
  row = std::move(claimed);
  return parting;
}

absl::Status Store::Pass(const std::string& name, stored::World row, const std::string& heir) {
  TableChange change = IfFree(name, row);
  row.set_holder(heir);
  PutRow(change, name, row);
  return tables_->Commit(change);
}

absl::Status Store::Confirm(Tenure& tenure, bool fence) {
  if (fence) return NoteAgents(tenure, MayHaveAgents(tenure.row));
  TableChange change;
  ExpectUnchanged(change, tenure);
  return tables_->Commit(change);
}

absl::Status Store::NoteAgents(Tenure& tenure, bool has_agents) {
  Tenure next = tenure;
  GiveNewToken(next.row, has_agents);
  TableChange change;
  change.Erase(kPartings, tenure.name);  // As the first write, this also lets it into a full store.
  return Update(tenure, std::move(next), std::move(change));
}

absl::Status Store::LetGo(std::span<const Release> releases, const std::string& heir) {
  TableChange change;
  for (const auto& [tenure, parting] : releases) {
    ExpectUnchanged(change, tenure);
    stored::World row = tenure.row;
    row.set_holder(heir);
    row.set_parted(true);
    change.Erase(kWanted, tenure.name);
    change.Put(kPartings, tenure.name, parting.SerializeAsString());
    PutRow(change, tenure.name, row);
  }
  return tables_->Commit(change);
}

absl::Status Store::Want(const std::string& name) {
  TableChange change;
  change.Expect(TableChange::Test::kPresent, {kWorlds, name});
  change.Erase(kWanted, name);  // This lets it into a full store.
  change.Put(kWanted, name, lease_.process());
  return tables_->Commit(change);
}

absl::StatusOr<std::vector<TableRow>> Store::Wanted() {
  constexpr size_t kMost = 10'000;
  return tables_->Scan(kWanted, "", kMost);
}

bool Store::HasLapsed(const std::string& process) {
  TableChange change;
  change.Expect(TableChange::Test::kLapsed, {.key = process});
  return tables_->Commit(change).ok();
}

void Store::Name(TableChange& change, const std::string& name, const stored::World& row) {
  PutRow(change, name, row);
  Logs::Use(change, row.log(), kWorldUser);
}

absl::StatusOr<Tenure> Store::Bear(const Birth& birth, const stored::Log& header,
                                   TableChange change) {
  Tenure tenure = {birth.name, birth.row, header};
  tenure.end.set_log(NewStoreId());
  tenure.row.set_log(tenure.end.log());
  tenure.row.set_holder(lease_.process());
  GiveNewToken(tenure.row, /*has_agents=*/false);
  Logs::Begin(change, tenure.end.log(), tenure.header);
  Name(change, birth.name, tenure.row);
  if (!birth.summary.empty()) change.Put(kSummaries, birth.name, birth.summary);
  if (birth.replaced != nullptr) {
    ExpectUnchanged(change, *birth.replaced);
    Logs::Drop(change, birth.replaced->end.log(), kWorldUser);
  } else {
    ExpectRow(change, birth.name, {});
  }
  if (absl::Status status = tables_->Commit(change); !status.ok()) return status;
  return tenure;
}

// Whatever is then done to the world answers any request for it.
TableChange Store::IfFree(const std::string& name, const stored::World& row) const {
  TableChange change;
  ExpectRow(change, name, row);
  if (row.holder() != lease_.process()) {
    change.Expect(TableChange::Test::kLapsed, {.key = row.holder()});
  }
  change.Erase(kWanted, name);
  return change;
}

absl::Status Store::Update(Tenure& tenure, Tenure next, TableChange change) {
  ExpectUnchanged(change, tenure);
  PutRow(change, next.name, next.row);
  if (absl::Status status = tables_->Commit(change); !status.ok()) return status;
  tenure = std::move(next);
  return absl::OkStatus();
}

}  // namespace wend
