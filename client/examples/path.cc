#include <cstdio>

#include "wend/client.h"
#include "wend/read_map.h"

using wend::client::Client, wend::client::ReadMap, wend::client::Tick;

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const Client client = Client::Connect({.address = argc > 2 ? argv[2] : "127.0.0.1:7470"}).value();
  auto map = ReadMap(argv[1]).value();
  map.set_replace(true);
  Tick tick(client.CreateWorld(map).value().name());
  tick.AddSmoothPath({1.5, 1.5}, {10.5, 1.5});
  const auto result = client.Send(std::move(tick)).value();
  std::printf("cost %.3f through", result.smooth_path(0)->cost());
  for (const auto [x, y, z] : result.smooth_path(0).positions()) std::printf(" (%g, %g)", x, y);
  std::puts("");
}
