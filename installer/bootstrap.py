"""Install Bunmyaku in a private environment and set it up, or run its tests. Needs only Python's standard library.

python3 installer/bootstrap.py [OPTIONS OF `bunmyaku setup`]
python3 installer/bootstrap.py test [ARGUMENTS OF pytest]
"""

from __future__ import annotations

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

OLDEST_PYTHON = (3, 11)
CHECKOUT = Path(__file__).resolve().parents[1]


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Bunmyaku needs Python 3.11 or later, and {sys.executable} is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["test"]:
        # Apart from the environment that browsers use, which must not change as the checkout does.
        python = install(CHECKOUT / ".cache" / "test-env", "--editable", ".[test]")
        return subprocess.call([python, "-m", "pytest", *arguments[1:]], cwd=CHECKOUT)
    python = install(CHECKOUT / ".venv", ".")
    return subprocess.call([python, "-P", "-m", "bunmyaku", "setup", *arguments])


def install(environment: Path, *requirement: str) -> Path:
    """Returns the environment's Python."""
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    print(f"Installing into {environment} (a minute or two, the first time)", flush=True)
    with closing(wait_for_other_installs()):
        if not python.exists() or subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode:
            # Python is missing after a first try was killed, or when the one that it links to has been removed.
            afresh = [] if python.exists() else ["--clear"]
            run([sys.executable, "-m", "venv", *afresh, environment], "Python could not make the environment")
        # Without --use-pep517, the pip that comes with Python 3.11 warns about each package that has no wheel.
        quietly = ["--quiet", "--disable-pip-version-check", "--use-pep517"]
        run([python, "-m", "pip", "install", *quietly, *requirement], "pip could not install the package")
    return python


def wait_for_other_installs() -> sqlite3.Connection:
    """SQLite has the standard library's only file lock that works on every system and ends with its process."""
    (CHECKOUT / ".cache").mkdir(exist_ok=True)
    lock = sqlite3.connect(CHECKOUT / ".cache" / "bootstrap.lock", timeout=3600)
    lock.execute("begin exclusive")
    return lock


def run(command: list[str | Path], failure: str) -> None:
    if subprocess.call(command, cwd=CHECKOUT):
        sys.exit(f"{failure}. Mend the cause named above and run this command again.")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this command again to resume.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Could not install in {CHECKOUT}: {error}")
