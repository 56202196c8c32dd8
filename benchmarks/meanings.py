"""The share of running words that have a meaning, in a random sample of the TEI corpus.

Each word has the shipped model's first suggestion, which may be wrong. So this says how often a
meaning is shown, and not how often it is the right one. The baseline is SEDRA alone.
"""

import argparse
import random
from collections import Counter

from benchmarks.common import corpus, print_table
from nuhara.corpus.batch import annotate_documents
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.etcbc import read_etcbc
from nuhara.corpus.dictionary.later_words import later_words
from nuhara.corpus.dictionary.sedra import read_sedra
from nuhara.corpus.formats import read_documents
from nuhara.morph.analysis import Analysis
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import syriac_scheme


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=150, help="how many to sample")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    files = sorted(corpus("tei").glob("*.xml"))
    sample = random.Random(args.seed).sample(files, min(args.texts, len(files)))
    documents = (document for file in sample for document in read_documents(file))
    counts: Counter[Analysis] = Counter()
    for document in annotate_documents(documents, load_model(), syriac_scheme()):
        counts.update(w.labels[0].analysis if w.labels else Analysis() for w in document.words())
    print(f"{len(sample)} of {len(files)} texts, {counts.total():,} words")
    sedra, etcbc = read_sedra(corpus("sedra3")), read_etcbc(corpus("etcbc-syriac"))
    rows = []
    for name, dictionary in {
        "SEDRA alone": Dictionary(sedra=sedra),
        "SEDRA and the ETCBC": Dictionary(sedra=sedra, etcbc=etcbc),
        "Both, and the later words": Dictionary(sedra=sedra, etcbc=etcbc, later=later_words()),
    }.items():
        words = sum(count for analysis, count in counts.items() if dictionary.meaning(analysis))
        entries = {entry for analysis in counts if (entry := dictionary.entry_for(analysis))}
        glossed = sum(bool(entry.glosses) for entry in entries)
        rows.append([name, 100 * words / counts.total(), 100 * glossed / len(entries)])
    print_table(["Sources", "Words with a meaning, %", "Entries with a meaning, %"], rows)


if __name__ == "__main__":
    main()
