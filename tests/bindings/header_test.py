"""The rules that tools/bindings/header.py holds the C headers to."""

import tempfile
import unittest
from pathlib import Path

import header


def load_struct(*fields: str) -> header.Struct:
    body = "".join(f"    {field};\n" for field in fields)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "veer", "veer.h")
        path.parent.mkdir()
        path.write_text(f"typedef struct veer_trial {{\n{body}}} veer_trial;\n")
        return header.load(Path(folder)).structs["veer_trial"]


class Layouts(unittest.TestCase):
    def test_a_sized_struct_may_not_end_in_padding_on_either_width(self) -> None:
        with self.assertRaisesRegex(ValueError, "veer_trial ends in 4 bytes of padding with 32-bit"):
            load_struct("uint32_t size", "double radius", "size_t count")
        with self.assertRaisesRegex(ValueError, "veer_trial ends in 4 bytes of padding with 64-bit"):
            load_struct("uint32_t size", "size_t count", "float radius")

    def test_other_padding_is_allowed(self) -> None:
        self.assertEqual(load_struct("uint32_t size", "double radius").size, 16)
        self.assertEqual(load_struct("double radius", "int32_t side").size, 16)

    def test_reserved_room_takes_space_and_is_no_member(self) -> None:
        struct = load_struct("int32_t kind", "uint64_t reserved[4]")
        self.assertEqual((struct.size, [member.name for member in struct.members]), (40, ["kind"]))
        with self.assertRaisesRegex(ValueError, "cannot have a fixed length"):
            load_struct("float weights[4]")

    def test_what_is_lent_in_arrays_has_room_to_grow(self) -> None:
        model = header.load()
        members = [member for function in model.functions.values() for member in function.members]
        lent = {member.type for member in members if member.is_lent and member.shape == "array"}
        lent = lent & model.structs.keys() | {"veer_field_info"}
        fixed = {name for name in lent if model.structs[name].fields[-1].name != "reserved"}
        self.assertEqual(fixed, {"veer_figure", "veer_figure_run", "veer_near_point", "veer_vec"})


if __name__ == "__main__":
    unittest.main()
