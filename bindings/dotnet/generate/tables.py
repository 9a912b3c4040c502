"""Reads the field tables out of the shared library."""

import ctypes
import json
from pathlib import Path
from typing import Any

from kinds import MODEL

SCALARS: dict[str, Any] = {"double": ctypes.c_double, "size_t": ctypes.c_size_t, "veer_bool": ctypes.c_int32}


def read(kind: str, address: int):
    """What lies at the address, as plain data."""
    if kind == "text":
        text = ctypes.c_char_p.from_address(address).value
        return text and text.decode() or ""
    if kind in MODEL.enums:
        number = ctypes.c_int32.from_address(address).value
        return next(value.short_name for value in MODEL.enums[kind].values if value.value == number)
    if kind in SCALARS:
        return SCALARS[kind].from_address(address).value
    record = {}
    for member in MODEL.structs[kind].members:
        place = address + member.variable.offset
        if member.shape == "array":
            assert member.count
            count = read("size_t", address + member.count.offset)
            record[member.name] = read_array(member.type, read("size_t", place), count)
        else:
            record[member.name] = read(member.type, place)
    return record


def read_array(kind: str, address: int, count: int) -> list:
    return [read(kind, address + index * MODEL.size_of(kind)) for index in range(count)]


def plain(value: dict):
    """A veer_value as JSON's types."""
    items = value["items"]
    forms = {
        "boolean": bool(value["boolean"]),
        "number": int(value["number"]) if value["number"].is_integer() else value["number"],
        "text": value["text"],
        "list": [plain(item) for item in items],
        "record": {item["key"]: plain(item) for item in items},
    }
    return forms.get(value["kind"])


def as_json(value) -> str:
    return json.dumps(value, separators=(",", ":"))


def load(library: Path, what: str) -> list[dict]:
    """The tables of the "components", "commands" or "events"."""
    records, count = ctypes.c_void_p(), ctypes.c_size_t()
    if getattr(ctypes.CDLL(str(library)), f"veer_list_{what}")(ctypes.byref(records), ctypes.byref(count)) != 0:
        raise RuntimeError(f"{library} does not list its {what}")
    return read_array("veer_record_info", records.value or 0, count.value)
