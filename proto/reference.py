"""Prints docs/reference.md, from the protos and their comments."""

import subprocess
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    ServiceDescriptorProto,
)

HERE = Path(__file__).resolve().parent
OPENING = """# API reference

Every call, message and field of `wend.v1`. [The API](api.md) says how they fit together.
`./dev format proto` writes this page from [the protos](../proto/wend/v1), so make changes there.
"""


def link(full_name):
    name = full_name.removeprefix(".wend.v1.")
    return f"[{name}](#{name.lower()})"


def table(heads, rows):
    lines = [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in rows]
    return [f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *lines, ""] if rows else []


def type_of(field, message):
    for entry in message.nested_type:
        if entry.options.map_entry and field.type_name.endswith(f".{entry.name}"):
            return "map from {} to {}".format(*(type_of(part, entry) for part in entry.field))
    scalar = FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = link(field.type_name) if field.type_name else scalar
    if field.label == FieldDescriptorProto.LABEL_REPEATED:
        return f"list of {name}"
    return f"optional {name}" if field.proto3_optional else name


class Chapter:
    """The lines for one file. A path is where protoc says that a part is: fields and indexes."""

    def __init__(self, file):
        self._comments = {
            tuple(place.path): " ".join((place.leading_comments + place.trailing_comments).split())
            for place in file.source_code_info.location
        }
        self.lines = [f"## {Path(file.name).name}", ""]
        for parts, number, describe in (
            (file.service, FileDescriptorProto.SERVICE_FIELD_NUMBER, self._service),
            (file.message_type, FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER, self._message),
            (file.enum_type, FileDescriptorProto.ENUM_TYPE_FIELD_NUMBER, self._enum),
        ):
            for index, part in enumerate(parts):
                self.lines += [f"### {part.name}", "", self._comments[number, index], ""]
                self.lines += describe(part, (number, index))

    def _commented(self, parts, *path):
        return [(part, self._comments.get((*path, index), "")) for index, part in enumerate(parts)]

    def _service(self, service, path):
        rows = [
            (
                f"`{method.name}`",
                "stream of " * method.client_streaming + link(method.input_type),
                "stream of " * method.server_streaming + link(method.output_type),
                comment,
            )
            for method, comment in self._commented(
                service.method, *path, ServiceDescriptorProto.METHOD_FIELD_NUMBER
            )
        ]
        return table(("Call", "Takes", "Gives", "Does"), rows)

    def _message(self, message, path):
        fields = self._commented(message.field, *path, DescriptorProto.FIELD_FIELD_NUMBER)
        choices = self._commented(
            message.oneof_decl, *path, DescriptorProto.ONEOF_DECL_FIELD_NUMBER
        )
        rows = [(f"`{field.name}`", type_of(field, message), text) for field, text in fields]
        lines = table(("Field", "Type", "Means"), rows)
        for index, (choice, comment) in enumerate(choices):
            names = [
                f"`{field.name}`"
                for field in message.field
                if field.HasField("oneof_index")
                and field.oneof_index == index
                and not field.proto3_optional
            ]
            if names:
                lines += [f"Oneof `{choice.name}`, of {', '.join(names)}: {comment}", ""]
        return lines

    def _enum(self, enum, path):
        values = self._commented(enum.value, *path, EnumDescriptorProto.VALUE_FIELD_NUMBER)
        rows = [(f"`{value.name}`", str(value.number), comment) for value, comment in values]
        return table(("Value", "Number", "Means"), rows)


protoc = ["protoc", f"-I{HERE}", "--include_source_info", "--descriptor_set_out=/dev/stdout"]
described = subprocess.check_output([*protoc, *HERE.glob("wend/v1/*.proto")])
files = sorted(FileDescriptorSet.FromString(described).file, key=lambda f: (not f.service, f.name))
print("\n".join([OPENING, *(line for file in files for line in Chapter(file).lines)]), end="")
