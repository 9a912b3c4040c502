"""Reads the field tables out of the shared library."""

import ctypes
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from interface import MODEL

NUMBERS: dict[str, Any] = {"veer_bool": ctypes.c_int32, "double": ctypes.c_double, "size_t": ctypes.c_size_t}


def read(type_name: str, address: int):
    if type_name == "text":
        return (ctypes.c_char_p.from_address(address).value or b"").decode()
    if enum := MODEL.enums.get(type_name):
        return next(v.short_name for v in enum.values if v.value == ctypes.c_int32.from_address(address).value)
    if type_name in NUMBERS:
        return NUMBERS[type_name].from_address(address).value
    record = SimpleNamespace()
    for member in MODEL.structs[type_name].members:
        at = address + member.variable.offset
        if member.count:
            count = read("size_t", address + member.count.offset)
            setattr(record, member.name, read_array(member.type, read("size_t", at), count))
        else:
            setattr(record, member.name, read(member.type, at))
    return plain(record) if type_name == "veer_value" and not record.key else record


def read_array(type_name: str, address: int, count: int) -> list:
    return [read(type_name, address + index * MODEL.size_of(type_name)) for index in range(count)]


def plain(value: SimpleNamespace):
    if value.kind == "record":
        return {item.key: plain(item) for item in value.items}
    by_kind = {"boolean": bool(value.boolean), "number": value.number, "text": value.text, "list": value.items}
    return by_kind.get(value.kind)


def load(library: Path, kind: str) -> list[SimpleNamespace]:
    """The veer_record_info of all "components" or "events"."""
    records, count = ctypes.c_size_t(), ctypes.c_size_t()
    if getattr(ctypes.CDLL(str(library)), f"veer_list_{kind}")(ctypes.byref(records), ctypes.byref(count)) != 0:
        raise RuntimeError(f"{library} did not list its {kind}")
    return read_array("veer_record_info", records.value, count.value)
