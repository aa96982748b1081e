"""Why this sense: the words of the sentence that its labelled examples have too, and its rivals' do not."""

from bunmyaku.lexicon.candidates import Candidate
from bunmyaku.lexicon.thesaurus import shipped_thesaurus
from bunmyaku.text.sentence import Sentence
from bunmyaku.text.usage import linked_tokens
from bunmyaku.wsd.combined.example_features import nearest_examples
from bunmyaku.wsd.combined.memory import Memory
from bunmyaku.wsd.combined.runtime import Floats
from bunmyaku.wsd.similarity import syntactic_similarity

# Five of a thesaurus code's seven digits: coat and jacket, not coat and curtain.
_ALIKE = 5 / 8


def cues_for(candidate: Candidate, sentence: Sentence, vector: Floats, memory: Memory) -> tuple[tuple[int, int], ...]:
    match = candidate.match
    remembered = memory.of(match.entry)
    if len(match.entry.senses) == 1 or not remembered.vectors.size:
        return ()
    shows = remembered.shows[candidate.sense.number - 1]
    examples = [
        (shows[index], memory.usage(remembered.first_example + index).links)
        for index in nearest_examples(remembered, vector)[1]
    ]
    cues = []
    for link, index in linked_tokens(sentence, match.start, match.end):
        likeness = {True: 0.0, False: 0.0}
        for is_ours, links in examples:
            likeness[is_ours] = max(likeness[is_ours], syntactic_similarity([link], links, shipped_thesaurus()))
        token = sentence.tokens[index]
        if token.is_content_word and likeness[True] >= _ALIKE and likeness[True] > likeness[False]:
            cues.append((token.start, token.end))
    return tuple(cues)
