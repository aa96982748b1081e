"""What the host keeps from one request to the next."""

from dataclasses import dataclass, field

from bunmyaku.learner.exports import Export
from bunmyaku.library import Library
from bunmyaku.wsd.methods import MethodOptions


@dataclass
class Session:
    method: str | None = None
    options: MethodOptions | None = None
    exports: dict[str, Export] = field(default_factory=dict)
    """By format, a file that the browser is fetching piece by piece."""
    backup_pieces: list[str] = field(default_factory=list)
    _library: Library | None = None

    @property
    def library(self) -> Library:
        """Opened at the first need, so that a host started before set-up works once set-up has run."""
        if self._library is None or self._library.is_outdated:
            self.close()
            self._library = Library(self.method, self.options)
        return self._library

    def close(self) -> None:
        if self._library:
            self._library.close()
        self._library = None
