import sys

import wend

with wend.Client(sys.argv[2] if len(sys.argv) > 2 else "127.0.0.1:7470") as client:
    world = client.load(sys.argv[1], replace=True).world
    tick = wend.Tick(world.name)
    tick.add_smooth_path((1.5, 1.5), (10.5, 1.5))
    path = client.send(tick).smooth_path(0)
    print(f"cost {path.cost:.3f} through", path.positions)
