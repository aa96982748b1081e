"""Prints the coverage of hypernym extraction, and the sample whose verdicts are in hypernym-verdicts.tsv."""

import random

from bunmyaku.installed import open_dictionary
from bunmyaku.lexicon.hypernyms import hypernym_of, is_content_sense
from bunmyaku.lexicon.store import Lexicon

SAMPLE_SIZE = 100


def main() -> None:
    lexicon = Lexicon(open_dictionary())
    entries = (lexicon.entry(number) for (number,) in lexicon.connection.execute("SELECT id FROM entries").fetchall())
    senses = [(entry.id, sense) for entry in entries for sense in entry.senses if is_content_sense(sense)]
    covered = [(entry, sense) for entry, sense in senses if hypernym_of(sense)]
    print(f"{len(covered):,} of {len(senses):,} senses of content words: {len(covered) / len(senses):.1%}")
    for entry, sense in sorted(random.Random(2004).sample(covered, SAMPLE_SIZE), key=lambda each: each[0]):
        print(entry, sense.number, hypernym_of(sense), "; ".join(sense.glosses[:2]), sep="\t")


if __name__ == "__main__":
    main()
