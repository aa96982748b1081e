"""The bootstrap script's own faults. test_clean_install.py runs it through."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "installer" / "bootstrap.py"


@pytest.fixture
def script(tmp_path):
    """A copy in a folder with nothing to install."""
    (tmp_path / "installer").mkdir()
    return shutil.copy(SCRIPT, tmp_path / "installer")


def run_python(*arguments):
    # -S hides every installed package, so only the standard library is there.
    environment = {**os.environ, "PIP_NO_INDEX": "1"}
    return subprocess.run([sys.executable, "-S", *arguments], env=environment, capture_output=True, text=True)


def test_help_needs_only_the_standard_library_and_installs_nothing(script, tmp_path):
    assert "bootstrap.py test" in run_python(script, "--help").stdout
    assert [folder.name for folder in tmp_path.iterdir()] == ["installer"]


def test_an_old_python_is_told_what_it_needs(script):
    as_old = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path(sys.argv[1], run_name='__main__')"
    assert run_python("-c", as_old, script).stderr.startswith("Bunmyaku needs Python 3.11 or later")


def test_an_environment_whose_python_is_gone_is_made_again_and_a_failed_install_is_said(script, tmp_path):
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.symlink_to(tmp_path / "removed-python")
    result = run_python(script)
    assert python.exists()
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("pip could not install the package.")
