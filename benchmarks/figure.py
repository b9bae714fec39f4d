"""One measured value beside its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    label: str
    value: float
    unit: str
    at_most: float | None = None
    detail: str = ""

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def __str__(self) -> str:
        digits = 0 if self.value >= 100 or not self.value else 2
        line = f"{self.label}: {self.value:,.{digits}f} {self.unit}".strip()
        if self.at_most is not None:
            line += f" (target {self.at_most:,}: {'MISSED' if self.missed else 'met'})"
        return f"{line}  [{self.detail}]" if self.detail else line
