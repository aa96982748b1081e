"""The ranker's table: a row for each candidate. Training and lookup both make it here."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bunmyaku.lexicon.entries import Entry
from bunmyaku.lexicon.matches import Match
from bunmyaku.text.sentence import Sentence
from bunmyaku.text.usage import Usage, usage_at
from bunmyaku.wsd.classifier import Query
from bunmyaku.wsd.combined.dictionary_features import MatchFeatures, SenseFeatures, match_features, sense_features
from bunmyaku.wsd.combined.encoder import Context
from bunmyaku.wsd.combined.example_features import (
    NEAREST_FEATURES,
    TALLY_FEATURES,
    THESIS_FEATURES,
    example_features,
    lead,
    tally_features,
)
from bunmyaku.wsd.combined.glosses import SHARPNESS, GlossEncoder
from bunmyaku.wsd.combined.memory import Memory, blurred, situations
from bunmyaku.wsd.combined.runtime import Floats

RECORD_FEATURES = tuple(f"{name}{where}" for where in ("", "_here") for name in ("offered", "right", "best"))
GLOSS_FEATURES = ("gloss", "gloss_lead", "gloss_odds_in_entry", "gloss_gap", "gloss_gap_in_span", "name_logit")
FEATURES = (
    *MatchFeatures._fields,
    *RECORD_FEATURES,
    *SenseFeatures._fields,
    *TALLY_FEATURES,
    *NEAREST_FEATURES,
    *THESIS_FEATURES,
    *GLOSS_FEATURES,
)
COLUMNS = {name: column for column, name in enumerate(FEATURES)}

_MATCH = slice(0, COLUMNS["number"])
_SENSE = slice(_MATCH.stop, COLUMNS[TALLY_FEATURES[0]])
_TALLY = slice(_SENSE.stop, COLUMNS[NEAREST_FEATURES[0]])
_EXAMPLES = slice(_TALLY.stop, COLUMNS["gloss"])


@dataclass(frozen=True, slots=True)
class Evidence:
    rows: Floats
    vectors: dict[int, Floats]
    """The word in context, as each entry cuts it."""
    entries: list[int]
    """Each row's entry, as a count from 0."""


@lru_cache(maxsize=64)
def usage_of(sentence: Sentence, start: int, end: int) -> Usage:
    return blurred(usage_at(sentence, start, end))


def matches_of(query: Query) -> list[Match]:
    return list({candidate.match.entry.id: candidate.match for candidate in query.candidates}.values())


class FeatureMaker:
    def __init__(self, glosses: GlossEncoder, memory: Memory) -> None:
        self._glosses = glosses
        self._memory = memory
        self._tallies = lru_cache(maxsize=4000)(self._tally)

    def _tally(self, entry: Entry) -> Floats:
        return tally_features(self._memory.of(entry))

    def evidence(self, query: Query, context: Context) -> Evidence:
        sentence, memory = query.sentence, self._memory
        token = query.token
        matches = matches_of(query)
        vectors = context.vectors([(match.start, match.stem_end) for match in matches])
        # A block of rows for every sense of each entry, from which the candidates' rows are picked at the end.
        table = np.zeros((sum(len(match.entry.senses) for match in matches), len(FEATURES)), np.float32)
        places: dict[int, tuple[int, int]] = {}
        first = 0
        for match, vector, own in zip(matches, vectors, match_features(sentence, query.position, matches), strict=True):
            entry = match.entry
            block = table[first : first + len(entry.senses)]
            places[entry.id] = len(places), first - 1
            first += len(block)
            anywhere, here = situations(match, token)
            block[:, _MATCH] = own + memory.record(anywhere) + memory.record(here)
            block[:, _SENSE] = sense_features(sentence, match)
            block[:, _TALLY] = self._tallies(entry)
            if (remembered := memory.of(entry)).vectors.size:
                usage = usage_of(sentence, match.start, match.end)
                block[:, _EXAMPLES] = example_features(memory, remembered, vector, usage)
            block[:, COLUMNS["gloss"]] = logits = SHARPNESS * (self._glosses.vectors(entry) @ vector)
            if len(block) > 1:
                block[:, COLUMNS["gloss_lead"]] = lead(logits)
                block[:, COLUMNS["gloss_odds_in_entry"]] = logits - np.logaddexp.reduce(logits)

        keys = [candidate.key for candidate in query.candidates]
        rows = table[[places[entry][1] + number for entry, number in keys]]
        logits, starts, lengths = (rows[:, COLUMNS[name]] for name in ("gloss", "starts_before_token", "length"))
        same_span = (starts[:, None] == starts) & (lengths[:, None] == lengths)
        rows[:, COLUMNS["gloss_gap"]] = logits - logits.max()
        rows[:, COLUMNS["gloss_gap_in_span"]] = logits - np.where(same_span, logits, -np.inf).max(axis=1)
        rows[:, COLUMNS["name_logit"]] = context.name_logit(query.position)
        return Evidence(rows, dict(zip(places, vectors, strict=True)), [places[entry][0] for entry, _ in keys])
