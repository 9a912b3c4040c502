"""Writes two C99 programs from the headers and the corpus. Usage: generate.py corpus|bad_input OUTPUT

corpus: every case of tests/bindings/corpus.json, compared bit for bit.
bad_input: every entry point, once with good input and then with each argument spoilt in each way.
"""

import json
import sys
from pathlib import Path
from struct import calcsize

import header
from c_call import CallWriter, Code, Fault, c_text, coordinates
from header import camel_case

MODEL = header.load()
FUNCTIONS = {camel_case(name): function for name, function in MODEL.functions.items()}
CORPUS = json.loads((Path(__file__).parents[1] / "bindings" / "corpus.json").read_text())
CASES = CORPUS["calls"] + CORPUS["batches"]

# Good input for the functions that the corpus leaves out, by the member's name or "function.name".
DESPAWN = {
    "kind": "record",
    "items": [
        {"key": "command", "kind": "text", "text": "despawn"},
        {"key": "entityId", "kind": "text", "text": "Fish"},
    ],
}
TOP_LABEL = {"kind": "record", "items": [{"key": "label", "kind": "text", "text": "top"}]}
TOP_ACTION = {"kind": "list", "items": [{"kind": "text", "text": "action"}, TOP_LABEL]}
TABLE = {"name": "Mana", "fields": [{"name": "points", "type": "integer"}]}
GOOD_INPUT = {
    "component": "Agent",
    "worldRemove.component": "Wander",
    "field": "maxSpeed",
    "fields": {"kind": "record", "items": [{"key": "maxSpeed", "kind": "number", "number": 3}]},
    "value": {"kind": "number", "number": 3},
    "document": {"kind": "list", "items": [{"kind": "text", "text": "bulletml"}, TOP_ACTION]},
    "command": DESPAWN,
    "commands": [DESPAWN],
    "json": "{}",
    "text": "{}",
    "worldSendJson.json": '{"command": "despawn", "entityId": "Fish"}',
    "worldEvents.name": "goal.scored",
    "findBuiltinScene.name": "pitch",
    "loadScene.options": {"overrides": ["Fish.Agent.maxSpeed=2"]},
    "loadScene.text": '{"Fish": {"components": {"Agent": {}}}}',
    "movingAiScene.text": "type octile\nheight 1\nwidth 1\nmap\n.",
    "cast": {"direction": [1, 0, 0], "maxDistance": 1},
    "query": {"tag": "nobody"},
    "worldSetHostCast.cast": None,
    **dict.fromkeys(("parallelFor", "steer", "apply", "run", "task")),
    "registryAddComponent.component": TABLE,
    "needs": "Agent",
    "behavior": TABLE,
    "registryAddBehavior.state": TABLE["fields"],
    "registryAddCommand.command": TABLE,
    "event": TABLE,
    "components": {"kind": "record"},
    "worldRows.component": "Health",
    "worldRowLayout.component": "Health",
    "writes": 0,
    "replayCreate.bytes": Code("fixture.recording"),
    "recorderAfterStep.recorder": Code("fixture.stepped_recorder"),
    "loadWorldWith.bytes": Code("fixture.save"),
    "outlines": [{"points": [[0, 0], [1, 0]]}],
    "outline": {"points": [[0, 0]]},
    "routeMapCreate.options": {"grid": {"columns": 2, "rows": 1}, "tiles": [1, 0]},
    "routeMapFind.options": {"costDiscs": [{"radius": 1}]},
    "columns": 2,
    "tiles": [1, 0],
    "starts": [[0, 0]],
    "entities": [Code("fixture.entity")],
    "values": [1, 2, 3],
    "positions": [1, 2, 3],
    "stride": 0,
    "simd": "scalar",
    "tick": 5,
    "rollbackSnapshot.tick": 0,
    "buffer": Code("fixture.buffer"),
    "snapshot": Code("fixture.snapshot"),
    "loadWorld.bytes": Code("fixture.save"),
    "replicaReceive.bytes": Code("fixture.welcome"),
    "replicatorUpdate.replicator": Code("fixture.new_replicator"),
}

