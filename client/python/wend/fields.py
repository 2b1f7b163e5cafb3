"""Guards the keyword arguments that become a message's fields."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.message import Message


def _refuse_bare_text(message_type: Any, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        field = message_type.fields_by_name.get(name)
        if field is None:  # Protobuf will say so.
            continue
        inner = field.message_type
        if inner is None:
            if isinstance(value, str) and field.default_value == []:
                raise TypeError(f"{name} is a list: give [{value!r}]")
            continue
        if inner.GetOptions().map_entry and isinstance(value, Mapping):
            value = [{"value": each} for each in value.values()]
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, Mapping):
                _refuse_bare_text(inner, item)


def checked(message_type: type[Message], fields: dict[str, Any]) -> dict[str, Any]:
    """Protobuf would take `avoid_areas="mud"` for three areas, and a mover would avoid none."""
    _refuse_bare_text(message_type.DESCRIPTOR, fields)
    return fields
