"""Results as Markdown tables, padded so that they read as well in a terminal."""

from results import Amount, Benchmark, Comparison, Table


def figure(number: float) -> str:
    """Three digits, or the whole number if it has more."""
    decimals = 0 if number >= 99.95 else 1 if number >= 9.995 else 2
    return f"{number:,.{decimals}f}"


def verdict(result: Comparison | Amount) -> str:
    if result.target is None:
        return ""
    bound = "at least" if isinstance(result, Comparison) and result.kind == "speed" else "at most"
    return f"{bound} {result.target:g}: {'met' if result.met else '**missed**'}"


def comparison_table(comparisons: list[Comparison]) -> Table:
    ratio = "Times as fast" if comparisons[0].kind == "speed" else "Times the cost"
    rows = [["Case", "ns", "Against", "ns", ratio, "Spread", "Target"]]
    for each in comparisons:
        times = [figure(min(each.times)), each.against, figure(min(each.against_times))]
        spread = " to ".join(map(figure, each.spread))
        rows.append([each.label, *times, figure(each.ratio), spread, verdict(each)])
    return rows


def amount_table(amounts: list[Amount]) -> Table:
    rows = [[each.label, figure(each.amount), verdict(each)] for each in amounts]
    return [["Case", amounts[0].unit.capitalize(), "Target"], *rows]


def markdown(table: Table) -> str:
    """Columns of figures are set to the right."""
    columns = []
    for heading, *cells in zip(*table):
        width = max(3, len(heading), *map(len, cells))
        if all(cell[:1].isdigit() for cell in cells):
            columns.append([text.rjust(width) for text in (heading, "-" * (width - 1) + ":", *cells)])
        else:
            columns.append([text.ljust(width) for text in (heading, "-" * width, *cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns))


def describe(benchmark: Benchmark) -> str:
    by_kind = ([each for each in benchmark.comparisons if each.kind == kind] for kind in ("speed", "cost"))
    tables = [comparison_table(comparisons) for comparisons in by_kind if comparisons]
    if benchmark.amounts:
        tables.append(amount_table(benchmark.amounts))
    return "\n\n".join(map(markdown, tables + benchmark.tables))


def summary(benchmarks: list[Benchmark]) -> str:
    results = [(benchmark.name, each) for benchmark in benchmarks for each in benchmark.with_targets]
    missed = [["Missed", "Benchmark", "Figure", "Target"]]
    for name, each in results:
        if not each.met:
            reached = each.ratio if isinstance(each, Comparison) else each.amount
            missed.append([each.label, name, figure(reached), verdict(each).split(":")[0]])
    count = f"Targets met: {len(results) - len(missed) + 1} of {len(results)}."
    return f"{count}\n\n{markdown(missed)}" if len(missed) > 1 else count
