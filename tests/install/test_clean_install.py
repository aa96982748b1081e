"""Each way to install, from the committed tree, by an unprivileged user with an awkward home and nothing cached."""

import json
import os
import pwd
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from install.programs import isolated, running_host

pytestmark = pytest.mark.clean_install

CHECKOUT = Path(__file__).parents[2]


@dataclass
class User:
    home: Path
    identity: dict
    python: str

    def run(self, *command):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("BUNMYAKU", "XDG_"))}
        environment = {**inherited, "HOME": str(self.home), "PATH": os.defpath}
        result = subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, encoding="utf-8", **self.identity
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def pip_install(self, requirement):
        self.run(self.python, "-m", "venv", "環境")
        self.run("環境/bin/pip", "install", requirement)
        return "環境/bin/bunmyaku"


@pytest.fixture
def user():
    # Not tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="山田 太郎 ") as folder:
        home = Path(folder)
        subprocess.run(["git", "clone", "--quiet", "--no-hardlinks", CHECKOUT, home / "clone"], check=True)
        (home / ".config/chromium").mkdir(parents=True)
        if os.geteuid() != 0:
            yield User(home, {}, sys.executable)
            return
        nobody = pwd.getpwnam("nobody")
        subprocess.run(["chown", "-R", f"{nobody.pw_uid}:{nobody.pw_gid}", home], check=True)
        # The system's Python, since root's own may lie where no other user can read it.
        yield User(home, {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}, "/usr/bin/python3")


def by_bootstrap(user):
    return "clone/.venv/bin/bunmyaku", user.run(user.python, "clone/installer/bootstrap.py")


def from_wheel(user):
    user.run(user.python, "-m", "venv", "builder")
    user.run("builder/bin/pip", "wheel", "--no-deps", "./clone")
    shutil.rmtree(user.home / "clone")
    bunmyaku = user.pip_install(*user.home.glob("bunmyaku-*.whl"))
    return bunmyaku, user.run(bunmyaku, "setup")


def from_git_url(user):
    bunmyaku = user.pip_install(f"git+{(user.home / 'clone').as_uri()}")
    shutil.rmtree(user.home / "clone")
    return bunmyaku, user.run(bunmyaku, "setup")


@pytest.mark.parametrize("install", [by_bootstrap, from_wheel, from_git_url])
def test_a_new_user_gets_answers_offline_and_can_uninstall(user, install):
    bunmyaku, said = install(user)
    data = user.home / ".local/share/bunmyaku"
    assert "かけた →" in said
    assert (data / "browser-extension/manifest.json").is_file()
    assert "evaluate" in user.run(bunmyaku, "--help")  # which imports every command, with no extra installed
    assert "FAULT" not in user.run(bunmyaku, "doctor")

    manifest = user.home / ".config/chromium/NativeMessagingHosts/org.bunmyaku.host.json"
    launcher = json.loads(manifest.read_bytes())["path"]
    with running_host(*isolated("--net"), launcher, cwd="/", **user.identity) as ask:
        answer = ask("lookup", text="猫が屋根で寝ている。", offset=0)["senses"][0]
    assert "cat" in answer["glosses"][0]
    assert answer["examples"]

    user.run(bunmyaku, "uninstall", "--purge")
    assert not manifest.exists()
    assert not data.exists()
