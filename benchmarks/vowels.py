"""How often the vocaliser gives the editor's vowels, from consonants and seyame.

The test texts are the TEI files whose number ends in 0 or 9, and every tenth verse of the New
Testament. The vocaliser is trained without them. A word is right if it has the editor's vowels in
the editor's order. The baseline gives each word its commonest pointing in the training texts.

The shipped analyzer has read the test texts in its self-training, so each is also scored with an
analyzer that knows only the training verses. The test verses get that analyzer, and a vocaliser and
a baseline that also know only the training verses.
"""

from collections import Counter, defaultdict

from benchmarks.common import corpus, hold_out_tenth, print_table
from nuhara.corpus.examples import read_examples
from nuhara.corpus.formats import read_documents
from nuhara.learning.shipped.pointed_testament import TESTAMENT_FILES
from nuhara.learning.shipped.recipe import is_reserved
from nuhara.learning.shipped.vowels import analysed, pointed_texts, pointed_verses, tradition_of
from nuhara.morph.model_file import load_model
from nuhara.morph.script import keep_marks
from nuhara.morph.training import train
from nuhara.morph.vowels import Tradition
from nuhara.morph.vowels.signs import qualities, read_vowels
from nuhara.morph.vowels.training import train_vocaliser

FULLY_POINTED = 0.9
"""The share of a text's pointed words that can be pronounced as they stand."""


def tei_files():
    training, test = [], []
    for path in sorted(corpus("tei").glob("*.xml")):
        if path.name not in TESTAMENT_FILES and not is_reserved(path.name):
            for document in read_documents(path):
                text = [[word.form for word in each.words] for each in document.sentences]
                if tradition_of(text):
                    (test if path.stem[-1] in "09" else training).append(text)
    return training, test


def commonest_pointings(texts):
    counts = defaultdict(Counter)
    for text in texts:
        for word in (word for words, _ in text.sentences for word in words):
            if vowels := qualities(word, text.tradition):
                counts[keep_marks(word, "seyame"), text.tradition][vowels] += 1
    return {key: found.most_common(1)[0][0] for key, found in counts.items()}


def is_fully_pointed(text, tradition):
    read = (read_vowels(word, tradition) for sentence in text for word in sentence)
    complete = [each.looks_complete for each in read if each.has_vowels]
    return sum(complete) >= FULLY_POINTED * len(complete)


def score(text, tradition, vocaliser, commonest, models):
    bare = [[keep_marks(word, "seyame") for word in sentence] for sentence in text]
    wanted = [qualities(word, tradition) for sentence in text for word in sentence]
    guesses = {"commonest": [commonest.get((w, tradition)) for each in bare for w in each]}
    for name, model in models.items():
        analyses = [[r[0].analysis if r else None for r in row] for row in analysed(model, bare)]
        pointed = vocaliser.sentences(list(zip(bare, analyses, strict=True)), tradition)
        guesses[name] = [qualities(word, tradition) for sentence in pointed for word in sentence]
    right = {
        name: sum(given == own for given, own in zip(each, wanted, strict=True) if own)
        for name, each in guesses.items()
    }
    return Counter(right, words=sum(map(bool, wanted)), texts=1)


def main():
    verses, test_verses = hold_out_tenth(read_examples([corpus("peshitta-nt.tsv")]))
    training, test = tei_files()
    models = {"shipped": load_model(), "verses": train(verses, seed=0)}
    texts = [pointed_verses(verses), *pointed_texts(models["shipped"], training)]
    vocaliser, commonest = train_vocaliser(texts), commonest_pointings(texts)
    totals = defaultdict(Counter)
    for text in test:
        tradition = tradition_of(text)
        found = score(text, tradition, vocaliser, commonest, models)
        totals[f"{tradition.capitalize()}, all pointed texts"] += found
        if is_fully_pointed(text, tradition):
            totals[f"{tradition.capitalize()}, fully pointed texts"] += found
    forms = [[word.form for word in verse] for verse in test_verses]
    only_verses = {"verses": models["verses"]}
    alone = train_vocaliser(texts[:1]), commonest_pointings(texts[:1])
    totals["New Testament"] = score(forms, Tradition.WESTERN, *alone, only_verses)
    print_table(
        [
            "Test",
            "Texts",
            "Words",
            "Commonest pointing, %",
            "Shipped analyzer, %",
            "New Testament analyzer, %",
        ],
        [
            (
                name,
                n["texts"],
                n["words"],
                *(
                    100 * n[k] / n["words"] if k in n else ""
                    for k in ("commonest", "shipped", "verses")
                ),
            )
            for name, n in sorted(totals.items())
        ],
    )


if __name__ == "__main__":
    main()
