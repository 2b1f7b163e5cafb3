#pragma once

namespace wend {

// Makes events of the server's log of what gRPC and protobuf would write in formats of their own.
void CaptureLibraryLogs();

}  // namespace wend
