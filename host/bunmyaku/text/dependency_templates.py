"""What the dependency model looks at. `m` is the modifier, `h` the possible head, `before` and `after` flank them."""

from typing import NamedTuple

from bunmyaku.text.linear import Templates


class Traits(NamedTuple):
    """One bunsetsu, as hashes and counts."""

    word: int
    pos: int
    tag: int
    last_letter: int
    first: int
    """The part of speech that it opens with."""
    particle: int
    """Its last function word, or the inflected form that it ends in."""
    ending: int
    mark: int
    is_last: int
    has_comma: int
    is_topic: int
    is_predicate: int
    brackets: int


_PAIR = (
    *("distance", "commas", "topics", "predicates", "brackets"),  # What lies between the two.
    *("same_tag", "same_particle", "same_letter", "particle_repeats"),
)

# How a modifier ends says most about where it goes, so most templates begin with that.
_WITH_PARTICLE = (
    *("h.word", "h.tag", "h.particle", "h.ending", "h.last_letter", "h.word h.particle", "h.word m.word"),
    *("h.pos h.particle m.tag", "h.word m.tag", "h.tag m.word", "h.particle m.word", "h.first pair.distance"),
    *("h.word pair.distance", "h.tag m.tag pair.distance", "h.particle after.word", "h.particle after.particle"),
    *("h.pos pair.particle_repeats", "h.pos pair.same_letter", "h.pos before.particle pair.distance"),
    *("h.ending pair.predicates", "h.word pair.predicates", "h.pos m.last_letter pair.distance"),
)
_WITH_PARTICLE_AND_MARK = (
    *("pair.distance", "h.pos pair.distance", "h.tag", "h.particle h.mark", "h.ending h.mark", "h.is_last h.pos"),
    *("h.pos pair.commas h.mark", "h.pos pair.topics", "h.pos pair.predicates", "h.particle pair.predicates"),
    *("h.particle pair.distance", "h.is_last pair.commas pair.predicates", "h.particle h.pos after.pos"),
    *("h.particle after.is_last", "h.pos m.pos pair.same_tag pair.same_particle", "h.is_last pair.topics"),
    *("h.pos m.pos h.particle h.mark", "h.particle pair.commas", "h.particle pair.particle_repeats"),
)
_OTHERS = (
    *("m.word h.word", "m.word h.pos", "m.word pair.distance", "m.word h.ending", "m.last_letter h.last_letter"),
    *("m.tag h.tag", "m.tag m.mark h.pos pair.distance", "m.tag m.mark h.particle h.mark"),
    *("m.ending h.ending", "m.ending m.mark h.pos", "m.ending m.mark pair.distance", "m.ending h.particle h.mark"),
    *("m.ending h.word", "m.ending m.mark h.is_last", "m.ending pair.predicates h.pos", "m.first h.first m.pos h.pos"),
    *("m.brackets h.brackets pair.brackets m.mark", "pair.brackets h.mark", "m.mark h.mark pair.commas"),
    *("h.word h.ending", "h.ending after.word", "h.word h.particle after.word", "m.pos h.pos pair.same_letter"),
)

HEAD_TEMPLATES = Templates(
    [
        *(f"m.particle {rest}" for rest in _WITH_PARTICLE),
        *(f"m.particle m.mark {rest}" for rest in _WITH_PARTICLE_AND_MARK),
        *_OTHERS,
    ],
    {**dict.fromkeys(("m", "h", "before", "after"), Traits._fields), "pair": _PAIR},
    bits=20,
)
