"""The real programs, run as processes."""

import json
import struct
import subprocess
import sys
from contextlib import contextmanager

BUNMYAKU = [sys.executable, "-m", "bunmyaku"]
PATIENCE_SECONDS = 300


def start(*arguments):
    return subprocess.Popen([*BUNMYAKU, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


@contextmanager
def running_host(*command, **options):
    """A function that sends one request to a host that was started with an empty environment."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={}, **options) as host:

        def ask(kind, **fields):
            body = json.dumps({"id": 1, "type": kind, **fields}).encode()
            host.stdin.write(struct.pack("=I", len(body)) + body)
            host.stdin.flush()
            (length,) = struct.unpack("=I", host.stdout.read(4))
            return json.loads(host.stdout.read(length))

        yield ask
