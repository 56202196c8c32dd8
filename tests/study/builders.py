"""Small studies on the sample sentences, and a participant with a clock that tests move."""

import random
import shutil

import pytest

from nuhara.corpus.events import HEARTBEAT_SECONDS, SECOND, Kind
from nuhara.corpus.worksheet import Worksheet
from nuhara.study.design.conditions import parse_condition
from nuhara.study.design.design import Design, Selection
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.session.dry_run import SimulatedParticipant
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of


def design(*conditions, **changes):
    usual = {"gold": SAMPLE, "training": (SAMPLE,), "practice": 2, "main": 20, "extra": 2}
    usual["selection"] = Selection.FIRST
    labels = tuple(map(parse_condition, conditions or ("none", "100")))
    return Design(conditions=labels, **{**usual, **changes})


def one_word_twice(condition, folder):
    header, first, *_ = SAMPLE.read_text(encoding="utf-8").splitlines()
    word = first.split("\t", 1)[1]
    (gold := folder / "gold.tsv").write_text(f"{header}\na\t{word}\nb\t{word}", encoding="utf-8")
    return design(condition, gold=gold, practice=0, main=2, extra=0)


def made_up_sentences(scheme):
    """Simulated data: two-word names among words that always take the same label."""
    chance, field = random.Random(0), scheme.fields[0]
    vocabulary = {f"w{number}": field.values[number % 3] for number in range(60)}
    yield f"sentence\tword\t{field.name}\tlength"
    for number in range(200):
        words = chance.sample(sorted(vocabulary), 5)
        for at, word in enumerate(words):
            is_labelled = scheme.target == "word" or at == 0
            length = 2 if scheme.target == "span" and at == 0 else ""
            yield f"{number}\t{word}\t{vocabulary[word] * is_labelled}\t{length}"


@pytest.fixture(scope="session")
def plain_file(tmp_path_factory):
    """Twenty sentences under two conditions that need no training."""
    path = tmp_path_factory.mktemp("plain") / "plain.nuhara-study"
    create_study(path, design())
    return path


@pytest.fixture
def study(plain_file, tmp_path):
    with Study.open(shutil.copy(plain_file, tmp_path / "study.nuhara-study")) as opened:
        yield opened


def go_until(study, person, stop):
    """Take a real enrolment through the steps, as the dry run does, until `stop(step)`."""
    walker = SimulatedParticipant(study, person)
    while not stop(walker.course.step):
        walker.take_step()
    return walker.course


class _Rusher(SimulatedParticipant):
    def take_step(self):
        if self.course.step.lesson:
            self.course.advance(skipped=True)
        else:
            super().take_step()

    def _annotate_word(self, sheet, analyzer, gold):
        self._now += SECOND // 5
        if self._is_careful or sheet.form.missing(sheet.current.values):
            super()._annotate_word(sheet, analyzer, gold)
        else:
            sheet.accept_word()

    def _spend(self, sheet, median):
        pass


def rush_through(study, pseudonym):
    """Skip the lessons, and accept every suggestion, at 0.2 s a word."""
    _Rusher(study, enrol(study, pseudonym)).take_part()


def at_main(number):
    return lambda step: bool(step.trial) and (step.name, step.trial.number) == ("main", number)


def at_end(step):
    return step.screen == "end"


class Timed:
    """Someone at a main sentence with gold suggestions, whose time passes only when told to."""

    def __init__(self, study, pseudonym="Ana"):
        self.study, self.person = study, enrol(study, pseudonym)
        self.now, self.wall = 10**15, 1_700_000_000 * SECOND

        def is_fit(step):
            is_long = step.name == "main" and step.trial and len(step.trial.words) == 5
            return is_long and study.condition(self.person.seat, step.trial).level == 100

        self.trial = go_until(study, self.person, is_fit).step.trial
        self.sit_down()

    def sit_down(self):
        self.course = ParticipantProgress(
            self.study, self.person, lambda: self.now, lambda: self.wall
        )
        analyzer, options = self.course.aids(self.trial)
        self.sheet = Worksheet(self.course.editor, self.trial.head, options)
        self.sheet.solve(analyzer)

    def wait(self, seconds):
        while seconds:
            step = min(seconds, HEARTBEAT_SECONDS)
            self.sleep(step)
            self.sheet.log(Kind.HEARTBEAT)
            seconds -= step

    def sleep(self, seconds):
        self.now += round(seconds * SECOND)
        self.wall += round(seconds * SECOND)

    def finish(self):
        """Accept the rest in no time, and return the sentence's timing rows."""
        while self.sheet.drafts.open:
            self.sheet.accept_word()
        assert self.sheet.commit()
        return [row for row in rows_of(self.study, ["main"]) if row.sentence == self.trial.label]