# These succeed only within a game's function, where game_test.c tries them.
WITHIN_A_STEP = {"veer_refuse", "veer_world_edit_column", "veer_world_emit_event"}


def good_input(function, member):
    name = camel_case(member.name)
    for key in (f"{camel_case(function.name)}.{name}", name):
        if key in GOOD_INPUT:
            return GOOD_INPUT[key]
    if member.type in MODEL.enums:
        return camel_case(MODEL.enums[member.type].values[0].short_name)
    return {} if member.type in MODEL.structs else "word" if member.type == "text" else 1


def writer_for(function, case):
    """Objects come from the fixture. Without a case, the other arguments are made up."""
    args = {"dimensions": case.get("dimensions"), **case["args"]} if case else {}
    for member in function.members:
        name = camel_case(member.name)
        if member.type in MODEL.handles and member.shape == "value":
            args[name] = GOOD_INPUT.get(
                f"{camel_case(function.name)}.{name}", Code(f"fixture.{member.type.removeprefix('veer_')}")
            )
        elif not case:
            args[name] = good_input(function, member)
    return CallWriter(MODEL, function, args)


def c_function(signature, lines):
    return f"static {signature} {{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def expectations(writer, place, kind, value):
    struct = MODEL.structs.get(kind)
    if struct is None:
        compare = "SAME_BITS" if kind in ("float", "double") else "SAME"
        return [f"{compare}({place}, {writer.literal(kind, value)});"]
    if not struct.members:  # It is opaque.
        return [f"SAME({place}.opaque[{index}], {word}u);" for index, word in enumerate(value)]
    values = {"z": 0, **coordinates(value)} if kind == "veer_vec" else coordinates(value)
    return member_expectations(writer, f"{place}.", struct.members, values)


def member_expectations(writer, owner, members, values):
    lines = []
    for member in members:
        key = camel_case(member.name)
        if key not in values:
            continue
        value = values[key]
        is_indirect = not owner and (member.is_lent or member.shape != "array")
        place, count, flag = (
            variable and (f"(*{variable.name})" if is_indirect else owner + variable.name)
            for variable in (member.variable, member.count, member.flag)
        )
        if flag:
            lines.append(f"SAME({flag}, {int(value is not None)});")
        if count:
            lines.append(f"if (!SAME({count}, {len(value)})) return;")
            for index, item in enumerate(value):
                lines += expectations(writer, f"{place}[{index}]", member.type, item)
        elif value is not None:
            lines += expectations(writer, place, member.type, value)
    return lines


def corpus_case(number, case):
    function = FUNCTIONS[case["function"]]
    lines = [f'context = "case {number}, {function.name}";']
    if "after" in case:
        first = writer_for(FUNCTIONS[case["after"]["function"]], case["after"])
        lines += ["{", *first.lines, f"MUST({first.call()});", "}"]
    writer = writer_for(function, case)
    lines += writer.lines
    if "error" in case:
        status = writer.literal("veer_status", case["error"]["status"])
        lines.append(f"FAILS({writer.call()}, {status}, {c_text(case['error']['message'])});")
    else:
        # An input and an output may have one name.
        members = {member.name: member for member in function.members}.values()
        lines += [f"MUST({writer.call()});", *member_expectations(writer, "", members, case["results"])]
    return c_function(f"void case{number}(void)", lines)


def corpus_program():
    calls = [f"case{number}();" for number in range(len(CASES))]
    return [corpus_case(number, case) for number, case in enumerate(CASES)], calls


