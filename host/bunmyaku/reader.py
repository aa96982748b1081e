"""The Python API. It answers with the objects of docs/protocol.md."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Self

from bunmyaku.annotate.passages import passages_of, words_of
from bunmyaku.fields import Json, encode
from bunmyaku.library import Library
from bunmyaku.lookup import lookup
from bunmyaku.place import place_in
from bunmyaku.reply.lookups import lookup_reply


class Reader:
    """The installed dictionary and model, with the user's corrections. For one thread at a time."""

    def __init__(self, method: str | None = None) -> None:
        self._library = Library(method)
        self._library.classifier()

    def lookup(self, text: str, offset: int, end: int | None = None) -> Json:
        """The senses of the word at `offset`, best first. With `end`, those of exactly that span."""
        return _own_copy(lookup_reply(self._library, lookup(self._library, place_in(text, offset, end))))

    def annotate(self, text: str | Iterable[str]) -> Iterator[Json]:
        """Each word of a string, or of the lines of an open file, as soon as it is read."""
        for passage in passages_of(io.StringIO(text, newline="") if isinstance(text, str) else text):
            yield from map(_own_copy, words_of(self._library, passage))

    def close(self) -> None:
        self._library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _own_copy(reply: Json) -> Json:
    """Replies share parts with our caches. The caller gets plain lists and dicts that are safe to change."""
    copy: Json = json.loads(encode(reply))
    return copy
