"""Keys per word for a simulated, infallible annotator who works the real lens.

The model is trained without the held-out verses. A chord counts as one key. The annotator knows
the gold analysis, sees what is on screen, and takes the fewest keys to each value. In the thesis's
lens there is no root to enter, which favours it.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.common import Verse, hold_out_tenth, new_testament, print_table
from benchmarks.lens_driver import Driver, lens_on
from nuhara.corpus.store.loading import load_sentence
from nuhara.corpus.store.precedence import best_annotation
from nuhara.corpus.worksheet import EVERYDAY, THESIS, Options, Worksheet
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.examples import Example
from nuhara.morph.model_file import load_model, save_model
from nuhara.morph.scheme import SEGMENTATION
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.script import keep_marks
from nuhara.morph.training import train
from nuhara.ui.annotate.choice_row import ChoiceRow
from nuhara.ui.keyboard.layouts import LAYOUTS, chosen_layout

PURPOSES = ("accept", "ranked", "move", "enter")
MOST_KEYS_A_WORD = 100
UNAIDED_SHARE = 6
"""Without suggestions each word takes so many keys that one verse in six has to do."""


class Annotator:
    def __init__(self, driver: Driver) -> None:
        self._driver, self._lens = driver, driver.view.lens
        self._key_for = {letter: key for key, letter in LAYOUTS[chosen_layout().name].items()}
        self.keys: Counter[str] = Counter()

    def annotate(self, sheet: Worksheet, gold: Sequence[Analysis]) -> None:
        limit = self.keys.total() + MOST_KEYS_A_WORD * len(gold)
        while not sheet.commits:
            if self.keys.total() > limit:
                raise SystemExit(
                    f"No keys lead to {gold[sheet.index]} at {sheet.current.word.form}."
                )
            wanted = gold[sheet.index]
            if sheet.current.values != wanted:
                self._correct(sheet, wanted)
            elif not sheet.options.interlinear:
                self._press("accept", "Ctrl+Alt+Return" if sheet.can_commit else "Ctrl+Return")
            else:
                run = sheet.run(self._lens.context.visible_words())
                is_right = all(sheet.drafts[index].values == gold[index] for index in run)
                self._press("accept", "Return" if is_right else "Space")

    def _correct(self, sheet: Worksheet, wanted: Analysis) -> None:
        """Take a ranked analysis, or else put right the first row that is wrong."""
        listed, shown = [each.analysis for each in sheet.readings], self._lens.ranked
        if wanted in listed:
            rank = listed.index(wanted)
            # Its digit would work unseen, but nobody could know it without unfolding the list.
            unfold = ["0"] * (rank not in shown.rows | shown.folded)
            self._press("ranked", *unfold, str(rank + 1))
            return
        form, values = sheet.form, sheet.current.values
        rows = form.rows(values, every=True)
        row = next(each for each in rows if not values.meets(form.part(wanted, each)))
        if row not in sheet.rows():
            self._press("move", "Ctrl+T")
        part, links = form.part(wanted, row), sheet.current.links
        # The key takes the link in focus, or else the first.
        if links.get(row) != part or row != (
            sheet.row if sheet.row in links else next(iter(links))
        ):
            while step := sheet.rows().index(row) - sheet.rows().index(sheet.row):
                self._press("move", "Down" if step > 0 else "Up")
        if links.get(row) == part:
            self._press("enter", "Ctrl+L")
        elif row == SEGMENTATION:
            self._cut(form.stem_of(values), form.stem_of(wanted))
        else:
            self._press("enter", *self._keys_for(row, wanted[row]))
            after = form.fill(
                sheet.current.word.form, values, form.fix(values, sheet.current.fixed, part)
            )
            self._press(*(("accept", "Ctrl+Return") if after == wanted else ("move", "Tab")))

    def _cut(self, present: tuple[int, int], wanted: tuple[int, int]) -> None:
        """One step of one bar, so that the stem never becomes empty."""
        (start, end), (wanted_start, wanted_end) = present, wanted
        if start > wanted_start or (start < wanted_start and start + 1 < end):
            self._press("enter", "Shift+Left" if start < wanted_start else "Shift+Right")
        else:
            self._press("enter", "Left" if end < wanted_end else "Right")

    def _keys_for(self, name: str, value: str) -> list[str]:
        row = self._lens.form.rows[name]
        if not value:
            return ["Del"]
        if not isinstance(row, ChoiceRow):
            return [self._key_for.get(letter, letter) for letter in value]
        values = [each for each, _ in row.state.options]
        step = values.index(value) - values.index(row.state.value)
        ways = [["Right"] * (step % len(values)), ["Left"] * (-step % len(values))]
        tries = (typed for n in range(1, len(value) + 1) for typed in (value[:n], value[0] * n))
        for typed in tries:
            for letter in typed:
                row.type_ahead(letter)
            if row.pending == value:
                ways.append(list(typed))
            row.drop_pending()
        return min(ways, key=len)

    def _press(self, purpose: str, *keys: str) -> None:
        for key in keys:
            self.keys[purpose] += 1
            self._driver.send(key)
            self._driver.settle()


def analysis_of(row: dict[str, str]) -> Analysis:
    return Analysis.of({name: row[name] for name in syriac_scheme().columns})


def count_keys(
    verses: Sequence[Verse], marks: str, analyzer: Analyzer | None, options: Options
) -> Counter[str]:
    """Having checked that the project holds the gold analyses in the end."""
    forms = [[keep_marks(row["word"], marks) for row in verse] for verse in verses]
    hidden = {} if options.root else {"root": ""}
    with lens_on(forms, analyzer, options) as driver:
        annotator, view = Annotator(driver), driver.view
        for head, verse in zip(driver.heads, verses, strict=True):
            if view.sheet is None or view.sheet.head != head:
                view.open(head)
            driver.settle()
            gold = [analysis_of(row).replace(hidden) for row in verse]
            annotator.annotate(view.sheet, gold)
            with view.editor.store.read() as db:
                stored = load_sentence(db, head).words
            if [best_annotation(word).analysis for word in stored] != gold:
                raise SystemExit(f"{verse[0]['sentence']} was not stored as it was entered.")
    return annotator.keys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=8, help="use every Nth held-out verse")
    parser.add_argument("--marks", choices=["none", "seyame", "all"], default="none")
    parser.add_argument("--development", action="store_true", help="leave the test verses alone")
    parser.add_argument("--keep", type=Path, help="a file that keeps the model between like runs")
    given = parser.parse_args()
    training, held_out = hold_out_tenth(new_testament())
    if given.development:
        training, held_out = hold_out_tenth(training)
    if given.keep and given.keep.exists():
        model = load_model(given.keep)
    else:
        model = train([[Example.gold(r["word"], analysis_of(r)) for r in v] for v in training])
        if given.keep:
            save_model(model, given.keep)
    verses = held_out[:: given.every]
    lenses = {
        "No suggestions": (verses[::UNAIDED_SHARE], None, replace(THESIS, suggestions=False)),
        "The thesis's lens": (verses, model, THESIS),
        "Defaults": (verses, model, EVERYDAY),
    }
    rows = []
    for name, (chosen, analyzer, options) in lenses.items():
        keys, words = count_keys(chosen, given.marks, analyzer, options), sum(map(len, chosen))
        rows.append([name, words, keys.total() / words, *(keys[p] / words for p in PURPOSES)])
    print_table(["Lens", "Words", "Keys a word", *PURPOSES], rows)
    print(f"The defaults take {rows[2][2] / rows[1][2]:.0%} of the keys of the thesis's lens.")


if __name__ == "__main__":
    main()
