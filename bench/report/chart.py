"""A bar for every gain in speed that has a target."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from results import Benchmark, Comparison
from tables import figure

MET, MISSED, INK = "#3a86c8", "#e4572e", "#222222"
INCHES_A_BAR = 0.21
BARS_A_HEADING = 2.5


def draw_panel(axes: Axes, name: str, comparisons: list[Comparison]) -> None:
    longest = max(max(each.spread[1], each.target or 0) for each in comparisons)
    for row, each in enumerate(comparisons):
        axes.barh(row, each.ratio, height=0.72, color=MET if each.met else MISSED)
        axes.plot(each.spread, (row, row), color=INK, linewidth=0.9)
        axes.plot((each.target, each.target), (row - 0.46, row + 0.46), color=INK, linewidth=2)
        axes.text(longest * 1.02, row, f"{figure(each.ratio)}  (against {each.against})", va="center")
    axes.set_yticks(range(len(comparisons)), [each.label for each in comparisons])
    axes.set(xlim=(0, longest * 1.01), ylim=(len(comparisons) - 0.5, -0.5), xticks=[])
    axes.set_title(f"{name}: times as fast", loc="left", fontsize=9, fontweight="bold", pad=3)
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def draw_chart(benchmarks: list[Benchmark], path: Path) -> bool:
    """Writes nothing, and returns False, if no ratio has a target."""
    panels = [
        (each.name, [one for one in each.comparisons if one.target and one.kind == "speed"]) for each in benchmarks
    ]
    panels = [(name, comparisons) for name, comparisons in panels if comparisons]
    if not panels:
        return False
    bars = [len(comparisons) for _, comparisons in panels]
    height = INCHES_A_BAR * (sum(bars) + BARS_A_HEADING * (len(bars) + 1))
    # Text stays text, and equal figures give an equal file.
    with matplotlib.rc_context({"font.size": 8, "svg.fonttype": "none", "svg.hashsalt": "veer"}):
        chart = Figure(figsize=(9, height), layout="constrained")
        grid = chart.add_gridspec(len(bars) + 1, 1, height_ratios=[1, *bars])
        for row, (name, comparisons) in enumerate(panels, start=1):
            draw_panel(chart.add_subplot(grid[row]), name, comparisons)
        keys = [
            Patch(color=MET, label="met"),
            Patch(color=MISSED, label="missed"),
            Line2D([], [], color=INK, marker="|", markeredgewidth=2, markersize=9, linestyle="", label="target"),
            Line2D([], [], color=INK, linewidth=0.9, label="spread over the rounds"),
        ]
        chart.legend(handles=keys, loc="upper center", ncols=len(keys), frameon=False)
        chart.savefig(path, metadata={"Date": None, "Creator": None})
    return True
