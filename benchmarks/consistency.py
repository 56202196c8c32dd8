"""How many simulated slips the consistency report puts at its top.

In the analysed New Testament, one word in a hundred gets another analysis that its consonants
have elsewhere, or a wrong gender. No analyzer is used, since the shipped one has seen the text.
The baseline ranks words by how rare their analysis is for their consonants.
"""

import random
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks.common import corpus, print_table
from nuhara.corpus.editing.consistency import find_inconsistencies
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.morph.script import consonants


def tallies(words):
    counts = defaultdict(Counter)
    for word in words:
        counts[consonants(word.form)][word.labels[0].analysis] += 1
    return counts


def main() -> None:
    (testament,) = read_documents(corpus("peshitta-nt.tsv"))
    words, chance = list(testament.words()), random.Random(0)
    attested = tallies(words)
    slips = set(chance.sample(range(len(words)), len(words) // 100))
    for word in (words[at] for at in sorted(slips)):
        right = word.labels[0].analysis
        gender = "masculine" if right["gender"] == "feminine" else "feminine"
        rivals = [each for each in attested[consonants(word.form)] if each != right]
        wrong = chance.choice(rivals or [right.replace({"gender": gender})])
        word.labels = (replace(word.labels[0], analysis=wrong),)
    with tempfile.TemporaryDirectory() as folder, Store.create(Path(folder, "p.nuhara")) as store:
        (first_id,) = import_documents(Editor(store, "SEDRA"), [testament]).text_ids
        report = [finding.word_id - first_id for finding in find_inconsistencies(store)]
    counts = tallies(words)

    def share(at: int) -> float:
        tally = counts[consonants(words[at].form)]
        return tally[words[at].labels[0].analysis] / tally.total()

    rankings = {"consistency report": report, "rarest first": sorted(range(len(words)), key=share)}
    tops = (100, 500, len(slips), 2000)
    print(f"{len(slips):,} simulated slips among {len(words):,} words\n")
    print_table(
        ["Slips among the first", *map(str, tops)],
        [[name, *(len(slips & set(r[:top])) for top in tops)] for name, r in rankings.items()],
    )


if __name__ == "__main__":
    main()
