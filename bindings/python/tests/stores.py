"""Stores that fail on cue. As a script, it is a bake on a cluster whose client gets killed."""

import errno
import os
import signal
import sys
from collections import Counter
from pathlib import Path
from typing import ClassVar

from distributed import Client
from fsspec import AbstractFileSystem
from support import MIXED
from zarr.storage import LocalStore

from noisefield import Field, Grid
from noisefield.cluster import bake

FIELD = Field(f"param gain = 1; height = gain * ({MIXED}); vec(height, x)", seed=3)
GRID = Grid((70, 50), 0.1, start=(-4, 5), time=0.6)
CHUNK_SIZE = (16, 16)
FATAL_KEY = "field/c/2/1/0"


class FullStore(LocalStore):
    async def set(self, key, value):
        if key == FATAL_KEY:
            raise OSError(errno.ENOSPC, "the disk is full")
        await super().set(key, value)


class FlakyStore(LocalStore):
    """Fails the first write of every key, and for a while all those of one chunk."""

    outage = 3

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.tries = Counter()

    async def set(self, key, value):
        self.tries[key] += 1
        if self.tries[key] <= (self.outage if key == FATAL_KEY else 1):
            raise ConnectionResetError("slow down")
        await super().set(key, value)


class Bucket(AbstractFileSystem):
    """Flat keys, listed as s3fs lists them: the marker of a folder is a key that ends in `/`."""

    protocol = "bucket"
    objects: ClassVar = {}

    def ls(self, path, detail=True, **options):
        prefix, found = self._strip_protocol(path) + "/", {}
        for key in [key for key in list(self.objects) if key.startswith(prefix)]:
            head, slash, _ = key.removeprefix(prefix).partition("/")
            kind = "directory" if slash else "file"
            found[prefix + head] = {"name": prefix + head, "type": kind, "size": 0}
        if not found:
            raise FileNotFoundError(path)
        return list(found.values() if detail else found)

    def cat_file(self, path, start=None, end=None, **options):
        if path not in self.objects:
            raise FileNotFoundError(path)
        return self.objects[path][start:end]

    def pipe_file(self, path, value, **options):
        self.objects[path] = value


class KillingStore(LocalStore):
    """Halfway through the first write of one chunk, kills the `victim` or else the writer."""

    victim = None

    async def set(self, key, value):
        cue = self.root.with_name("killed")
        if key == FATAL_KEY and not cue.exists():
            cue.touch()
            torn = self.root / f"{key}.0123.partial"
            torn.parent.mkdir(parents=True, exist_ok=True)
            torn.write_bytes(value.to_bytes()[:100])
            os.kill(self.victim or os.getpid(), signal.SIGKILL)
            raise PermissionError("the chunk was not written, and is not tried again")
        await super().set(key, value)


if __name__ == "__main__":
    store = KillingStore(Path(sys.argv[1]))
    store.victim = os.getpid()
    bake(FIELD, GRID, store, chunk_size=CHUNK_SIZE, client=Client(sys.argv[2]), progress=False)
