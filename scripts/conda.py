"""Installs packages of conda-forge into a folder: `conda.py FOLDER PACKAGE...`."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, packages: list[str]) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=False)


asyncio.run(main(sys.argv[1], sys.argv[2:]))
# Rattler's threads may abort a Python that shuts down while they still run.
os._exit(0)
