"""Running any number of tasks, with only so many handed out at a time."""

import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from dask.system import CPU_COUNT

if TYPE_CHECKING:
    from distributed import Client

# Enough to keep a large cluster busy, and few enough that neither the client nor the scheduler
# grows with the job.
_IN_FLIGHT = 2048


def share(value: object, client: "Client | None") -> object:
    """What stands for `value` among a task's arguments. A worker gets it once, and keeps it.

    Unlike scattered data, it outlives the workers that hold it.
    """
    return value if client is None else client.submit(partial(_same, value), pure=False)


def _same(value: object) -> object:
    return value


def run(
    tasks: Iterator[tuple[Any, ...]], client: "Client | None", on_done: Callable[[], Any]
) -> None:
    """Each task is a function, then its arguments.

    Stops at the first failure, or at Ctrl-C, and cancels what has not begun.
    """
    pending: set[Any] = set()
    if client is None:
        threads = ThreadPoolExecutor(CPU_COUNT)
        try:
            for future in _as_done(itertools.starmap(threads.submit, tasks), pending):
                future.result()
                on_done()
        finally:
            threads.shutdown(cancel_futures=True)
    else:
        try:
            for future in _as_done((client.submit(*task, pure=False) for task in tasks), pending):
                # Fetching a result is a trip to its worker, and only a failure has news.
                if future.status != "finished":
                    future.result()
                on_done()
        except BaseException:
            client.cancel(list(pending))
            raise


def _as_done(futures: Iterator[Any], pending: set[Any]) -> Iterator[Any]:
    """Each future once it is done. Those that were drawn, and are not done yet, are `pending`."""
    done: SimpleQueue[Any] = SimpleQueue()
    while True:
        for future in itertools.islice(futures, _IN_FLIGHT - len(pending)):
            pending.add(future)
            future.add_done_callback(done.put)
        if not pending:
            return
        future = done.get()
        pending.remove(future)
        yield future
