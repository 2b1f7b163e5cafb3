#include "store/tables.h"

#include <cstdint>

#include "absl/random/random.h"
#include "absl/strings/str_cat.h"

namespace wend {

absl::Status ForEachRow(Tables& tables, const std::string& table,
                        absl::FunctionRef<absl::Status(const TableRow&)> visit) {
  for (std::string from;;) {
    const absl::StatusOr<std::vector<TableRow>> rows = tables.Scan(table, from, Tables::kPageRows);
    if (!rows.ok() || rows->empty()) return rows.status();
    for (const TableRow& row : *rows) {
      if (absl::Status status = visit(row); !status.ok()) return status;
    }
    from = KeyAfter(rows->back().key);
  }
}

std::string NewStoreId() {
  thread_local absl::BitGen random;
  return absl::StrCat(absl::Hex(absl::Uniform<uint64_t>(random), absl::kZeroPad16),
                      absl::Hex(absl::Uniform<uint64_t>(random), absl::kZeroPad16));
}

absl::Status WrongFormat(const std::string& format) {
  return absl::FailedPreconditionError(absl::StrCat(
      "it has format ", format, ", and this version of Wend reads up to format ", kStoreFormat));
}

}  // namespace wend
