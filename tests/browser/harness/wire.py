"""A tap on the native port, to see exactly what reaches the real host."""

import json
import struct
from contextlib import contextmanager, suppress

import psutil
from bunmyaku.text.sentence import sentence_bounds


class Wire:
    def __init__(self, browser):
        self._browser = browser
        self._log = browser.folder / "requests.bin"
        self._log.write_bytes(b"")
        self._start = 0

    def tapped(self):
        return self._browser.other_host(f"tee -a '{self._log}' | \"$HOST\"")

    def clear(self):
        self._start = len(self._all())

    def requests(self):
        return self._all()[self._start :]

    def lookups(self):
        return [request for request in self.requests() if request["type"] == "lookup"]

    def sentence(self):
        """The sentence that the host read for the first lookup, with "|" before the character pointed at."""
        first = self.lookups()[0]
        text, offset = first["text"], first["offset"]
        start, end = sentence_bounds(text, offset)
        return f"{text[start:offset]}|{text[offset:end]}".strip()

    @contextmanager
    def held(self):
        """The host is frozen meanwhile, so that replies stay on their way."""
        hosts = self._browser.hosts()
        for host in hosts:
            host.suspend()
        try:
            yield
        finally:
            for host in hosts:
                with suppress(psutil.NoSuchProcess):
                    host.resume()

    def _all(self):
        data, found, position = self._log.read_bytes(), [], 0
        while position + 4 <= len(data):
            end = position + 4 + struct.unpack_from("=I", data, position)[0]
            if end <= len(data):
                found.append(json.loads(data[position + 4 : end]))
            position = end
        return found
