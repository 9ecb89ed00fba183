"""What a wrong recipe or call raises."""

# How much of a long line is shown on each side of a fault.
_CONTEXT = 60


class RecipeError(ValueError):
    """A recipe is wrong, or past a limit. Printing it shows the place and the likely fix."""

    message: str = ""
    """The cause alone."""
    help: str | None = None
    """The likely fix."""
    line: int | None = None
    """The line of the fault, from 1."""
    column: int | None = None
    """Its first character in that line, from 1."""


class RecipeWarning(UserWarning):
    """A recipe works, but perhaps not as its author meant."""


def exception(
    blames_recipe: bool, message: str, help: str | None, recipe: str, span: tuple[int, int] | None
) -> ValueError:
    """An error of the library, where `span` counts the bytes of `recipe`."""
    lines, line, column = [message], None, None
    if span is not None:
        start, end = (len(recipe.encode()[:offset].decode()) for offset in span)
        line_start = recipe.rfind("\n", 0, start) + 1
        line, column = recipe.count("\n", 0, start) + 1, start - line_start + 1
        before = recipe[line_start:start][-_CONTEXT:].replace("\t", " ")
        after = recipe[start : start + _CONTEXT].partition("\n")[0].rstrip().replace("\t", " ")
        marks = "^" * max(1, min(end - start, len(after)))
        lines = [
            f"{message} (line {line}, column {column})",
            f"    {before}{after}",
            f"    {' ' * len(before)}{marks}",
        ]
    text = "\n".join(lines if help is None else [*lines, f"help: {help}"])
    if not blames_recipe:
        return ValueError(text)
    error = RecipeError(text)
    error.message, error.help, error.line, error.column = message, help, line, column
    return error
