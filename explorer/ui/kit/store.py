"""Things kept in memory, within bounds, so that a busy server's memory levels off."""

import threading
from collections.abc import Hashable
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
