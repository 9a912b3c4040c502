"""Writes bindings/js/src/generated from the C headers and the field reference. It needs no compiled library."""

import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.append(str(ROOT / "tools" / "bindings"))

import calls
import header
import rules
import structs
from header import Function, Model, camel_case
from kinds import Kinds
from scene_types import scene_types
from typescript import BANNER, block

OUTPUT = ROOT / "bindings" / "js" / "src" / "generated"

# Each is imported by the files that use it.
IMPORTS = {
    "Vec": 'import type { AnyVec, Vec2, Vec3, VecOf, VectorLike } from "../vectors.js";',
    "host.": 'import type * as host from "../host-types.js";',
    ": Call": 'import type { Call } from "../runtime/call.js";',
    ": Engine": 'import type { Engine } from "../runtime/engine.js";',
    ": GameCallback": 'import type { GameCallback } from "../runtime/engine.js";',
    "within(": 'import { type Key, within } from "../errors.js";',
    "engines.": 'import * as engines from "./engines.js";',
    "types.": 'import type * as types from "./types.js";',
    "structs.": 'import * as structs from "./structs.js";',
    **{
        f"{name}.": f'import * as {name} from "../runtime/{name}.js";'
        for name in ("arrays", "callbacks", "checks", "ids", "memory", "values", "vectors")
    },
}


def source(parts: list[str]) -> str:
    text = "\n\n".join(parts)
    code = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith(("/*", "*")))
    return BANNER + "".join(f"{line}\n" for mark, line in IMPORTS.items() if mark in code) + f"\n{text}\n"


def collect_kinds(model: Model, functions: list[Function]) -> Kinds:
    kinds = Kinds(model)
    for function in functions:
        for member in () if function.name in rules.RAW_FUNCTIONS else function.members:
            if calls.is_argument(function, member):
                kinds.collect(member, kinds.inputs)
            if calls.is_result(member):
                kinds.collect(member, kinds.outputs)
    # The host's cast is given the first, and returns the second.
    kinds.outputs["veer_cast"] = model.structs["veer_cast"]
    kinds.inputs["veer_hit"] = model.structs["veer_hit"]
    return kinds


def export_names(model: Model, functions: list[Function]) -> list[str]:
    """What a module with those functions must export."""
    defaults = [struct.defaults for struct in collect_kinds(model, functions).inputs.values() if struct.defaults]
    return ["veer_last_error", *(function.name for function in functions), *defaults]


def exports_interface(names: list[str]) -> str:
    lines = [f"{name}(...parameters: (number | bigint)[]): number;" for name in dict.fromkeys(names)]
    return block("export interface LibraryExports", lines)


def layouts(model: Model) -> list[str]:
    """For the code that is not generated."""
    parts = [
        f"export const {camel_case(name.lower())} = {constant.value};" for name, constant in model.constants.items()
    ]
    for name in ("veer_value", "veer_rows", "veer_steered_agent"):
        offsets = {camel_case(variable.name): variable.offset for variable in model.structs[name].fields}
        parts.append(f"export const {camel_case(name)}Offsets = {json.dumps(offsets)} as const;")
    sized = ("veer_value", "veer_rows", "veer_steered_agent", "veer_figure", "veer_figure_run", "veer_crowd_memory")
    for name in sized:
        parts.append(f"export const {camel_case(name)}Size = {model.size_of(name)};")
    for name in ("veer_status", "veer_value_kind"):
        numbers = {camel_case(value.short_name): value.value for value in model.enums[name].values}
        parts.append(f"export const {camel_case(name)}Numbers = {json.dumps(numbers)} as const;")
    return parts


def public_types(types: list[str]) -> str:
    names = set(re.findall(r"^export (?:interface|type) (\w+)", "\n".join(types), re.MULTILINE)) - rules.PRIVATE_TYPES
    return BANNER + f'export type {{ {", ".join(sorted(names))} }} from "./types.js";\n'


def engines(modules: list[str]) -> str:
    pure = "/* @__PURE__ */"
    lines = ['import { engineMaker, shared } from "../runtime/engine.js";']
    lines += [f'import {{ packed as {name} }} from "./{name}-wasm.js";' for name in modules]
    lines += [f"export const {name}Engine = {pure} shared({pure} engineMaker({name}));" for name in modules]
    return BANNER + "".join(f"{line}\n" for line in lines)


def file_of(function: Function) -> str:
    if function.header == "boids":
        return "boids.ts"
    if rules.is_public(function):
        return "functions.ts"
    return "core-calls.ts" if rules.is_core(function) else "world-calls.ts"


def generate(model: Model) -> dict[str, str]:
    functions = [function for function in model.functions.values() if rules.is_wanted(function)]
    kinds = collect_kinds(model, functions)
    wrappers: dict[str, list[str]] = {}
    for function in functions:
        if function.returns == "veer_status" and function.name not in rules.UNWRAPPED_FUNCTIONS | rules.RAW_FUNCTIONS:
            wrappers.setdefault(file_of(function), []).append(calls.wrapper(kinds, function))

    files = {name: source(parts) for name, parts in wrappers.items()}
    files["types.ts"] = source(structs.types(kinds))
    files["public-types.ts"] = public_types(structs.types(kinds))
    files["structs.ts"] = source(structs.codecs(kinds))
    files["layouts.ts"] = source(layouts(model))
    files["exports.ts"] = BANNER + exports_interface(export_names(model, functions)) + "\n"
    files["scene.ts"] = scene_types((ROOT / "docs" / "components.md").read_text(encoding="utf-8"))
    files["engines.ts"] = engines(sorted({rules.module_of(f) for f in functions if rules.is_core(f)}))
    for module in {rules.module_of(function) for function in functions}:
        names = export_names(model, [f for f in functions if rules.module_of(f) == module])
        files[f"{module}-exports.txt"] = "".join(f"--export={name}\n" for name in names)
        files[f"{module}-wasm.d.ts"] = BANNER + "export declare const packed: { codes: string[]; text: string };\n"
    return files


def main() -> None:
    OUTPUT.mkdir(exist_ok=True)
    files = generate(header.load())
    for path in OUTPUT.iterdir():
        if path.name not in files:
            path.unlink()
    for name, text in files.items():
        (OUTPUT / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
