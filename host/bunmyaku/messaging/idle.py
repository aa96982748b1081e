"""Giving the host's memory back when the user has stopped reading."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class IdleExit:
    """Ends the process after a time without work. A thread, since Windows cannot wait on a pipe with a time-out."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self._busy = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def postponed(self) -> Iterator[None]:
        with self._busy:
            yield
            self._deadline = time.monotonic() + self._seconds

    def _watch(self) -> None:
        while True:
            time.sleep(max(self._deadline - time.monotonic(), 0))
            with self._busy:
                if time.monotonic() >= self._deadline:
                    os._exit(0)
