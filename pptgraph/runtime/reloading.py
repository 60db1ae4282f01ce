"""Taking up changed settings in a process that runs for long, so that a corrected key needs no restart."""

import threading
from pathlib import Path

from pptgraph.runtime.services import Services
from pptgraph.settings import load_settings, settings_files


class SettingsWatch:
    """Keeps the services in step with `.env` and the saved settings. The environment of a process cannot change."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._lock = threading.Lock()
        self._contents = self._read_files()

    def apply_changes(self) -> None:
        """Calls that start from now on use what the files say. Raises InputError, and changes nothing, if that is bad.

        The database and the data folder stay those that the process opened.
        """
        with self._lock:
            contents = self._read_files()
            if contents == self._contents:
                return
            current = self._services.settings
            kept = {"database_url": current.database_url, "home": current.home}
            self._services.configure(load_settings().model_copy(update=kept))
            self._contents = contents

    def _read_files(self) -> list[bytes]:
        return [_content_of(path) for path in settings_files(self._services.settings)]


def _content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
