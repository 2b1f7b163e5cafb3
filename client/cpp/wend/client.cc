#include "wend/client.h"

#include "absl/strings/str_cat.h"
#include "wend/split.h"

namespace wend::client {
namespace {

template <typename Response>
absl::StatusOr<v1::World> WorldIn(absl::StatusOr<Response> response) {
  if (!response.ok()) return response.status();
  return std::move(*response->mutable_world());
}

}  // namespace

absl::StatusOr<Client> Client::Connect(Options options) {
  absl::StatusOr<Connection> connection = Connection::Open(std::move(options));
  if (!connection.ok()) return connection.status();
  return Client(*std::move(connection));
}

absl::StatusOr<TickResult> Client::Send(Tick tick, Timeout timeout) const {
  const Deadline deadline = connection_.After(timeout);
  v1::TickRequest& request = tick.request();
  GiveRequestId(request);
  auto parts = SplitOffQueries(request, connection_.options().max_tick_bytes);

  TickResult result;
  v1::TickResponse& response = *result.reply_->mutable_tick();
  if (absl::Status status = connection_.Call(request, response, deadline); !status.ok()) {
    return status;
  }
  for (ArenaMessage<v1::TickRequest>& part : parts) {
    part->set_least_version(response.version());
    ArenaMessage<v1::TickResponse> answers;
    if (const absl::Status status = connection_.Call(*part, *answers, deadline); !status.ok()) {
      return absl::Status(status.code(),
                          absl::StrCat("the tick took effect at version ", response.version(),
                                       ", but some of its queries failed: ", status.message()));
    }
    result.on_one_version_ &= answers->version() == response.version();
    answers->clear_version();
    response.MergeFrom(*answers);
  }
  return result;
}

std::future<absl::StatusOr<TickResult>> Client::SendAsync(Tick tick, Timeout timeout) const {
  return std::async(std::launch::async, &Client::Send, *this, std::move(tick), timeout);
}

absl::StatusOr<v1::World> Client::CreateWorld(const v1::CreateWorldRequest& request,
                                              Timeout timeout) const {
  return WorldIn(Call<v1::CreateWorldResponse>(request, timeout));
}

absl::StatusOr<v1::World> Client::CopyWorld(const std::string& source,
                                            const std::string& name) const {
  v1::CreateWorldRequest request;
  request.set_world(name);
  request.set_copy_of(source);
  return CreateWorld(request);
}

absl::StatusOr<v1::World> Client::GetWorld(const std::string& name) const {
  v1::GetWorldRequest request;
  request.set_world(name);
  return WorldIn(Call<v1::GetWorldResponse>(request));
}

absl::StatusOr<std::vector<v1::World>> Client::ListWorlds(const std::string& prefix) const {
  std::vector<v1::World> worlds;
  v1::ListWorldsRequest request;
  request.set_prefix(prefix);
  do {
    const auto page = Call<v1::ListWorldsResponse>(request);
    if (!page.ok()) return page.status();
    worlds.append_range(page->worlds());
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  return worlds;
}

absl::Status Client::DeleteWorld(const std::string& name) const {
  v1::DeleteWorldRequest request;
  request.set_world(name);
  return Call<v1::DeleteWorldResponse>(request).status();
}

absl::Status Client::CallSafely(const google::protobuf::Message& request,
                                google::protobuf::Message& response, Timeout timeout) const {
  const Deadline deadline = connection_.After(timeout);
  if (request.GetDescriptor() != v1::TickRequest::descriptor()) {
    return connection_.Call(request, response, deadline);
  }
  ArenaMessage<v1::TickRequest> tick;
  tick->CopyFrom(request);
  GiveRequestId(*tick);
  return connection_.Call(*tick, response, deadline);
}

}  // namespace wend::client
