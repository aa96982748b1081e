"""Bunmyaku shows the one meaning that a Japanese word has in its sentence. docs/api.md describes `Reader`."""

from typing import TYPE_CHECKING

from bunmyaku.errors import BunmyakuError

if TYPE_CHECKING:
    from bunmyaku.reader import Reader

__all__ = ["BunmyakuError", "Reader"]


def __getattr__(name: str) -> object:
    # Every command imports this package, and most have no use for the tokeniser and the model.
    if name == "Reader":
        from bunmyaku.reader import Reader

        return Reader
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
