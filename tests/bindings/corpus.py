"""Keeps corpus.json, whose results come from the C++ interface. README.md describes it.

Usage: corpus.py check|update REFERENCE_PROGRAM
       corpus.py fields OUTPUT    (the names of fields, for that program)
"""

import difflib
import json
import subprocess
import sys
from pathlib import Path

import cases
import header
from header import camel_case

CORPUS = Path(__file__).with_name("corpus.json")
MODEL = header.load()
FUNCTIONS = {camel_case(name): function for name, function in MODEL.functions.items()}


def parse(text):
    """JSON, with the sign of a zero kept."""
    return json.loads(text, parse_int=lambda digits: -0.0 if digits == "-0" else int(digits))


def enum_names(kind):
    return {camel_case(value.short_name): value.value for value in MODEL.enums[kind].values}


def swap_enum(kind, value):
    """An enumerator's number for its name, and its name for its number."""
    numbers = enum_names(kind)
    return (
        numbers[value] if isinstance(value, str) else next(name for name in numbers if numbers[name] == value)
    )


def translate_item(kind, value):
    if kind in MODEL.enums:
        return swap_enum(kind, value)
    if kind == "veer_vec" and value == 0:
        return [0, 0]  # A rotation in 2D.
    if kind in MODEL.structs and isinstance(value, dict):
        return translate(MODEL.structs[kind].members, value)
    return value


def translate(members, values):
    """Between the corpus, which names enumerators, and the reference program, which numbers them."""
    translated = {}
    for member in members:
        key = camel_case(member.name)
        if key not in values or key in translated:
            continue
        if values[key] is None:
            translated[key] = None
        elif member.shape == "array":
            translated[key] = [translate_item(member.type, item) for item in values[key]]
        else:
            translated[key] = translate_item(member.type, values[key])
    return translated


def request_for(case):
    request = {**case, "args": translate(FUNCTIONS[case["function"]].members, case["args"])}
    return {**request, "after": request_for(case["after"])} if "after" in case else request


def with_answer(case, answer, is_batch):
    error = answer.get("error")
    if error:
        error["status"] = swap_enum("veer_status", error["status"])
    if (error or {}).get("status") != case.get("error", {}).get("status"):
        sys.exit(f"{json.dumps(case)}\nwas not meant to give {answer}")
    if error:
        return {**case, "error": error}
    members = FUNCTIONS[case["function"]].members
    outputs = [member for member in members if member.direction != "in"]
    if is_batch or len(outputs) > 1:
        return {**case, "results": answer["result"]}
    return {**case, "results": translate(outputs, {camel_case(outputs[0].name): answer["result"]})}


def corpus_text(reference):
    corpus = cases.all_cases(MODEL)
    for part in ("calls", "batches"):
        requests = json.dumps([request_for(case) for case in corpus[part]])
        output = subprocess.run(
            [reference], input=requests, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
        answers = zip(corpus[part], parse(output), strict=True)
        corpus[part] = [with_answer(case, answer, part == "batches") for case, answer in answers]

    def lines(part):
        return ",\n".join(json.dumps(case, separators=(",", ":")) for case in corpus[part])

    return "{\n" + ",\n".join(f'"{part}": [\n{lines(part)}\n]' for part in corpus) + "\n}\n"


def field_names():
    headers = (*cases.PURE_HEADERS, "base", "batch", "crowd")
    structs = [struct for struct in MODEL.structs.values() if struct.header in headers]
    return sorted({member.name for struct in structs for member in struct.members})


def main(command, path):
    if command == "fields":
        Path(path).write_text(
            "".join(f'VEER_FIELD({name}, "{camel_case(name)}")\n' for name in field_names())
        )
    elif command == "update":
        CORPUS.write_text(corpus_text(path), newline="\n")
    elif changes := list(
        difflib.unified_diff(CORPUS.read_text().splitlines(), corpus_text(path).splitlines(), n=0)
    ):
        sys.exit("\n".join(changes[:20]) + "\nIf the change is meant, build the target update_corpus.")


if __name__ == "__main__":
    main(*sys.argv[1:])
