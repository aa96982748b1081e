"""Letting the reader's corrections sway sentences like the corrected ones, with no retraining."""

from collections.abc import Iterable, Sequence

import numpy as np

from bunmyaku.wsd.combined.features import Evidence
from bunmyaku.wsd.combined.runtime import Floats

# The pull on the score rises from nothing at the first cosine to _FULL_PULL at the second.
_UNLIKE, _ALIKE = 0.5, 1.0
_FULL_PULL = 4.0


def pulls(
    keys: Sequence[tuple[int, int]], evidence: Evidence, corrections: Iterable[tuple[tuple[int, int], Floats]]
) -> Floats:
    """What to add to each candidate's score, given each correction's sense and its word's vector."""
    added = np.zeros(len(keys), np.float32)
    for key, vector in corrections:
        if key in keys:
            row = keys.index(key)
            pull = np.interp(evidence.vectors[key[0]] @ vector, (_UNLIKE, _ALIKE), (0, _FULL_PULL))
            added[row] = max(added[row], pull)
    return added
