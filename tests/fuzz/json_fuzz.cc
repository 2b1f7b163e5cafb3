// A libFuzzer target for the JSON of HTTP calls, held against protobuf's own parser.
#include <google/protobuf/util/json_util.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "service/json/json_reader.h"
#include "service/json/json_writer.h"
#include "wend/v1/tick.pb.h"
#include "wend/v1/world.pb.h"

namespace wend {
namespace {

// Whether it may use what JsonToBinary takes beyond the library.
bool MayBeLenient(const std::string& json) {
  const std::string bare =
      absl::StrReplaceAll(json, {{" ", ""}, {"\t", ""}, {"\r", ""}, {"\n", ""}});
  return bare.starts_with("\xEF\xBB\xBF") || absl::StrContains(bare, "[]") ||
         absl::StrContains(bare, "{}");
}

template <typename Request>
void RequireTheLibraryToRead(const std::string& json, const std::string& expected) {
  Request request;
  const auto status = google::protobuf::util::JsonStringToMessage(json, &request);
  if (status.ok() && WriteJson(request) == expected) return;
  std::cerr << "From " << json << "\nthe library reads " << WriteJson(request) << " ("
            << status.ToString() << ")\nand not " << expected << "\n";
  std::abort();
}

template <typename Request>
void Compare(const std::string& json) {
  Request request;
  const auto binary = JsonToBinary(json, *Request::descriptor(), [] { return true; });
  if (!binary.ok()) return;
  if (!request.ParseFromString(*binary)) std::abort();
  const std::string written = WriteJson(request);
  RequireTheLibraryToRead<Request>(written, written);
  if (!MayBeLenient(json)) RequireTheLibraryToRead<Request>(json, written);
}

}  // namespace
}  // namespace wend

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string json(data, data + size);
  wend::Compare<wend::v1::TickRequest>(json);
  wend::Compare<wend::v1::CreateWorldRequest>(json);
  return 0;
}
