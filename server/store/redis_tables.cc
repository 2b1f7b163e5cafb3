#include "store/redis_tables.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "store/redis.h"

namespace wend {
namespace {

constexpr size_t kMostConnections = 64;

// Takes four words for each condition, and then for each write: a verb, a table, a key and a value.
// A full server refuses a script at its first write if that adds, and otherwise lets it finish.
constexpr std::string_view kCommitScript = R"lua(
for i = 1, #ARGV, 4 do
  local verb, key, value = ARGV[i], ARGV[i + 2], ARGV[i + 3]
  local rows, order = 'wend:rows:' .. ARGV[i + 1], 'wend:order:' .. ARGV[i + 1]
  if verb == 'equals' then
    if (redis.call('HGET', rows, key) or '') ~= value then return 0 end
  elseif verb == 'present' then
    if redis.call('HEXISTS', rows, key) == 0 then return 0 end
  elseif verb == 'empty' then
    if redis.call('EXISTS', rows) == 1 then return 0 end
  elseif verb == 'lapsed' then
    if redis.call('EXISTS', 'wend:lease:' .. key) == 1 then return 0 end
  elseif value == '' then
    redis.call('HDEL', rows, key)
    redis.call('ZREM', order, key)
  elseif redis.call('HSET', rows, key, value) == 1 then
    redis.call('ZADD', order, 0, key)
  end
end
return 1)lua";
constexpr std::array<std::string_view, 4> kTestVerbs = {"equals", "present", "empty", "lapsed"};

// Takes a table, the first key, and the most rows and bytes.
constexpr std::string_view kScanScript = R"lua(
local found, bytes = {}, 0
local keys = redis.call('ZRANGEBYLEX', 'wend:order:' .. ARGV[1], '[' .. ARGV[2], '+',
                        'LIMIT', 0, ARGV[3])
for _, key in ipairs(keys) do
  local value = redis.call('HGET', 'wend:rows:' .. ARGV[1], key)
  found[#found + 1] = {key, value}
  bytes = bytes + #value
  if bytes > tonumber(ARGV[4]) then break end
end
return found)lua";

// Takes a process and milliseconds. It works on a full server too.
constexpr std::string_view kRenewScript = R"lua(
local lease = 'wend:lease:' .. ARGV[1]
if redis.call('PEXPIRE', lease, ARGV[2]) == 1 then return 1 end
redis.call('SET', lease, 1, 'PX', ARGV[2])
return 0)lua";

class RedisTables final : public Tables {
 public:
  explicit RedisTables(const RedisAddress& address)
      : redis_(address, kMostConnections), renewals_(address, 1) {}

  bool shared() const override { return true; }

  absl::StatusOr<std::string> Get(const std::string& table, const std::string& key) override {
    auto reply = redis_.Call({{"HGET", "wend:rows:" + table, key}});
    if (!reply.ok()) return reply.status();
    return std::move(reply->at(0));
  }

  absl::StatusOr<std::vector<TableRow>> Scan(const std::string& table, const std::string& from,
                                             size_t most) override {
    auto reply = redis_.Call({{"EVAL", kScanScript, "0", table, from, std::to_string(most),
                               std::to_string(kScanBytes)}});
    if (!reply.ok()) return reply.status();
    std::vector<TableRow> rows;
    for (size_t i = 0; i + 1 < reply->size(); i += 2) {
      rows.push_back({table, std::move((*reply)[i]), std::move((*reply)[i + 1])});
    }
    return rows;
  }

  absl::Status Commit(const TableChange& change) override {
    std::vector<std::string_view> words = {"EVAL", kCommitScript, "0"};
    const auto add = [&words](std::string_view verb, const TableRow& row) {
      words.insert(words.end(), {verb, row.table, row.key, row.value});
    };
    for (const auto& [test, row] : change.conditions)
      add(kTestVerbs[static_cast<size_t>(test)], row);
    for (const TableRow& row : change.writes) add("put", row);
    const auto reply = redis_.Call(words);
    if (!reply.ok()) return reply.status();
    return reply->at(0) == "1" ? absl::OkStatus() : absl::AbortedError("the store has changed");
  }

  absl::StatusOr<bool> Renew(const std::string& process, std::chrono::milliseconds span) override {
    const auto reply =
        renewals_.Call({{"EVAL", kRenewScript, "0", process, std::to_string(span.count())}});
    if (!reply.ok()) return reply.status();
    return reply->at(0) == "1";
  }

 private:
  Redis redis_;
  Redis renewals_;  // Apart, so that a lease never waits behind other calls.
};

absl::Status CheckOrSetFormat(Tables& tables) {
  const std::string ours = std::to_string(kStoreFormat);
  const absl::StatusOr<std::string> format = tables.Get("store", "format");
  if (!format.ok() || *format == ours) return format.status();
  if (!format->empty()) return WrongFormat(*format);
  TableChange change;
  change.Put("store", "format", ours);
  return tables.Commit(change);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Tables>> OpenRedisTables(const RedisAddress& address) {
  auto tables = std::make_unique<RedisTables>(address);
  const absl::Status status = CheckOrSetFormat(*tables);
  if (status.ok()) return tables;
  return absl::Status(status.code(),
                      absl::StrCat(address.ToString(), " (--store): ", status.message()));
}

}  // namespace wend
