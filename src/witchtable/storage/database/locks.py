"""One server to a database: two would each run its bots and timers."""

import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path

from filelock import FileLock, Timeout

from witchtable.storage.database.files import identity
from witchtable.storage.errors import StoreError

_SECONDS_TO_LET_GO = 1.0  # a server that has just been killed may hold on for a moment


class ServerLock(ABC):
    """A server's claim on a database. It ends with the process, so a crash leaves nothing."""

    def __init__(self, database_name: str) -> None:
        self._refusal = f"Another Witchtable server is already using {database_name}."
        self._wanted = self._displaced = False
        self._mutex = threading.Lock()

    def acquire(self) -> None:
        if not self.try_to_acquire():
            raise StoreError(self._refusal)

    def try_to_acquire(self) -> bool:
        deadline = time.monotonic() + _SECONDS_TO_LET_GO
        with self._mutex:
            while not self._take():
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.1)
            self._wanted = True
        return True

    def keep(self) -> None:
        """Take the lock again if it has been lost, unless another server has been quicker."""
        with self._mutex:
            if self._wanted and not self._is_held():
                self._drop()
                self._displaced = not self._take()
        self.check()

    def check(self) -> None:
        if self._displaced:
            raise StoreError(f"{self._refusal} This one will wait until it has stopped.")

    def release(self) -> None:
        with self._mutex:
            self._wanted = self._displaced = False
            self._drop()

    @abstractmethod
    def _take(self) -> bool: ...

    @abstractmethod
    def _is_held(self) -> bool: ...

    @abstractmethod
    def _drop(self) -> None: ...


class LockFile(ServerLock):
    def __init__(self, database: Path) -> None:
        super().__init__(str(database))
        self.path = Path(f"{database}.lock")
        self._lock = FileLock(self.path, timeout=0, thread_local=False)
        self._locked_file: tuple[int, int] | None = None

    def _take(self) -> bool:
        try:
            self._lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            raise StoreError(f"{self.path} cannot be locked: {error.strerror}.") from None
        self._locked_file = identity(self.path)
        return True

    def _is_held(self) -> bool:
        return self._lock.is_locked and identity(self.path) == self._locked_file

    def _drop(self) -> None:
        self._lock.release()
