#include "service/upload_call.h"

#include <chrono>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include "service/wire.h"
#include "service/world_calls.h"
#include "wend/v1/upload.pb.h"

namespace wend {
namespace {

// Each message, and then the end of the stream, goes through the dispatcher as a call of its own.
class UploadCall final : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  UploadCall(Backend& backend, Dispatcher& dispatcher, ServedMethod route,
             const absl::Status& admitted)
      : backend_(backend), dispatcher_(dispatcher), route_(std::move(route)) {
    route_.method.handle = [this](const Method::Message& request, Method::Message& response,
                                  Job& job) {
      return whole_ ? Create(static_cast<v1::UploadWorldResponse&>(response), job)
                    : Add(static_cast<const v1::UploadWorldRequest&>(request));
    };
    route_.calls->Started();
    ReadNext(admitted);
  }

  void OnReadDone(bool ok) override {
    whole_ = !ok;
    if (whole_) message_ = Encode(v1::UploadWorldRequest(), 0);
    bytes_ += message_.Length();
    dispatcher_.Dispatch(
        route_, message_, reply_, cancel_.get_token(),
        [this](const absl::Status& status) { whole_ ? Conclude(status) : ReadNext(status); });
  }

  void OnWriteDone(bool ok) override {
    if (!ok) cancel_.request_stop();
    std::unique_lock lock(mutex_);
    writing_ = false;
    const std::optional<absl::Status> outcome = outcome_;
    lock.unlock();
    if (outcome) End(*outcome);
  }

  void OnCancel() override { cancel_.request_stop(); }

  void OnDone() override {
    dispatcher_.Close();
    delete this;
  }

 private:
  void ReadNext(const absl::Status& status) {
    if (!status.ok()) return End(status);
    dispatcher_.draining() ? End(DrainingStatus()) : StartRead(&message_);
  }

  absl::Status Add(const v1::UploadWorldRequest& part) {
    absl::Status status = CheckRequestSize(bytes_, backend_.engine.limits());
    status.Update(backend_.memory.CheckRoom());
    if (!status.ok()) return status;
    if (!request_ && part.has_create()) {
      request_ = part.create();
    } else if (!request_ || !part.has_file()) {
      return absl::InvalidArgumentError(
          "an upload is one `create` message, and then `file` messages");
    } else if (!part.file().name().empty()) {
      *request_->add_files() = part.file();
    } else if (!request_->files().empty()) {
      request_->mutable_files()->rbegin()->mutable_content()->append(part.file().content());
    } else {
      return absl::InvalidArgumentError("the first part of a file needs its name");
    }
    return absl::OkStatus();
  }

  absl::Status Create(v1::UploadWorldResponse& response, Job& job) {
    if (!request_) return absl::InvalidArgumentError("the upload has no `create` message");
    return CreateWorld(backend_, *request_, *response.mutable_created(), job,
                       [this](double baked) { Report(baked); });
  }

  // News that finds the last still on its way is dropped.
  void Report(double baked) {
    const int percent = static_cast<int>(baked * 100);
    {
      const std::lock_guard lock(mutex_);
      if (writing_ || std::exchange(percent_, percent) == percent) return;
      writing_ = true;
    }
    v1::UploadWorldResponse news;
    news.set_baked(static_cast<float>(baked));
    news_ = Encode(news, news.ByteSizeLong());
    StartWrite(&news_);
  }

  void Conclude(const absl::Status& status) {
    {
      const std::lock_guard lock(mutex_);
      outcome_ = status;
      if (writing_) return;
    }
    End(status);
  }

  void End(const absl::Status& status) {
    route_.calls->Handled(status.code(), std::chrono::steady_clock::now() - began_);
    if (!status.ok()) return Finish(GrpcStatus(status));
    route_.calls->Sent();
    StartWriteAndFinish(&reply_, {}, grpc::Status::OK);
  }

  Backend& backend_;
  Dispatcher& dispatcher_;
  ServedMethod route_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::stop_source cancel_;
  grpc::ByteBuffer message_;
  grpc::ByteBuffer news_;
  grpc::ByteBuffer reply_;
  std::optional<v1::CreateWorldRequest> request_;
  size_t bytes_ = 0;
  bool whole_ = false;  // The caller has sent all.
  int percent_ = -1;

  std::mutex mutex_;
  bool writing_ = false;
  std::optional<absl::Status> outcome_;  // Waits here for the last news to go out.
};

}  // namespace

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* OpenUpload(
    Backend& backend, Dispatcher& dispatcher, const ServedMethod& route,
    const grpc::CallbackServerContext& context) {
  return new UploadCall(backend, dispatcher, route, dispatcher.Open(context));
}

}  // namespace wend
