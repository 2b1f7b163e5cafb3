#include "service/methods.h"

#include "service/ground.h"
#include "service/layout.h"
#include "service/search_graph.h"
#include "service/tick_calls.h"
#include "service/world_calls.h"
#include "wend/v1/upload.pb.h"

namespace wend {
namespace {

template <typename Request, typename Response>
Method MakeMethod(const char* name, Backend& backend,
                  absl::Status (*handler)(Backend&, const Request&, Response&, Job&),
                  Method::Kind kind = Method::Kind::kUnary) {
  return {name, kind, &Request::default_instance(), &Response::default_instance(),
          [&backend, handler](const Method::Message& request, Method::Message& response, Job& job) {
            return handler(backend, static_cast<const Request&>(request),
                           static_cast<Response&>(response), job);
          }};
}

}  // namespace

std::vector<Method> MethodsOf(Backend& backend) {
  return {
      MakeMethod("CreateWorld", backend, HandleCreateWorld),
      {"UploadWorld", Method::Kind::kUpload, &v1::UploadWorldRequest::default_instance(),
       &v1::UploadWorldResponse::default_instance()},
      MakeMethod("GetWorld", backend, HandleGetWorld),
      MakeMethod("ListWorlds", backend, HandleListWorlds),
      MakeMethod("DeleteWorld", backend, HandleDeleteWorld),
      MakeMethod("GetGround", backend, HandleGetGround),
      MakeMethod("GetLayout", backend, HandleGetLayout),
      MakeMethod("GetSearchGraph", backend, HandleGetSearchGraph),
      MakeMethod("GetAgents", backend, HandleGetAgents),
      MakeMethod("FindPaths", backend, HandleFindPaths),
      MakeMethod("FindSmoothPaths", backend, HandleFindSmoothPaths),
      MakeMethod("AssignFormations", backend, HandleAssignFormations),
      MakeMethod("Tick", backend, HandleTick),
      MakeMethod("StreamTicks", backend, HandleStreamedTick, Method::Kind::kTickStream),
  };
}

}  // namespace wend
