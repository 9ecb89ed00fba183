"""The format version of all that outlives a process: pickles, dicts and Zarr attributes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

# The latest that are read. A field without images is written as format 1.
FORMATS = {"field": 2, "grid": 1, "store": 1}


def check_format(description: object, noun: str) -> None:
    found = description.get("format") if isinstance(description, Mapping) else None
    if type(found) is not int or found < 1:
        raise ValueError(f"this does not describe a {noun}: it has no `format`")
    if found > (latest := FORMATS[noun]):
        raise ValueError(
            f"this {noun} has format {found}, and this noisefield reads {latest}; upgrade it"
        )


@contextmanager
def reading(description: object, noun: str) -> Iterator[None]:
    """Checks the format. In the block, a part that is missing or of a wrong type is then damage."""
    check_format(description, noun)
    try:
        yield
    except (AttributeError, KeyError, OverflowError, TypeError) as error:
        raise ValueError(f"this description of a {noun} is damaged: {error!r}") from error
