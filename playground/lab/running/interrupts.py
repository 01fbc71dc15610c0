"""Breaking into rules that do not end, as Ctrl-C does, but in any thread."""

import ctypes
import threading
from typing import Self


class Alarm:
    """Once set, it interrupts the thread inside its `with` block, if that is still there."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._thread: int | None = None
        self._timer: threading.Timer | None = None

    def __enter__(self) -> Self:
        self._thread = threading.get_ident()
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._thread = None
        if self._timer:
            self._timer.cancel()
            self._timer.join()

    def set(self, seconds: float) -> None:
        with self._lock:
            if self._thread is not None and self._timer is None:
                self._timer = threading.Timer(seconds, self._ring)
                self._timer.daemon = True
                self._timer.start()

    def _ring(self) -> None:
        with self._lock:
            if self._thread is not None:
                thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(KeyboardInterrupt)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
