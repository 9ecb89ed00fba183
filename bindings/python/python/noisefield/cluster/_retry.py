"""Trying again, since among a million requests to an object store some will fail."""

import errno
import random
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Seconds between tries, at most.
_WAITS = (0.1, 0.4, 1.6, 6.4)

# Each file system has passing errors of its own, so it is the lasting ones that are named.
_LASTING = (FileExistsError, FileNotFoundError, MemoryError, PermissionError, TypeError, ValueError)
_LASTING_CODES = (errno.EDQUOT, errno.EFBIG, errno.ENOSPC, errno.ENOTDIR, errno.EROFS)


def retried(request: Callable[[], T]) -> T:
    """`request` must be safe to repeat."""
    for wait in _WAITS:
        try:
            return request()
        except Exception as error:
            if isinstance(error, _LASTING) or getattr(error, "errno", None) in _LASTING_CODES:
                raise
        # By chance, so that workers which failed together do not come back together.
        time.sleep(wait * random.SystemRandom().uniform(0.5, 1))
    return request()
