#include "service/access.h"

#include <filesystem>
#include <string>

#include "tests/service/calls.h"

namespace wend::e2e {
namespace {

using ::absl::StatusCode;
using ::testing::HasSubstr;

absl::StatusOr<Access> AccessAt(const std::string& listen, const TemporaryFolder& state,
                                const AccessOptions& options = {}) {
  return Access::Create(options, Must(Address::Parse(listen)), state.path() / "wend");
}

TEST(Access, OnlyLoopbackIsOpenByDefault) {
  const TemporaryFolder state;
  for (const char* address : {"127.0.0.1:1", "127.9.9.9:1", "[::1]:1", "localhost:1"}) {
    EXPECT_TRUE(Must(AccessAt(address, state)).open()) << address;
  }
  EXPECT_TRUE(std::filesystem::is_empty(state.path()));
  for (const char* address : {"0.0.0.0:1", ":1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1"}) {
    EXPECT_FALSE(Must(AccessAt(address, state)).open()) << address;
    EXPECT_TRUE(Must(AccessAt(address, state, {.no_auth = true})).open()) << address;
  }
  for (const char* address : {"7470", "::1:7470", "host:", "host:70000", "unix:/run/wend"}) {
    EXPECT_THAT(Address::Parse(address), Refused(StatusCode::kInvalidArgument, "HOST:PORT"));
  }
}

TEST(Access, AMadeTokenIsPrivateAndLasts) {
  const TemporaryFolder state;
  Must(AccessAt("0.0.0.0:1", state));
  const std::filesystem::path file = state.path() / "wend/token";
  EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms{0600});
  const std::string token = ReadFile(file).substr(0, 64);
  const Access again = Must(AccessAt("0.0.0.0:1", state));
  EXPECT_TRUE(again.Check("Bearer " + token).ok());
  EXPECT_TRUE(again.Check("bearer " + token).ok());
  for (const std::string& header :
       {std::string("Bearer "), token, "Bearer " + token.substr(1), "Bearer " + token + "0"}) {
    EXPECT_EQ(again.Check(header).code(), StatusCode::kUnauthenticated);
  }
}

TEST(Access, ATokenFileIsReadAsPeopleSaveItAndAnEmptyOneOpensNothing) {
  const TemporaryFolder state;
  const auto from = [&state](const std::string& content) {
    return AccessAt("127.0.0.1:1", state, {.token_file = state.Write("secret", content)});
  };
  EXPECT_TRUE(Must(from("\xEF\xBB\xBFsesame\r\n")).Check("Bearer sesame").ok());
  EXPECT_THAT(from("\n"), Refused(StatusCode::kInvalidArgument, "secret"));
  EXPECT_THAT(AccessAt(":1", state, {.token_file = state.path() / "absent"}),
              Refused(StatusCode::kNotFound, "absent"));
  EXPECT_THAT(AccessAt(":1", state, {.token = "a", .no_auth = true}),
              Refused(StatusCode::kInvalidArgument, "--no_auth"));
}

TEST(Access, CallsNeedTheTokenAndProbesDoNot) {
  const TestServer server({"--token=sesame"});
  EXPECT_THAT(server.client().ListWorlds(), Refused(StatusCode::kUnauthenticated, "Bearer"));
  EXPECT_THAT(server.Connect({.token = "barley"}).ListWorlds(),
              Refused(StatusCode::kUnauthenticated, "wrong"));
  EXPECT_TRUE(server.Connect({.token = "sesame"}).ListWorlds().ok());
  EXPECT_EQ(server.Metric("grpc_server_handled_total", {"Unauthenticated"}), 2);
}

// A key with a certificate for 127.0.0.1 that it signed itself.
struct Identity {
  Identity() {
    RunProgram({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                key, "-out", cert});
  }

  TemporaryFolder folder;
  std::string key = folder.path() / "key.pem";
  std::string cert = folder.path() / "cert.pem";
};

TEST(Access, TlsAndMutualTlsKeepOthersOut) {
  const Identity own;
  const Identity game;
  const Identity stranger;
  const auto gets_in = [&own](const TestServer& server, const Identity* caller) {
    client::TlsOptions tls = {.root_certificates = ReadFile(own.cert)};
    if (caller != nullptr)
      tls = {ReadFile(own.cert), ReadFile(caller->cert), ReadFile(caller->key)};
    return Impatient(server, {.tls = tls}).ListWorlds().ok();
  };
  const TestServer tls({"--tls_cert=" + own.cert, "--tls_key=" + own.key});
  EXPECT_TRUE(gets_in(tls, nullptr));
  EXPECT_FALSE(Impatient(tls).ListWorlds().ok());

  const TestServer mutual(
      {"--tls_cert=" + own.cert, "--tls_key=" + own.key, "--tls_client_ca=" + game.cert});
  EXPECT_TRUE(gets_in(mutual, &game));
  EXPECT_FALSE(gets_in(mutual, &stranger));
  EXPECT_FALSE(gets_in(mutual, nullptr));

  EXPECT_THAT(StartFailure({"--tls_cert=" + own.cert}), HasSubstr("--tls_key"));
  EXPECT_THAT(StartFailure({"--tls_cert=" + own.cert, "--tls_key=" + game.key}),
              HasSubstr("matching"));
}

}  // namespace
}  // namespace wend::e2e
