"""What the benchmark programs record, and the ratios that follow from it."""

from dataclasses import dataclass, field
from typing import Any, Optional

Record = dict[str, Any]
Table = list[list[str]]


@dataclass
class Comparison:
    """One contender beside another. Times are nanoseconds for one agent and step, one a round."""

    kind: str  # "speed": the other's time over this one's. "cost": the inverse.
    workload: str
    name: str
    times: list[float]
    against: str
    against_times: list[float]
    target: Optional[float]

    @staticmethod
    def read(record: Record) -> "Comparison":
        keys = ("kind", "workload", "name", "times", "against", "againstTimes", "target")
        return Comparison(*(record[key] for key in keys))

    def _ratio_of(self, time: float, against_time: float) -> float:
        return against_time / time if self.kind == "speed" else time / against_time

    @property
    def label(self) -> str:
        return f"{self.workload}: {self.name}"

    @property
    def ratio(self) -> float:
        """Of the two best times."""
        return self._ratio_of(min(self.times), min(self.against_times))

    @property
    def spread(self) -> tuple[float, float]:
        """The lowest and the highest ratio within one round."""
        ratios = list(map(self._ratio_of, self.times, self.against_times))
        return min(ratios), max(ratios)

    @property
    def met(self) -> Optional[bool]:
        if self.target is None:
            return None
        return self.ratio >= self.target if self.kind == "speed" else self.ratio <= self.target


@dataclass
class Amount:
    """A figure that should stay within `target`."""

    label: str
    amount: float
    unit: str
    target: float

    @property
    def met(self) -> bool:
        return self.amount <= self.target


@dataclass
class Benchmark:
    name: str
    comparisons: list[Comparison] = field(default_factory=list)
    amounts: list[Amount] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    def add(self, record: Record) -> None:
        if record["kind"] == "table":
            self.tables.append(record["rows"])
        elif record["kind"] == "amount":
            self.amounts.append(Amount(record["name"], record["amount"], record["unit"], record["target"]))
        else:
            self.comparisons.append(Comparison.read(record))

    @property
    def figures(self) -> list[Comparison | Amount]:
        return [*self.comparisons, *self.amounts]

    @property
    def with_targets(self) -> list[Comparison | Amount]:
        return [each for each in self.figures if each.target is not None]

    def as_json(self) -> Record:
        return {
            "name": self.name,
            "comparisons": [
                {**vars(each), "ratio": each.ratio, "spread": each.spread, "met": each.met}
                for each in self.comparisons
            ],
            "amounts": [{**vars(each), "met": each.met} for each in self.amounts],
            "tables": self.tables,
        }
