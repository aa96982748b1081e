"""The ranker's trees, run on onnxruntime."""

from pathlib import Path

from bunmyaku.wsd.combined.features import COLUMNS
from bunmyaku.wsd.combined.runtime import Floats, open_session

_TRUST_IN_GLOSSES = 0.5


def head_start(rows: Floats) -> Floats:
    """The score before any tree. Trees draw straight lines badly, so the bi-encoder's own logit comes first."""
    return _TRUST_IN_GLOSSES * rows[:, COLUMNS["gloss_gap"]]


class Trees:
    def __init__(self, file: Path) -> None:
        self._session = open_session(file)

    def __call__(self, rows: Floats) -> Floats:
        sums: Floats = self._session.run(None, {"rows": rows})[0][:, 0]
        return sums
