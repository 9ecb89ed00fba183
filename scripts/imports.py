"""Checks that no files import each other in a cycle, and that the core's imports run one way.

A name counts as an import of the file that defines it, whichever files pass it on.
"""

import ast
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

Imports = dict[Path, set[Path]]

CORE = Path("crates/noisefield/src")
CPU_LAYERS = ["run", "plan", "kernel", "buffer"]

NOT_CODE = re.compile(r"""//[^\n]*|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
UNIT_TESTS = re.compile(
    r"^#\[cfg\(test\)\]\n[\w() ]*mod \w+(?:;| \{.*?^\})", re.DOTALL | re.MULTILINE
)
USE = re.compile(r"\buse\s+([^;]+);")
MENTION = re.compile(r"(?<![\w.])(?<!::)(?<!fn )\w+(?:::\w+)*")
ITEM = re.compile(r"\b(?:struct|enum|trait|type|fn|const|static|macro_rules!)\s+(\w+)")


@dataclass
class Module:
    """A Rust file."""

    path: Path
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    items: set[str] = field(default_factory=set)
    uses: dict[str, list[str]] = field(default_factory=dict)
    globs: list[list[str]] = field(default_factory=list)
    # Each name or path in its code.
    mentions: set[str] = field(default_factory=set)

    def read(self) -> Iterator["Module"]:
        """Fills in this module and those below it, and gives them all."""
        code = UNIT_TESTS.sub("", NOT_CODE.sub("", self.path.read_text(encoding="utf-8")))
        for tree in USE.findall(code):
            for *path, name in leaves(tree):
                if name == "*":
                    self.globs.append(path)
                else:
                    self.uses[name] = path
        names = re.findall(r"\bmod (\w+);", code)
        code = re.sub(r"\bmod \w+;", "", USE.sub("", code))
        self.items = set(ITEM.findall(code))
        self.mentions = set(MENTION.findall(code.replace("..", " ")))
        yield self
        is_folder = self.parent is None or self.path.name == "mod.rs"
        folder = self.path.parent if is_folder else self.path.with_suffix("")
        for name in names:
            file = folder / f"{name}.rs"
            self.children[name] = Module(file if file.exists() else folder / name / "mod.rs", self)
            yield from self.children[name].read()

    def find(self, path: list[str], seen: tuple[Path, ...] = ()) -> "Module | None":
        """The module that `path` names or that defines its item, unless another crate does."""
        if not path:
            return self
        first, *rest = path
        if first == "self":
            return self.find(rest)
        if first == "crate":
            return self.parent.find(path) if self.parent else self.find(rest)
        if first == "super":
            return self.parent and self.parent.find(rest)
        # A module may share its name with a function, as in `use probe::probe`.
        if first in self.children and (rest or first not in self.uses):
            child = self.children[first]
            # What a macro defines is not among the items.
            return child.find(rest) or (None if rest[0] in child.uses else child)
        if first in self.uses and self.uses[first][0] != first:
            return self.find(self.uses[first] + rest, seen)
        if first in self.uses and first in self.children:
            return self.children[first]
        if first in self.items:
            return self
        sources = [] if self.path in seen else self.globs
        modules = (self.find(glob, (*seen, self.path)) for glob in sources)
        return next(filter(None, (it.find(path, (*seen, self.path)) for it in modules if it)), None)

    def imports(self) -> set[Path]:
        paths = [mention.split("::") for mention in self.mentions]
        # A bare word is no use of the module of that name.
        paths = [path for path in paths if path[1:] or path[0] not in self.bare_modules()]
        found = (self.find(path) for path in paths)
        return {module.path for module in found if module} - {self.path}

    def bare_modules(self) -> set[str]:
        return {"crate", "super", *self.children} - set(self.uses)


def leaves(tree: str) -> Iterator[list[str]]:
    """Each path of a `use` tree, followed by the name that it gets."""
    stack: list[list[str]] = [[]]
    path: list[str] = []
    for token in re.findall(r"\w+ as \w+|\w+|[{},*]", tree + ","):
        if token == "{":
            stack.append(stack[-1] + path)
            path = []
        elif token in ",}":
            if path:
                *whole, last = stack[-1] + path
                own, _, alias = last.partition(" as ")
                whole += [] if own in ("self", "*") else [own]
                yield [*whole, alias or ("*" if own == "*" else whole[-1])]
            path = []
            if token == "}":
                stack.pop()
        else:
            path.append(token)


def rust(files: list[Path]) -> Imports:
    roots = [file for file in files if file.name in ("lib.rs", "main.rs")]
    modules = [module for root in roots for module in Module(root, None).read()]
    return {module.path: module.imports() for module in modules}


def python(file: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (file.with_name(f"{each.name}.py") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = file.parents[max(node.level - 1, 0)].joinpath(*(node.module or "").split("."))
            for each in node.names:
                places = (base / f"{each.name}.py", base / "__init__.py", Path(f"{base}.py"))
                is_stub = (base / f"{each.name}.pyi").exists()
                yield from [] if is_stub else [place for place in places if place.exists()][:1]


def javascript(file: Path) -> Iterator[Path]:
    text = file.read_text(encoding="utf-8")
    for name in re.findall(r'\b(?:from |import ?\(?)"(\.[^"]*)"', text):
        base = (file.parent / re.sub(r"\.[jt]sx?$", "", name)).resolve().relative_to(Path.cwd())
        yield from (Path(f"{base}{end}") for end in (".ts", ".tsx", ".js", "/index.ts"))


def cycles(imports: Imports) -> Iterator[str]:
    left = {file: set(others) for file, others in imports.items()}
    while True:
        try:
            return TopologicalSorter(left).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield "a cycle: " + " → ".join(map(str, cycle))
            for file, other in pairwise(cycle):
                left[file].discard(other)


def between_parts(imports: Imports, folder: Path) -> Iterator[tuple[Path, str, str]]:
    """Each file in `folder` that imports from another part of it, with the names of both parts."""
    for file, others in sorted(imports.items()):
        if folder in file.parents:
            own = file.relative_to(folder).parts[0]
            parts = {it.relative_to(folder).parts[0] for it in others if folder in it.parents}
            yield from ((file, own, other) for other in sorted(parts - {own}))


def against_order(imports: Imports, folder: Path, order: Iterable[str]) -> Iterator[str]:
    rank = {name: index for index, name in enumerate(["lib.rs", "mod.rs", *order])}
    unlisted = {it.relative_to(folder).parts[0] for it in imports if folder in it.parents} - set(
        rank
    )
    yield from (f"{folder / name} has no place in the order" for name in sorted(unlisted))
    for file, own, other in between_parts(imports, folder):
        if own in rank and other in rank and rank[other] < rank[own]:
            yield f"{file} imports {other}, which lies above {own}"


def core_order() -> list[str]:
    """The first column of the table in the architecture page."""
    page = Path("docs/architecture.md").read_text(encoding="utf-8")
    table = page.partition(f"| in `{CORE.as_posix()}/` |")[2].partition("\n\n")[0]
    cells = re.findall(r"^\|([^|]*)", table, re.MULTILINE)
    return [name for cell in cells for name in re.findall(r"`([\w.]+)/?`", cell)]


def undeclared(imports: Imports) -> Iterator[str]:
    """Imports of a folder of the core that the importer's `mod.rs` does not name."""
    for file, own, other in between_parts(imports, CORE):
        if (CORE / own).is_dir() and (CORE / other).is_dir():
            head = (CORE / own / "mod.rs").read_text(encoding="utf-8")
            said = re.search(r"\bImports ([^.]*)\.", head)
            if not said or not (f"`{other}`" in said[1] or said[1] == "every other folder"):
                yield f"{file} imports {other}, which {own}/mod.rs does not name after `Imports`"


def main() -> None:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, text=True).split("\0")
    files = [file for file in map(Path, names) if file.is_file()]
    imports = rust(files)
    readers = {".py": python, ".js": javascript, ".ts": javascript, ".tsx": javascript}
    for file in files:
        if file.suffix in readers:
            imports[file] = set(readers[file.suffix](file)).intersection(files) - {file}
    faults = [
        *cycles(imports),
        *against_order(imports, CORE, core_order()),
        *against_order(imports, CORE / "cpu", CPU_LAYERS),
        *undeclared(imports),
    ]
    print(f"{sum(map(len, imports.values()))} imports among {len(imports)} files")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
