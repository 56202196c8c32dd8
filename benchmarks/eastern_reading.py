"""Accuracy on real Eastern vowels: the words that such texts quote from the New Testament.

A quotation is four words with a verse's consonants, and takes its analyses from it. No model
here trains on a quoted verse, or on a sentence that quotes one.
"""

from collections import defaultdict

from benchmarks.common import corpus, print_table
from nuhara.corpus.examples import read_examples
from nuhara.learning.shipped.recipe import tei_texts
from nuhara.learning.shipped.self_training import PseudoLabels, is_pointed, read_text
from nuhara.morph.evaluation.outcomes import try_out, with_marks
from nuhara.morph.examples import Example
from nuhara.morph.mark_levels import Marking
from nuhara.morph.script import consonants
from nuhara.morph.training import train

_RUN = 4
_EFFORT = 0.5
_TAUGHT_SENTENCES = 100
"""Of each text."""


def is_eastern(text):
    forms = [form for sentence in text for form in sentence]
    letters = "".join(forms)
    return is_pointed(Marking.of(forms)) and letters.count("\u0735") > letters.count("\u0733")


def runs(forms):
    letters = [*map(consonants, forms)]
    return ((at, tuple(letters[at : at + _RUN])) for at in range(len(letters) - _RUN + 1))


def quotations(texts, verses):
    """The sentences that quote, the texts without them, and the verses that are not quoted."""
    places = defaultdict(list)
    for number, verse in enumerate(verses):
        for at, run in runs(word.form for word in verse):
            places[run].append((number, at))
    quoting, others, quoted = [], [], set()
    for text in texts:
        others.append([])
        for forms in text:
            labels = defaultdict(set)
            for start, run in runs(forms):
                for number, at in places.get(run, ()):
                    quoted.add(number)
                    for step in range(_RUN):
                        labels[start + step].add(verses[number][at + step].labels)
            agreed = {at: found.pop() for at, found in labels.items() if len(found) == 1}
            if labels:
                quoting.append([Example(form, agreed.get(at, ())) for at, form in enumerate(forms)])
            else:
                others[-1].append(forms)
    return quoting, others, [verse for at, verse in enumerate(verses) if at not in quoted]


def main():
    texts = filter(is_eastern, tei_texts(corpus("tei")))
    test, texts, verses = quotations(texts, read_examples([corpus("peshitta-nt.tsv")]))
    first = train(verses, effort=_EFFORT)
    taught = PseudoLabels([read_text(first, text[:_TAUGHT_SENTENCES]) for text in texts])
    second = train([*verses, *taught.sentences(seed=0)], effort=_EFFORT)
    rows = []
    for name, model in (("The other verses", first), ("Those and Eastern texts", second)):
        row = [name]
        for marks in ("none", "seyame", "all"):
            right = [w.is_right for each in try_out(model, with_marks(test, marks)) for w in each]
            row.append(100 * sum(right) / len(right))
        rows.append([*row, len(right)])
    print_table(("Trained on", "Consonants", "With seyame", "Eastern vowels", "Words"), rows)


if __name__ == "__main__":
    main()
