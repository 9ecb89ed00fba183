"""What a store says of its bake, and whether that is the bake which is asked for."""

import hashlib
import json
import re
from typing import Any

from .._field import Field, Record
from .._grid import Grid

_LAYOUT = re.compile(r"[\s;]+")


def describe(field: Field, grid: Grid, record: Record) -> dict[str, Any]:
    return {"format": 1, "field": _describe_field(field, record), "grid": grid.to_dict()}


def differences(stored: dict[str, Any], field: Field, grid: Grid) -> list[str]:
    """A comment, or a stage that is not baked, makes none."""
    theirs: dict[str, Any] = stored["field"]
    if "digest" in theirs:
        ours = _describe_field(field, "none")
    else:
        own = field._summary().get("images", {})
        if any(own.get(name) != image for name, image in theirs.get("images", {}).items()):
            return ["field images"]
        earlier = Field._from(theirs, field._images)
        theirs, ours = (each._excerpt()._summary() for each in (earlier, field))
    pairs = {"field": (theirs, ours), "grid": (stored["grid"], grid.to_dict())}
    return [
        f"{part} {key}"
        for part, (found, wanted) in pairs.items()
        for key, value in wanted.items()
        if found.get(key) != value
    ]


def _describe_field(field: Field, record: Record) -> dict[str, Any]:
    match record:
        case "needed":
            excerpt = field._excerpt()
            # Where only the layout would change, the stored field still equals the given one.
            is_whole = _LAYOUT.sub("", excerpt.recipe) == _LAYOUT.sub("", field.recipe)
            return (field if is_whole else excerpt)._summary()
        case "full":
            return field._summary()
        case "none":
            # Of the whole text, since a later release may cut excerpts in another way.
            whole = json.dumps(field._summary(), sort_keys=True)
            return {"digest": hashlib.sha256(whole.encode()).hexdigest()}
    raise ValueError(f"a record is `needed`, `full` or `none`, not `{record}`")
