#include "service/http_calls.h"

#include <array>
#include <chrono>
#include <future>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "formats/file.h"
#include "service/json/json_writer.h"
#include "service/whole_buffer.h"
#include "wend/v1/tick.pb.h"

namespace wend {
namespace {

constexpr const char* kJsonType = "application/json";
constexpr const char* kBinaryType = "application/x-protobuf";

// curl and LuaSocket label every body as a form, and Godot labels none. No HTML form can send JSON
// in those ways, as it can with text/plain, so even a browser that sent no Origin would be stopped.
std::optional<Encoding> EncodingOf(const std::string& content_type) {
  std::string type = absl::AsciiStrToLower(content_type.substr(0, content_type.find(';')));
  absl::StripAsciiWhitespace(&type);
  if (type == kBinaryType) return Encoding::kBinary;
  if (type == kJsonType || type == "application/x-www-form-urlencoded" || type.empty()) {
    return Encoding::kJson;
  }
  return std::nullopt;
}

HttpReply RefusalWith(int http_status, const absl::Status& status) {
  HttpReply reply = RefusalReply(status);
  reply.status = http_status;
  return reply;
}

absl::Status DispatchAndWait(Dispatcher& dispatcher, const ServedMethod& route,
                             const HttpRequest& request, grpc::ByteBuffer& asked,
                             grpc::ByteBuffer& answered) {
  constexpr std::chrono::milliseconds kTimeBetweenLooks(50);
  std::stop_source cancel;
  const auto done = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> outcome = done->get_future();
  dispatcher.Dispatch(route, asked, answered, cancel.get_token(),
                      [done](const absl::Status& status) { done->set_value(status); });
  while (outcome.wait_for(kTimeBetweenLooks) == std::future_status::timeout) {
    if (request.Abandoned()) cancel.request_stop();
  }
  return outcome.get();
}

}  // namespace

HttpCalls::HttpCalls(Backend& backend, Dispatcher& dispatcher, const Access& access)
    : limits_(backend.engine.limits()), dispatcher_(dispatcher), access_(access) {
  for (Method& method : MethodsOf(backend)) {
    if (method.kind != Method::Kind::kUnary) continue;
    ServedMethod& route = routes_[kCallsPath + method.name];
    route.calls = backend.metrics.AddMethod(kServiceName, method.name, "unary");
    route.method = std::move(method);
  }
}

HttpReply HttpCalls::Answer(HttpRequest& request) {
  const auto found = routes_.find(request.path());
  if (found == routes_.end()) {
    return RefusalWith(404, absl::UnimplementedError(absl::StrCat("there is no unary call at ",
                                                                  QuotedExcerpt(request.path()))));
  }
  if (request.method() != "POST") {
    HttpReply reply = RefusalWith(405, absl::UnimplementedError("a call is a POST"));
    reply.headers.emplace_back("Allow", "POST");
    return reply;
  }
  const std::optional<Encoding> encoding = EncodingOf(request.Header("Content-Type"));
  if (!encoding) {
    return RefusalWith(415, absl::InvalidArgumentError(absl::StrCat(
                                "Content-Type must be ", kJsonType, " or ", kBinaryType)));
  }
  ServedMethod route = found->second;
  route.method.encoding = *encoding;

  const auto began = std::chrono::steady_clock::now();
  route.calls->Started();
  HttpReply reply = {.content_type = *encoding == Encoding::kJson ? kJsonType : kBinaryType};
  absl::Status status = dispatcher_.Open(access_.Check(request.Header("Authorization")));
  if (status.ok()) status = Run(route, request, reply);
  dispatcher_.Close();
  if (status.ok()) route.calls->Sent();
  route.calls->Handled(status.code(), std::chrono::steady_clock::now() - began);
  return status.ok() ? std::move(reply) : RefusalReply(status);
}

absl::Status HttpCalls::Run(const ServedMethod& route, HttpRequest& request, HttpReply& reply) {
  absl::StatusOr<std::string> body = request.ReadBody(limits_.max_request_mb << 20);
  if (absl::IsOutOfRange(body.status())) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the request is past the limit of ", limits_.max_request_mb, " MB (--max_request_mb)"));
  }
  if (!body.ok()) return body.status();
  grpc::ByteBuffer asked = WholeBuffer::Of(*std::move(body));
  grpc::ByteBuffer answered;
  const auto began = std::chrono::steady_clock::now();
  absl::Status status = DispatchAndWait(dispatcher_, route, request, asked, answered);
  if (!status.ok()) return status;
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
  reply.headers.emplace_back("Server-Timing", absl::StrFormat("call;dur=%.3f", took.count()));
  reply.body = WholeBuffer(answered).view();
  return status;
}

HttpReply RefusalReply(const absl::Status& status) {
  // By code. A limit gives 413 and not 429, since trying again does not help.
  constexpr std::array kHttpStatuses = {200, 499, 500, 400, 504, 404, 409, 403, 413,
                                        400, 409, 400, 501, 500, 503, 500, 401};
  v1::Refusal refusal;
  refusal.set_code(static_cast<int>(status.code()));
  refusal.set_message(GrpcStatus(status).error_message());
  HttpReply reply = {.status = kHttpStatuses.at(refusal.code()),
                     .content_type = kJsonType,
                     .body = WriteJson(refusal) + "\n"};
  if (absl::IsUnauthenticated(status)) reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (absl::IsUnavailable(status)) reply.headers.emplace_back("Retry-After", "1");
  return reply;
}

}  // namespace wend
