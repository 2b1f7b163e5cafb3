"""A server is killed at random moments under concurrent edits."""

import contextlib
import functools
import random
import time

import grpc

import wend
from ledger import Ledger, Load


def write_if_up(ledger, client):
    try:
        ledger.write(client.send)
    except wend.Error as error:
        assert error.code == grpc.StatusCode.UNAVAILABLE, error


def churn(client, dice):
    """Makes and deletes worlds, some of them written in several parts."""
    rows = b"\n".join([b"." * 1000] * dice.choice([1, 800]))
    with contextlib.suppress(wend.Error):
        client.create_world("passing", replace=True, files=[{"name": "a.txt", "content": rows}])
        if dice.random() < 0.5:
            client.delete_world("passing")


def test_no_acknowledged_edit_is_lost_and_no_batch_is_split(serve, connect, store, long):
    # With Redis, each kill costs the two seconds of a lease.
    kills = 200 if long else 8 if store == "--store=sqlite" else 1
    dice = random.Random(11)
    server = serve(store)
    client = connect(server)
    ledgers = [Ledger(client, "a"), Ledger(client, "b")]
    ledgers += [Ledger(client, f"a/{number}", copy_of="a") for number in range(2)]
    for _ in range(kills):
        with wend.Client(server.address, timeout=120, retry_for=0) as hasty:
            works = [functools.partial(write_if_up, ledger, hasty) for ledger in ledgers]
            with Load([*works, functools.partial(churn, hasty, dice)]):
                time.sleep(dice.uniform(0, 0.3))
                server.kill()
        server.start()
        for ledger in ledgers:
            ledger.audit(client)
            ledger.write(client.send)  # The one that was cut off, which may have been stored.
        for world in client.list_worlds("passing"):
            assert client.get_world(world.name).walkable_area in (1000, 800_000)
    print(f"{kills} kills, {sum(ledger.acknowledged - 1 for ledger in ledgers)} acknowledged ticks")
