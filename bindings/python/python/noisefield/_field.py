"""A compiled recipe, with its seed and params."""

import dataclasses
import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _picture
from ._arrays import Samples
from ._errors import RecipeWarning
from ._grid import Grid
from ._images import Image
from ._records import Inspection, Param, Stage, StageReport
from ._stored import reading

Record: TypeAlias = Literal["needed", "full", "none"]
_Target: TypeAlias = Literal[
    "glsl", "glsl-es", "wgsl", "hlsl", "shadertoy", "three", "tsl", "godot", "unity"
]
_Range: TypeAlias = tuple[float, float]
_Value: TypeAlias = float | Sequence[float] | str
_Images: TypeAlias = Mapping[str, Image]

# A change to the output: the name of the method that made it, and its argument.
_Edit: TypeAlias = tuple[str, Any]
_EDITS: dict[str, Any] = {
    "outputs": _core.Compiled.outputs,
    "tiled": _core.Compiled.tiled,
    "derive": _core.Compiled.derive,
}


def presets() -> dict[str, str]:
    """The name of each built-in recipe, with what it shows."""
    return dict(_core.presets())


class Field(_core.Callable):
    """A function of `x`, `y`, `z` and `t`, compiled from a recipe. It never changes.

    Call it as `field(x, y, z, t, *, out=None, threads=1)`; an input that is left out is 0.
    Numbers give a float, or a tuple for several channels. Arrays broadcast and give `float32`,
    with a last axis for several channels. Inputs that each follow an axis of their own, as those
    of `np.ogrid` do, are many times faster. `threads=None` uses all cores.

    Args:
        recipe: The recipe's text.
        seed: Any whole number of up to 64 bits.
        params: Values for the recipe's params, by name: numbers, vectors, or colours as "#3f7a3a".
        images: An array for each `image` of the recipe, as `[y][x]` or `[y][x][channel]`, with its
            first row at v = 0. Unsigned whole numbers read as 0..1.

    Raises:
        RecipeError: The recipe is wrong, or past a limit.
    """

    __slots__ = ("__weakref__", "_edits", "_images")
    _edits: tuple[_Edit, ...]
    _images: _Images

    def __new__(
        cls,
        recipe: str,
        *,
        seed: int = 0,
        params: Mapping[str, _Value] | None = None,
        images: Mapping[str, ArrayLike] | None = None,
    ) -> Self:
        given = {name: Image.of(name, array) for name, array in (images or {}).items()}
        return cls._of(_set(_compile(recipe, given), seed, params), (), given, known_warnings=[])

    @classmethod
    def preset(
        cls, name: str, *, seed: int = 0, params: Mapping[str, _Value] | None = None
    ) -> Self:
        """The field of a built-in recipe: see `presets()`."""
        compiled = _set(_compile(_core.preset(name), {}), seed, params)
        return cls._of(compiled, (), {}, known_warnings=[])

    @classmethod
    def open(
        cls, path: str | PathLike[str], *, seed: int = 0, params: Mapping[str, _Value] | None = None
    ) -> Self:
        """The field of a recipe's file, with the files that it imports and its images."""
        compiled = _core.Compiled.open(path, Path(path).read_bytes().decode())
        images = {name: Image(pixels) for name, pixels in compiled.images}
        return cls._of(_set(compiled, seed, params), (), images, known_warnings=[])

    @classmethod
    def _of(
        cls,
        compiled: _core.Compiled,
        edits: tuple[_Edit, ...],
        images: _Images,
        known_warnings: Sequence[str] | None = None,
    ) -> Self:
        """Warns the public method's caller of all but the known warnings, if those are given."""
        if known_warnings is not None:
            for message in compiled.warnings:
                if message not in known_warnings:
                    warnings.warn(message, RecipeWarning, stacklevel=3)
        field = super().__new__(cls, compiled)
        field._edits = edits
        field._images = {name: images[name] for name, _ in compiled.images} if images else {}
        return field

    def with_seed(self, seed: int) -> Self:
        """The same field with another seed. Compiles nothing."""
        return self._of(self._compiled.with_seed(_signed(seed)), self._edits, self._images)

    def with_params(self, /, **values: _Value) -> Self:
        """The same field with those params set. Compiles only for one that shapes the code."""
        compiled = _with_params(self._compiled, values)
        return self._of(compiled, self._edits, self._images, self._compiled.warnings)

    def outputs(self, *stages: str) -> Self:
        """The field whose channels are those stages, evaluated in one pass that shares their work.

        The stages are as the recipe has them, so this is refused after `tiled` or `derive`.
        """
        if not all(isinstance(stage, str) for stage in stages):
            raise TypeError('`outputs` takes one argument for each name, as in outputs("a", "b")')
        edits = (("outputs", stages),)
        return self._of(
            self._compiled.outputs(stages), edits, self._images, self._compiled.warnings
        )

    def tiled(self, x: float = 0, y: float = 0, z: float = 0, t: float = 0) -> Self:
        """The field inside `tile`, repeating after these sizes. 0 is for never."""
        compiled = self._compiled.tiled((x, y, z, t))
        edits = (*self._edits, ("tiled", tuple(map(float, (x, y, z, t)))))
        return self._of(compiled, edits, self._images, self._compiled.warnings)

    def derive(self, expression: str) -> Self:
        """The field of an expression in which `output` is this one, as in `"normal(output)"`."""
        edits = (*self._edits, ("derive", expression))
        compiled = self._compiled.derive(expression)
        return self._of(compiled, edits, self._images, self._compiled.warnings)

    @property
    def recipe(self) -> str:
        """The text that was compiled."""
        return self._compiled.recipe

    @property
    def seed(self) -> int:
        """The seed, from 0 to 2**32 - 1."""
        return self._compiled.seed

    @property
    def channels(self) -> int:
        """How many numbers a sample has."""
        return self._compiled.channels

    @property
    def is_color(self) -> bool:
        """Whether the channels are an sRGB colour, and not data."""
        return self._compiled.is_color

    @property
    def params(self) -> dict[str, Param]:
        """The recipe's params, in order."""
        return {
            name: Param(value=value, default=default, range=limits, shapes_code=shapes_code)
            for name, value, default, limits, shapes_code in self._compiled.params
        }

    @property
    def stages(self) -> dict[str, Stage]:
        """The recipe's named lines in order, so its own output is last."""
        return {
            name: Stage(channels=channels, is_color=is_color, range=declared)
            for name, channels, is_color, declared in self._compiled.stages
        }

    @property
    def area(self) -> Grid | None:
        """The grid of the recipe's `area`, if it declares one."""
        if (area := self._compiled.area) is None:
            return None
        size, (corner, sides) = area
        return Grid(size[:2], step=sides[0] / (size[0] - 1), origin=corner)

    def prepare(self, progress: Callable[[float], object] | None = None) -> None:
        """Computes the rasters of `erode`, `blur` and their like now, and not at the first sample.

        `progress` hears the share that is done, and must not sample this field. An exception in
        it stops the work, as Ctrl-C does.
        """
        self._compiled.prepare(progress)

    def fill(self, grid: Grid, *, out: Samples | None = None, threads: int | None = 1) -> Samples:
        """The samples of a grid, as `[z][y][x][channel]` without the axes that it lacks."""
        return _arrays.on_grid(self._compiled, checked_grid(grid), out, threads)

    def sample(
        self,
        points: ArrayLike,
        *,
        time: float = 0.0,
        out: Samples | None = None,
        threads: int | None = 1,
    ) -> Samples:
        """The samples at points whose last axis is x to t. `time` is for those without a t."""
        return _arrays.at_rows(self._compiled, points, time, out, threads)

    def scatter(
        self,
        spacing: float,
        x: _Range,
        y: _Range,
        *,
        density: str | None = None,
        stages: Sequence[str] = (),
    ) -> NDArray[np.float64]:
        """Points no two of which are closer than `spacing`, as `[point][column]`.

        The columns are x, y, a random number from 0 up to 1, then the channels of `stages`. The
        stage `density` is the share of points to keep. `x` and `y` are `(low, high)`, with `high`
        left out, and regions that are made apart give exactly the points of the whole.
        """
        region = [_ends("x", x), _ends("y", y)]
        names = [stages] if isinstance(stages, str) else list(stages)
        numbers, columns = self._compiled.scatter(spacing, region, density, names)
        return np.frombuffer(numbers, np.float64).reshape(-1, columns)

    def _call(
        self,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        z: ArrayLike | None = None,
        t: ArrayLike | None = None,
        *,
        out: Samples | None = None,
        threads: int | None = 1,
    ) -> Samples | float | tuple[float, ...]:
        """Every call that is not on plain numbers alone."""
        values = _arrays.at_inputs(self._compiled, (x, y, z, t), out, threads)
        if out is not None or values.ndim > (self.channels > 1):
            return values
        return tuple(values.tolist()) if values.ndim else float(values)

    @overload
    def bounds(self, grid: Grid, /) -> _Range: ...
    @overload
    def bounds(
        self, x: _Range = ..., y: _Range = ..., z: _Range = ..., t: _Range = ...
    ) -> _Range: ...
    def bounds(
        self, x: Grid | _Range = (0, 0), y: _Range = (0, 0), z: _Range = (0, 0), t: _Range = (0, 0)
    ) -> _Range:
        """A low and a high value that no channel of any sample in a box passes.

        The box is a grid's, or has `(low, high)` for each input that is not 0.
        """
        if isinstance(x, Grid):
            if any(ends != (0, 0) for ends in (y, z, t)):
                raise TypeError("`bounds` takes a grid or ranges, not both")
            return self._compiled.grid_bounds(x)
        return self._compiled.bounds(list(map(_ends, "xyzt", (x, y, z, t))))

    def inspect(self, grid: Grid) -> Inspection:
        """Measures each stage over a grid, on all cores, and says what spoils the picture."""
        stages, found = self._compiled.inspect(checked_grid(grid))
        return Inspection(stages=list(map(_stage_report, stages)), warnings=found)

    def shader(
        self,
        target: _Target,
        *,
        name: str = "field",
        exact: bool = False,
        record: Record = "needed",
    ) -> str:
        """Source that defines `field(p, seed)` in a language, or a whole file for a host.

        `exact` asks for the slower form that keeps the CPU's bits. `record` is how much of the
        recipe the source holds: `"needed"` has no comments, and no unused stages or params.
        """
        return self._compiled.shader(target, name, exact, record)[0]

    def textures(self, target: _Target, *, name: str = "field") -> dict[str, Samples]:
        """The textures that the `shader` declares, by name, as `[row][column]`."""
        _, textures = self._compiled.shader(target, name, False, "needed")
        return {name: Image(pixels).array()[..., 0] for name, pixels in textures}

    def to_dict(self) -> dict[str, Any]:
        """A description, with the images, that JSON can hold and every later release reads."""
        return self._describe(Image.to_dict)

    def _summary(self) -> dict[str, Any]:
        """The same with a digest in place of each image's pixels."""
        return self._describe(lambda image: image.summary)

    def _describe(self, of_image: Callable[[Image], object]) -> dict[str, Any]:
        description = {
            "format": 1,
            "recipe": self.recipe,
            "seed": self.seed,
            "params": {name: value for name, value, *_ in self._compiled.params},
            "edits": [
                [method, argument if isinstance(argument, str) else list(argument)]
                for method, argument in self._edits
            ],
        }
        images = {name: of_image(image) for name, image in self._images.items()}
        return description | ({"format": 2, "images": images} if images else {})

    @classmethod
    def from_dict(
        cls, description: Mapping[str, Any], *, images: Mapping[str, ArrayLike] | None = None
    ) -> Self:
        """The field that `to_dict` described. A Zarr store's description needs its `images`."""
        given = {name: Image.of(name, array) for name, array in (images or {}).items()}
        with reading(description, "field"):
            for name, stored in description.get("images", {}).items():
                if name not in given:
                    given[name] = Image.from_dict(name, stored)
                elif given[name].summary["sha256"] != stored["sha256"]:
                    raise ValueError(f"the image `{name}` is not the one that was described")
        return cls._from(description, given)

    @classmethod
    def _from(cls, description: Mapping[str, Any], images: _Images) -> Self:
        with reading(description, "field"):
            compiled = _compile(description["recipe"], images)
            compiled = _with_params(_set(compiled, description["seed"]), description["params"])
            edits = tuple(
                (method, argument if isinstance(argument, str) else tuple(argument))
                for method, argument in description["edits"]
            )
            for method, argument in edits:
                compiled = _EDITS[method](compiled, argument)
        return cls._of(compiled, edits, images)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_dict, (self.to_dict(),)

    def __eq__(self, other: object) -> bool:
        return self._summary() == other._summary() if isinstance(other, Field) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.recipe, self.seed, self._edits, *self._compiled.params))

    def __repr__(self) -> str:
        changed = {name: p.value for name, p in self.params.items() if p.value != p.default}
        text = f"Field({self.recipe!r}, seed={self.seed}"
        text += f", params={changed}" if changed else ""
        text += f", images={self._summary()['images']})" if self._images else ")"
        for method, argument in self._edits:
            arguments = [argument] if isinstance(argument, str) else argument
            text += f".{method}({', '.join(map(repr, arguments))})"
        return text

    def _repr_png_(self) -> bytes:
        chosen = self._chosen_stages() or [list(self.stages)[-1]]
        is_derived = any(method == "derive" for method, _ in self._edits)
        derived, stages = Stage(channels=self.channels, is_color=self.is_color), self.stages
        shown = [derived] if is_derived else [stages[name] for name in chosen]
        return _picture.png(self._compiled, shown)

    def _chosen_stages(self) -> Sequence[str]:
        """Those given to `outputs`. None at all stand for the recipe's output."""
        return next((names for method, names in self._edits if method == "outputs"), ())

    def _excerpt(self) -> Self:
        """The same field, from a recipe that has no comments, and nothing that it does not use."""
        recipe = self._compiled.excerpt(self._chosen_stages())
        whole = self._summary()
        params = {name: whole["params"][name] for name, *_ in _compile(recipe, self._images).params}
        return self._from(whole | {"recipe": recipe, "params": params}, self._images)


