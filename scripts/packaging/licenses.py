"""Prints the licences of all that a crate links: `licenses.py CRATE [TARGET]`."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

PREFACE = """\
This package has the following compiled in, besides noisefield.

The Rust standard library, by the Rust Project Contributors, under the Apache License 2.0.
Its text is in LICENSE-APACHE, beside this file.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked(crate: str, target: str = "host-tuple") -> list[dict[str, Any]]:
    """Other people's crates, less those that only run during the build."""
    options = ["--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}"]
    names = {tuple(line.split()[:2]) for line in cargo("tree", "-p", crate, *options).splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))[
        "packages"
    ]
    return [p for p in packages if p["source"] and (p["name"], f"v{p['version']}") in names]


def texts(package: dict[str, Any]) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    is_notice = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE).match
    paths = [path for path in sorted(folder.rglob("*")) if is_notice(path.name) and path.is_file()]
    if paths:
        return [path.read_text(encoding="utf-8").strip() for path in paths]
    authors = ", ".join(package["authors"]) or f"the authors of {package['name']}"
    for license, file in [("Apache-2.0", "LICENSE-APACHE"), ("MIT", "LICENSE-MIT")]:
        if license in re.split(" OR |/", package["license"]):
            return [f"Copyright (c) {authors}\nUnder the terms that {file}, beside this file, has."]
    sys.exit(f"{package['name']} {package['version']} ships no text of its licence")


users: defaultdict[str, list[str]] = defaultdict(list)
for package in linked(*sys.argv[1:]):
    for text in texts(package):
        users[text].append(f"{package['name']} {package['version']} ({package['license']})")
sections = ["\n".join(["=" * 80, *names, "-" * 80, text, ""]) for text, names in users.items()]
sys.stdout.buffer.write("\n".join([PREFACE, *sections]).encode())
