#include "store/redis_address.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace wend {
namespace {

TEST(RedisAddress, ReadsEachPartAndPrintsNoLogin) {
  const RedisAddress whole =
      RedisAddress::Parse("redis://game:p%40ss:w/rd@db.local:7000/3").value();
  EXPECT_EQ(whole.user, "game");
  EXPECT_EQ(whole.password, "p@ss:w/rd");
  EXPECT_EQ(whole.ToString(), "redis://db.local:7000/3");
  EXPECT_EQ(RedisAddress::Parse("redis://db/")->ToString(), "redis://db:6379/0");
  EXPECT_EQ(RedisAddress::Parse("redis://:secret@[::1]:7000")->ToString(), "redis://[::1]:7000/0");
}

TEST(RedisAddress, ARefusalNamesTheCauseAndQuotesNothing) {
  for (const auto& [url, cause] : {std::pair("rediss://:secret@db", "TLS"),
                                   {"secret", "sqlite, none or a URL"},
                                   {"redis://secret@db", "colon"},
                                   {"redis://:secret%@db", "%25"},
                                   {"redis://:secret", "no host"},
                                   {"redis://db:secret", "port"},
                                   {"redis://db:65536", "port"},
                                   {"redis://db/secret", "database"}}) {
    EXPECT_THAT(RedisAddress::Parse(url).status().ToString(),
                AllOf(testing::HasSubstr(cause), Not(testing::HasSubstr("secret"))));
  }
}

}  // namespace
}  // namespace wend