def checked_grid(grid: object) -> Grid:
    if not isinstance(grid, Grid):
        raise TypeError(f"expected a Grid, such as Grid((256, 256), step=1 / 32), not {grid!r:.60}")
    return grid


def _compile(recipe: str, images: _Images) -> _core.Compiled:
    if not isinstance(recipe, str):
        raise TypeError(f"a recipe is a str, such as Path(…).read_text(), not {recipe!r:.60}")
    return _core.Compiled(recipe, {name: image.pixels for name, image in images.items()})


def _set(
    compiled: _core.Compiled, seed: int, params: Mapping[str, _Value] | None = None
) -> _core.Compiled:
    return _with_params(compiled.with_seed(_signed(seed)), params or {})


def _with_params(compiled: _core.Compiled, values: Mapping[str, Any]) -> _core.Compiled:
    for name, value in values.items():
        if isinstance(value, str) and value.startswith("#"):
            compiled = compiled.with_color(name, value)
        else:
            compiled = compiled.with_vector(name, list(value) if np.ndim(value) else [value])
    return compiled


def _stage_report(values: Sequence[Any]) -> StageReport:
    members = (member.name for member in dataclasses.fields(StageReport))
    return StageReport(**dict(zip(members, values, strict=True)))


def _signed(seed: int) -> int:
    if not -(2**63) <= operator.index(seed) < 2**64:
        raise ValueError(f"a seed has 64 bits, from {-(2**63)} to {2**64 - 1}, unlike {seed}")
    return (operator.index(seed) + 2**63) % 2**64 - 2**63


def _ends(name: str, ends: _Range) -> _Range:
    try:
        low, high = ends
    except (TypeError, ValueError):
        raise TypeError(f"`{name}` must be a pair (low, high), not {ends!r:.60}") from None
    return low, high
