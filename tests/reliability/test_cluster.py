"""Three replicas behind HAProxy, with the shipped settings of that and of the store."""

import functools
import signal
import time

from ledger import Ledger, Load
from programs import wait_until
from stores import Haproxy


def test_clients_ride_out_the_loss_of_a_replica_and_of_the_store(
    serve, launch, connect, redis, tmp_path, long
):
    replicas = [serve(redis.flag()) for _ in range(3)]
    proxy = launch(Haproxy(tmp_path / "haproxy", replicas))
    client = connect(proxy)
    maps = [Ledger(client, f"map-{number}") for number in range(6)]
    ledgers = [Ledger(client, f"{base.world}/match", copy_of=base.world) for base in maps]
    victim = max(replicas, key=lambda replica: replica.metric("wend_worlds"))
    share = victim.metric("wend_worlds") / 2
    assert 2 <= share < len(maps)

    def paced(work, send):
        work(send)
        time.sleep(0.02)

    # Half write on a stream and read by calls, and half the other way round.
    works = []
    for number, ledger in enumerate(ledgers):
        ways = [client.send, launch(client.stream()).send]
        works.append(functools.partial(paced, ledger.write, ways[number % 2]))
        works.append(functools.partial(paced, ledger.check, ways[1 - number % 2]))

    def pause_after(event):
        began = time.monotonic()
        event()
        ended = time.monotonic()
        wait_until(lambda: load.has_gone_on_since(ended))
        time.sleep(3 if long else 0)
        pause = load.longest_gap_since(began)
        print(f"{event.__name__}: the longest pause was {pause:.2f} s")
        return pause

    def bring_back():
        victim.start()
        wait_until(lambda: victim.metric("wend_worlds") == share)

    def deploy():
        assert victim.stop() == 0
        bring_back()

    def restart_store():
        redis.stop(signal.SIGKILL)
        time.sleep(3 if long else 0)
        redis.start()

    with Load(works) as load:
        wait_until(lambda: load.has_gone_on_since(0))
        for _ in range(5 if long else 1):
            pauses = [pause_after(event) for event in (victim.kill, bring_back, deploy)]
            assert not long or max(pauses) < 3
            pause_after(restart_store)
    for ledger in ledgers:
        ledger.audit(client)
    print(f"{sum(len(times) for times in load.successes)} ticks, none lost and none stale")
