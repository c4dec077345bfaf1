"""Things kept in memory, within bounds, so that a busy server's memory levels off."""

import threading
from collections.abc import Hashable
from math import inf
from typing import Generic, TypeVar

from cachetools import TTLCache

T = TypeVar("T")
_SECONDS_UNUSED = 2 * 3600


class Store(Generic[T]):
    """What has gone unused the longest is forgotten first, and anything after two hours."""

    def __init__(self, most_bytes: int, most_items: int) -> None:
        def weight(entry: tuple[T, int]) -> int:
            return min(max(entry[1], most_bytes // most_items), most_bytes)

        self._entries: TTLCache[Hashable, tuple[T, int]] = TTLCache(
            most_bytes, _SECONDS_UNUSED, getsizeof=weight
        )
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            # Storing it again restarts its time.
            self._entries[key] = entry
            return entry[0]

    def put(self, key: Hashable, value: T, size: int) -> None:
        with self._lock:
            self._entries[key] = value, size

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._entries.pop(key, None)


class Results(Store[T]):
    """A new result pushes out none that was asked for while it was being computed.

    A large table's steps may not fit in the store together, and would be repeated in turn for ever.
    So the results in use are kept beyond the bounds.
    """

    def __init__(self, most_bytes: int, most_items: int) -> None:
        super().__init__(most_bytes, most_items)
        # Those asked for since the last result came, and those asked for while it was awaited.
        self._in_use: TTLCache[Hashable, T] = TTLCache(inf, _SECONDS_UNUSED)
        self._spared: TTLCache[Hashable, T] = TTLCache(inf, _SECONDS_UNUSED)

    def get(self, key: Hashable) -> T | None:
        stored = super().get(key)
        with self._lock:
            value = self._spared.get(key) if stored is None else stored
            if value is not None:
                self._in_use[key] = value
            return value

    def put(self, key: Hashable, value: T, size: int) -> None:
        with self._lock:
            self._spared, self._in_use = self._in_use, TTLCache(inf, _SECONDS_UNUSED)
        super().put(key, value, size)

    def drop(self, key: Hashable) -> None:
        super().drop(key)
        with self._lock:
            self._in_use.pop(key, None)
            self._spared.pop(key, None)