def handle_faults(function):
    for member in function.members:
        name = member.variable.name
        if member.type not in MODEL.handles or member.direction != "in":
            continue
        if member.type != "veer_entity":
            other = "replica" if member.type == "veer_flock" else "flock"
            yield Fault(name, f"{name} = fixture.{other};")
            yield Fault(name, f"{name} = fixture.destroyed;", "VEER_NOT_FOUND")
            yield Fault(name, f"{name} = UINT64_MAX;", "VEER_NOT_FOUND")
        elif member.shape == "value" and function.name not in ("veer_world_alive", "veer_replicator_id_of"):
            for wrong in ("fixture.stale_entity", "UINT64_MAX", *([] if member.is_optional else ["0"])):
                yield Fault("entity", f"{name} = {wrong};", "VEER_NOT_FOUND")


def dimension_faults(function):
    if function.parameters[0].name == "dimensions":
        yield from (Fault("dimensions", f"dimensions = {wrong};") for wrong in (0, 4))


def bad_input_case(function):
    good = [case for case in CASES if FUNCTIONS[case["function"]] is function and "error" not in case]
    writer = writer_for(function, good[1] if good else None)
    faults = [*writer.faults, *handle_faults(function), *dimension_faults(function)]
    lines = [*writer.lines, "switch (trial->number) {"]
    for number, fault in enumerate(faults, 1):
        expect = f"expect_error(trial, {c_text(fault.statement)}, {fault.status}, {c_text(fault.name)});"
        lines.append(f"case {number}: {fault.statement} {expect} break;")
    for number, (pointer, struct) in enumerate(writer.options):
        first = len(faults) + 1 + 2 * number
        lines.append(f"case {first}: {pointer} = NULL; trial->role = NO_OPTIONS; break;")
        lines.append(
            f"case {first + 1}: make_oldest(&{struct}, sizeof {struct}); trial->role = OLDEST_OPTIONS; break;"
        )
    lines += ["default: break;", "}"]
    lines += [f"memset({name}, UNTOUCHED, sizeof {name});" for name in writer.outputs]
    lines.append(f"trial->status = {writer.call()};")
    lines += [f"note_output(trial, {name}, sizeof {name});" for name in writer.outputs]

    takes_world = any(
        member.type in ("veer_world", "veer_rollback") and member.direction == "in"
        for member in function.members
    )
    is_refused_in_cast = takes_world and function.name != "veer_rollback_destroy"
    count = 1 + len(faults) + 2 * len(writer.options)
    return (
        c_function(f"void try_{function.name}(Trial* trial)", lines),
        f'run_trials("{function.name}", try_{function.name}, {count}, {int(is_refused_in_cast)});',
    )


def layout_checks(pointer_size):
    """Bindings rely on the sizes and offsets that header.py works out."""
    lines = ['context = "layout";']
    for struct in header.load(pointer_size=pointer_size).structs.values():
        lines.append(f"SAME(sizeof({struct.name}), {struct.size});")
        lines += [f"SAME(offsetof({struct.name}, {field.name}), {field.offset});" for field in struct.fields]
    return lines


def bad_input_program():
    functions = [function for function in MODEL.functions.values() if function.parameters]
    functions = [function for function in functions if function.name not in WITHIN_A_STEP]
    definitions, calls = map(list, zip(*map(bad_input_case, functions)))
    for struct in MODEL.structs.values():
        if struct.defaults:
            name = f"try_{struct.defaults}"
            signature = f"veer_status {name}(void* out, size_t size)"
            definitions.append(c_function(signature, [f"return {struct.defaults}(out, size);"]))
            calls.append(
                f'try_defaults("{struct.name}", {name}, sizeof({struct.name}), {int(struct.is_sized)});'
            )
    return definitions, calls + layout_checks(calcsize("P"))


def main(program, path):
    definitions, calls = {"corpus": corpus_program, "bad_input": bad_input_program}[program]()
    body = ["open_fixture();", *calls, "close_fixture();", "return finish();"]
    parts = [
        '#include "trials.h"\n',
        *definitions,
        c_function("int main(void)", body).removeprefix("static "),
    ]
    Path(path).write_text("\n".join(parts))


if __name__ == "__main__":
    main(*sys.argv[1:])
