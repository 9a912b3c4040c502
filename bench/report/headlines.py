"""The manual's one table of results: each row sums up the cases whose labels match its pattern."""

import re

from results import Amount, Benchmark, Comparison, Table
from tables import figure

# The row's title, its benchmarks, and a pattern for the labels.
ROWS = [
    ("A flock of 10,000, batch call", "flock3d flock2d", r"10,000: batch"),
    ("The same through `veer run`", "flock3d flock2d", r"10,000: veer run"),
    ("A flock of 100,000, batch call", "flock3d flock2d", r"100,000: batch"),
    ("A flock of 10,000 in JavaScript", "yuka", r"npm"),
    ("A crowd of 10,000, batch call", "crowd", r"10,000: batch"),
    ("The same through `veer run`", "crowd", r"10,000: veer run"),
    ("A route for a point", "routes", r"a query: Veer$"),
    ("A route for a radius of 0.45", "routes", r"a query: Veer, radius"),
    ("Its length over the shortest, mean", "routes", r"too long, mean"),
    ("Its length over the shortest, worst", "routes", r"too long, worst"),
    ("Loading a map of 1,024 × 1,024", "routes", r": Veer's load"),
    ("Its memory", "routes", r"memory"),
    ("Placing a building on it", "routes", r"a building"),
    ("`siege`: the 99th percentile", "siege", r"99th"),
    ("`siege`: the worst tick", "siege", r"worst"),
    ("`siege`: rewinding 8 ticks", "siege", r"rewinding"),
    ("`horde`: an enemy", "horde", r": horde$"),
    ("`horde`: the 99th percentile", "horde", r"99th"),
    ("`barrage`: a bullet", "barrage", r": Veer$"),
    ("`barrage`: the 99th percentile", "barrage", r"99th"),
    ("`barrage`: a bomb", "barrage", r"bomb"),
    ("A shot of a real pattern", "bulletml", r"Veer"),
    ("The three games on 2 threads", "siege horde barrage", r"2 threads"),
    ("Flocks and crowds on 2 threads", "threads", r"2 threads"),
    ("An agent among 1,000,000", "scale", r""),
    ("Each component at ten times the count, for one entity", "components growth", r""),
    ("A tick with a death in a formation of 1,024", "stalls", r"death"),
    ("A tick that moves one of 100,000 colliders", "stalls", r"moving one"),
    ("A tick with a command to one of 100,000", "stalls", r"command"),
    ("A tick with one change among 100,000 idle entities", "stalls", r"idle"),
    ("A parked unit among 100,000", "stalls", r"parked"),
    ("A fish among 10,000 pebbles", "reef", r"pebbles"),
    ("An agent in a pile of 100,000", "cliffs jams", r"(one point|one radius) against (?!a tenth)"),
    ("A game's own copy of `Seek`", "game", r"game's copy"),
    ("A game's system, with the whole step", "game", r"system"),
    ("`pursuit()` from JavaScript", "js_calls", r"pursuit"),
    ("`pursuit()` from LuaJIT", "lua_calls", r"pursuit"),
    ("Taking or restoring a snapshot, for one agent", "rollback", r""),
    ("The memory of a flock", "memory", r""),
]


def span(numbers: list[float]) -> str:
    low, high = figure(min(numbers)), figure(max(numbers))
    return low if low == high else f"{low} to {high}"


def duration(nanoseconds: list[float]) -> str:
    units = (("ms", 1e6), ("µs", 1e3), ("ns", 1))
    unit, size = next(each for each in units if max(nanoseconds) >= each[1] or each[1] == 1)
    return f"{span([each / size for each in nanoseconds])} {unit}"


def matches(pattern: str, result: Comparison | Amount) -> bool:
    against = f"{result.label} against {result.against}" if isinstance(result, Comparison) else result.label
    return any(re.search(pattern, text) for text in (result.label, against))


def row_of(title: str, results: list[Comparison | Amount]) -> list[str]:
    comparisons = [each for each in results if isinstance(each, Comparison)]
    amounts = [each for each in results if isinstance(each, Amount)]
    is_speed = bool(comparisons) and comparisons[0].kind == "speed"
    if comparisons:
        peers = " or ".join(dict.fromkeys(each.against for each in comparisons))
        cells = [duration([min(each.times) for each in comparisons])]
        relation = "as fast as" if is_speed else "the cost of"
        cells.append(f"{span([each.ratio for each in comparisons])} times {relation} {peers}")
    else:
        cells = ["", f"{span([each.amount for each in amounts])} {amounts[0].unit}"]
    targets = [each.target for each in results if each.target is not None]
    if not targets:
        return [title, *cells, ""]
    missed = sum(1 for each in results if each.met is False)
    share = "" if missed == len(targets) else f"{missed} of {len(targets)} "
    outcome = f"**{share}missed**" if missed else "met"
    return [title, *cells, f"{'at least' if is_speed else 'at most'} {max(targets):g}: {outcome}"]


def headlines(benchmarks: list[Benchmark]) -> Table:
    """Fails on a row without a result, so that none is dropped unnoticed."""
    table = [["Case", "Time", "Result", "Target"]]
    for title, names, pattern in ROWS:
        chosen = [each for each in benchmarks if each.name in names.split()]
        results = [one for each in chosen for one in each.figures if matches(pattern, one)]
        if not results:
            raise ValueError(f'no benchmark has a result for "{title}"')
        table.append(row_of(title, results))
    return table
