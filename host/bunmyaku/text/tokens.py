"""UniDic's short words, through fugashi."""

from dataclasses import dataclass
from functools import cache

import fugashi
import unidic_lite

from bunmyaku.text.kana import to_hiragana

_CONTENT_WORDS = frozenset({"名詞", "動詞", "形容詞", "形状詞", "副詞", "代名詞"})


@dataclass(frozen=True, slots=True)
class Token:
    surface: str
    start: int
    end: int
    pos: tuple[str, str, str, str]
    """UniDic's part of speech, broadest first, padded with "*"."""
    lemma: str
    """One spelling for all variants: 為る for し, 凄い for すごーい."""
    base: str
    """The dictionary form in the spelling used here."""
    reading: str
    """Of the surface, in hiragana. Empty for a word that UniDic lacks."""
    base_reading: str
    lemma_reading: str
    conjugation: str
    conjugated_form: str
    accent: str
    """Morae before the pitch falls, alternatives separated by commas."""

    @property
    def is_content_word(self) -> bool:
        return self.pos[0] in _CONTENT_WORDS

    @property
    def is_proper_noun(self) -> bool:
        return self.pos[1] == "固有名詞"


@cache
def tagger() -> fugashi.Tagger:
    # Named outright: left alone, fugashi prefers the full `unidic` package, which the models were not trained on.
    folder = unidic_lite.DICDIR.replace("\\", "/")
    return fugashi.Tagger(f'-d "{folder}" -r "{folder}/mecabrc"')


def _given(field: str | None) -> str:
    return "" if field is None or field == "*" else field


def tokenise(text: str) -> tuple[Token, ...]:
    """Cut normalised text of sentence length into tokens. Spaces belong to none."""
    tokens = []
    end = 0
    for node in tagger()(text):
        surface, feature = node.surface, node.feature
        start = end + len(node.white_space)
        end = start + len(surface)
        tokens.append(
            Token(
                surface,
                start,
                end,
                (feature.pos1, feature.pos2, feature.pos3, feature.pos4),
                # Loanwords and homographs carry a note after a hyphen: コーヒー-coffee.
                lemma=_given(feature.lemma).partition("-")[0] or surface,
                base=_given(feature.orthBase) or surface,
                reading=to_hiragana(_given(feature.kana)),
                base_reading=to_hiragana(_given(feature.kanaBase)),
                lemma_reading=to_hiragana(_given(feature.lForm)),
                conjugation=_given(feature.cType),
                conjugated_form=_given(feature.cForm),
                accent=_given(feature.aType),
            )
        )
    return tuple(tokens)
