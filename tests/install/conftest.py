import pytest
from bunmyaku.cli.main import cli
from click.testing import CliRunner


@pytest.fixture
def account(tmp_path, monkeypatch):
    """An empty user account with no browser, whose home has a space and kanji in its path."""
    folder = tmp_path / "山田 太郎"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("BUNMYAKU_HOME", str(folder / "data"))
    monkeypatch.setenv("PATH", str(folder / "bin"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return folder


@pytest.fixture
def run():
    """Runs `bunmyaku` in this process. A traceback fails the test, as does the wrong exit status."""

    def run(*arguments, succeeds=True):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code == 0) == succeeds, result.output
        return result

    return run
