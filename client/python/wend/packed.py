"""Moves a message's packed lists of numbers to and from NumPy in one copy.

Protobuf's own lists make a Python object of each number, which for a batch of paths takes longer
than the server does. On the wire a packed list is already a little-endian array.
"""

from typing import Any

import numpy as np
from google.protobuf.message import Message
from numpy.typing import NDArray

_DELIMITED = 2


def _write_varint(value: int) -> bytes:
    groups = bytearray()
    while value >= 0x80:
        groups.append(value & 0x7F | 0x80)
        value >>= 7
    groups.append(value)
    return bytes(groups)


def _read_varint(wire: bytes, at: int) -> tuple[int, int]:
    """Returns the value, and where it ends."""
    value = shift = 0
    while wire[at] >= 0x80:
        value |= (wire[at] & 0x7F) << shift
        shift += 7
        at += 1
    return value | wire[at] << shift, at + 1


def extend_floats(message: Message, name: str, numbers: NDArray[Any]) -> None:
    """Appends to the message's `repeated float` of that name."""
    tag = message.DESCRIPTOR.fields_by_name[name].number << 3 | _DELIMITED
    payload = numbers.astype("<f4", copy=False).tobytes()
    message.MergeFromString(_write_varint(tag) + _write_varint(len(payload)) + payload)


def read_arrays(message: Message, **dtypes: str) -> list[NDArray[Any]]:
    """The named lists, read-only. They must be the first fields of the message.

    An enum is `u1`, so long as its values are below 128.
    """
    wire = message.SerializeToString()
    numbers = [message.DESCRIPTOR.fields_by_name[name].number for name in dtypes]
    payloads: dict[int, memoryview] = {}
    at = 0
    while at < len(wire):
        tag, at = _read_varint(wire, at)
        if tag >> 3 > max(numbers):  # Fields are written in the order of their numbers.
            break
        size, at = _read_varint(wire, at)
        payloads[tag >> 3] = memoryview(wire)[at : at + size]
        at += size
    return [
        np.frombuffer(payloads.get(number, b""), dtype)
        for number, dtype in zip(numbers, dtypes.values(), strict=True)
    ]
