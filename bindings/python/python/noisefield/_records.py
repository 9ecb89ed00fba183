"""What a field says about itself. Members go by keyword, so that a later release can add some."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Param:
    """A number that a recipe lets its caller set.

    A vector or a colour has one for each component, named as in `town.x` and `tint.r`.
    """

    value: float
    default: float
    range: tuple[float, float] | None
    shapes_code: bool
    """Whether changing it compiles the recipe again, as when it sets `octaves`."""


@dataclass(frozen=True, kw_only=True)
class Stage:
    """A named line of a recipe."""

    channels: int
    is_color: bool
    range: tuple[float, float] | None = None
    """Its black and white, if the recipe declares them, as in `height in -200..800`."""


@dataclass(frozen=True, kw_only=True)
class StageReport:
    """One stage over a grid, with its channels pooled. The measures count finite values only."""

    name: str
    channels: int
    bounds: tuple[float, float]
    """Proved for the grid's whole box."""
    min: float
    max: float
    mean: float
    std: float
    not_finite: int
    histogram: list[int]
    """How many values lie in each of 32 equal parts of `min` to `max`."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Inspection:
    """What `Field.inspect` found. It prints as a table."""

    stages: list[StageReport]
    """In the recipe's order, so the output is last."""
    warnings: list[str]

    def __repr__(self) -> str:
        width = max(len("stage"), *(len(stage.name) for stage in self.stages))
        titles = ["proven low", "high", "min", "max", "mean", "std"]
        lines = ["stage".ljust(width) + "".join(f"{title:>12}" for title in titles)]
        for stage in self.stages:
            numbers = [*stage.bounds, stage.min, stage.max, stage.mean, stage.std]
            lines.append(stage.name.ljust(width) + "".join(f"{each:12.4g}" for each in numbers))
        return "\n".join(lines + [f"warning: {warning}" for warning in self.warnings])
