"""The errors left in a new text for each hour of work, starting from the shipped model.

The text is ESNJ, and the annotator is simulated: infallible, and timed by the published cost model.
An error is a wrong prefix, headword or finite verb's tag. The model is retrained on the work as
often as in a project. Each half of the text takes its confidence from a calibrator that was fitted
on the other half, since the shipped one was fitted on the whole.
"""

import argparse
from itertools import islice

import numpy as np

from benchmarks.common import print_table
from benchmarks.outside_bible import Judge
from nuhara.analysis.planning.costs import pay_model
from nuhara.analysis.planning.options import Pay, Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.planning.selection_strategies import choices
from nuhara.corpus.records import spelling_of
from nuhara.learning.retraining import FEWEST_NEW_WORDS
from nuhara.learning.shipped.development_text import queries_of
from nuhara.learning.shipped.etcbc_labels import EtcbcOptions, complete
from nuhara.morph.examples import Example
from nuhara.morph.model_file import load_model
from nuhara.morph.training import train

HOURS = (0.5, 1, 2, 3, 4)
COST = pay_model(Pay.HOUR)
OFFERS_A_RANKING = 10
WAYS = {
    "Reading in order": (Strategy.ORDER, Unit.SENTENCE),
    "The doubts alone, in order": (Strategy.ORDER, Unit.DOUBTS),
    "The doubts alone, least sure first": (Strategy.NQBU, Unit.DOUBTS),
    "Next Best, whole sentences": (Strategy.EBPB, Unit.SENTENCE),
    "Next Best": (Strategy.EBPB, Unit.DOUBTS),
}


def numbered(keys):
    return np.unique(list(keys), return_inverse=True)[1]


class Text:
    def __init__(self):
        self.judge, self.shipped = Judge(), load_model()
        verses, middle = self.judge.verses, len(self.judge.verses) // 2
        self.words = [word for verse in verses for word in verse]
        self.opens = np.array([at == 0 for verse in verses for at in range(len(verse))])
        self.forms = numbered(spelling_of(word.form) for word in self.words)
        queries = queries_of(verses)
        self.halves = [
            (own, self.judge.calibrate(self.shipped, other).calibrator)
            for own, other in (
                (queries[:middle], verses[middle:]),
                (queries[middle:], verses[:middle]),
            )
        ]
        options = EtcbcOptions(self.words, self.judge.known, self.shipped)
        self.answers = [word for each in complete(verses, options, self.shipped) for word in each]
        self.first_suggestions = self.suggestions(self.shipped)

    def suggestions(self, model):
        """Each word's chance of error, its lexeme, and whether it is wrong."""
        best = [
            ranking[0]
            for queries, calibrator in self.halves
            for verse in model.with_calibrator(calibrator).analyse(queries)
            for ranking in verse
        ]
        is_right = map(self.judge.has_core, self.words, (each.analysis for each in best))
        error = np.array([1 - each.probability for each in best])
        return error, numbered(each.analysis["headword"] for each in best), ~np.array([*is_right])

    def retrained(self, is_done):
        verses = np.split(np.arange(len(is_done)), np.flatnonzero(self.opens)[1:])
        work = [
            [self.answers[at] if is_done[at] else Example(self.words[at].form) for at in verse]
            for verse in verses
            if is_done[verse].any()
        ]
        return train(work, base=self.shipped)

    def errors_left(self, strategy, unit, *, learns):
        error, lexeme, is_wrong = self.first_suggestions
        is_done, rng = np.zeros(len(error), bool), np.random.default_rng(0)
        spent, trained_on, left = 0.0, 0, [int(is_wrong.sum())]
        while True:
            weight, done = np.ones(len(error)), is_done.copy()
            pool = Pool(self.opens, self.forms, lexeme, weight, error, done, ~done)
            for words, _ in islice(choices(pool, strategy, unit, COST, rng), OFFERS_A_RANKING):
                spent += COST.seconds(len(words), is_wrong[words].sum())
                if spent > HOURS[len(left) - 1]:
                    left.append(int((is_wrong & ~is_done).sum()))
                    if len(left) > len(HOURS):
                        return left
                is_done[words] = True
            if learns and is_done.sum() - trained_on >= max(FEWEST_NEW_WORDS, trained_on / 4):
                trained_on = is_done.sum()
                error, lexeme, is_wrong = self.suggestions(self.retrained(is_done))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-retraining", action="store_true")
    learns, text = not parser.parse_args().no_retraining, Text()
    header = [f"Errors left in {len(text.words):,} words", *(f"{n} h" for n in (0, *HOURS))]
    rows = ([name, *text.errors_left(*way, learns=learns)] for name, way in WAYS.items())
    print_table(header, rows)


if __name__ == "__main__":
    main()
