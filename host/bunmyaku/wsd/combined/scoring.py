"""The ranker's trees, run on onnxruntime."""

from pathlib import Path

from bunmyaku.wsd.combined.features import COLUMNS
from bunmyaku.wsd.combined.runtime import Floats, open_session

_TRUST = 0.7


def head_start(rows: Floats) -> Floats:
    """The score before any tree. Trees draw straight lines badly, so the bi-encoder's own logit comes first."""
    return _TRUST * rows[:, COLUMNS["joint_gap"]]


class Trees:
    def __init__(self, file: Path) -> None:
        self._session = open_session(file)

    def __call__(self, rows: Floats) -> Floats:
        sums: Floats = self._session.run(None, {"rows": rows})[0][:, 0]
        return sums
