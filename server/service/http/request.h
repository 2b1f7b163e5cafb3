#pragma once

#include <httplib.h>

#include <string>

#include "service/http/connection.h"
#include "service/http/exchange.h"

namespace wend {

// A request as httplib has parsed it.
class ParsedRequest final : public HttpRequest {
 public:
  // `body` is null for a method whose body is never read.
  ParsedRequest(const httplib::Request& head, const httplib::ContentReader* body,
                HttpConnection& connection);

  // Whether the connection is at the start of the next request.
  bool consumed() const { return consumed_; }

  const std::string& method() const override { return head_.method; }
  const std::string& path() const override { return head_.path; }
  bool over_tls() const override { return connection_.over_tls(); }
  std::string Header(const std::string& name) const override {
    return head_.get_header_value(name);
  }
  absl::StatusOr<std::string> ReadBody(size_t most_bytes) override;
  bool Abandoned() const override { return connection_.HungUp(); }

 private:
  const httplib::Request& head_;
  const httplib::ContentReader* body_;
  HttpConnection& connection_;
  bool consumed_;
};

}  // namespace wend
