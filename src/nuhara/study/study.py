"""An open study: its design, its sentences, and the help that each condition gives."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from sqlalchemy import select

from nuhara.corpus.document import Word
from nuhara.corpus.records import Annotation, SentenceHead, spelling_of
from nuhara.corpus.store.loading import load_words, stream_text
from nuhara.corpus.store.settings import get_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.worksheet import EntrySummary, Options
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Query, Ranking
from nuhara.morph.any_model import from_bytes
from nuhara.morph.examples import Example
from nuhara.morph.gold import GoldAnalyzer
from nuhara.morph.mark_levels import Marking
from nuhara.morph.scheme import with_length
from nuhara.study import tables
from nuhara.study.damaged_file import reading_packet, reading_study, require_arrived, require_whole
from nuhara.study.design.conditions import GOLD_LEVEL, Condition, lens_options, practice_conditions
from nuhara.study.design.design import Design
from nuhara.study.design.design_file import parse_design
from nuhara.study.preparation.accuracy_levels import Level, marking_of
from nuhara.study.preparation.misreadings import MisreadingModel, decode
from nuhara.study.preparation.sentence_selection import Phase, StudySentence
from nuhara.study.preparation.tag_dictionaries import TagDictionary
from nuhara.study.preparation.weakened_model import WeakenedModel
from nuhara.study.scores import Verdict, judge
from nuhara.study.tables import FORMAT, FROZEN, STUDY

PACKET = "packet"
"""The kind of store that holds one participant's copy of a study."""


@dataclass(frozen=True, kw_only=True)
class Trial(StudySentence):
    """An item as the study stores it."""

    number: int
    """Within its phase, from 0."""
    head: SentenceHead
    word_ids: tuple[int, ...]


class Study:
    """Also a packet, which is a study with one participant."""

    def __init__(self, store: Store) -> None:
        self.store, self.scheme = store, store.scheme
        with store.read() as db:
            self.frozen: Mapping[str, Any] = get_setting(db, FROZEN, default={})
        if "format" not in self.frozen:
            raise NuharaError(f"{store.name} is an unfinished study. Create the study again.")
        if self.frozen["format"] > FORMAT:
            raise NuharaError(f"{store.name} was made by a newer Nuhara. Update Nuhara to open it.")
        self._models: dict[int, Analyzer] = {}

    @classmethod
    def open(cls, path: Path, kind: str = STUDY) -> Self:
        reading = reading_packet if kind == PACKET else reading_study
        with reading(path), ExitStack() as opened:
            if kind == PACKET:
                require_arrived(path)
            store = opened.enter_context(Store.open(path, kind=kind))
            if kind == PACKET:
                require_whole(store)
            study = cls(store)
            opened.pop_all()
        return study

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @cached_property
    def design(self) -> Design:
        return self.design_in(Path())

    def design_in(self, folder: Path) -> Design:
        """A study keeps only the names of the design's files. This looks for them in `folder`."""
        return parse_design(self.frozen["design"], f"The design in {self.store.name}", folder)

    @cached_property
    def all_trials(self) -> list[Trial]:
        with self.store.read() as db:
            sentences = {s.head.id: s for t in list_texts(db) for s in stream_text(db, t.id, ())}
            rows = db.execute(select(tables.trials).order_by(tables.trials.c.number)).all()
        found, firsts = [], dict[str, int]()
        for row in rows:
            sentence = sentences[row.sentence_id]
            trial = Trial(
                Phase(row.phase),
                sentence.head.label,
                tuple(Word(word.form, word.after) for word in sentence.words),
                tuple(map(Analysis.of, json.loads(row.gold))),
                row.before,
                row.after,
                number=row.number - firsts.setdefault(row.phase, row.number),
                head=sentence.head,
                word_ids=tuple(word.id for word in sentence.words),
            )
            found.append(trial)
        return found

    def trials(self, phase: Phase) -> list[Trial]:
        return [each for each in self.all_trials if each.phase is phase]

    @cached_property
    def levels(self) -> dict[int, Level]:
        query = select(*(tables.levels.c[each.name] for each in fields(Level))).order_by("level")
        with self.store.read() as db:
            return {row.level: Level(*row) for row in db.execute(query)}

    @cached_property
    def dictionaries(self) -> dict[int, TagDictionary]:
        with self.store.read() as db:
            rows = db.execute(select(tables.dictionaries).order_by("coverage")).all()
        return {row.coverage: TagDictionary(row.reached, json.loads(row.entries)) for row in rows}

    @property
    def round_size(self) -> int:
        """How many participants it takes to balance the design."""
        return len(self.frozen["orders"])

    @property
    def is_for_experts(self) -> bool:
        """It has no gold answers, and is held in order to make them."""
        return bool(self.frozen.get("for_experts"))

    def condition(self, seat: int, trial: Trial) -> Condition:
        conditions = self.design.conditions
        if trial.phase is Phase.MAIN:
            index: int = self.frozen["orders"][seat % self.round_size][trial.number]
            return conditions[index]
        if trial.phase is Phase.EXTRA:
            if not self.design.extras_at_random:
                return self.design.extra_conditions[0]
            order: list[int] = self.frozen["extra_orders"][seat % len(conditions)]
            return conditions[order[trial.number]]
        return practice_conditions(conditions, trial.number + 2)[
            trial.number if trial.phase is Phase.PRACTICE else 1
        ]

    def options(self, condition: Condition) -> Options:
        narrow = self.dictionaries[condition.dictionary].offer if condition.dictionary else None
        return replace(lens_options(condition), narrow=narrow)

    def analyzer(self, condition: Condition, trial: Trial) -> Analyzer | None:
        if condition.level is None:
            return None
        if condition.level == GOLD_LEVEL:
            answers = zip(trial.forms, trial.gold * len(trial.forms), strict=False)
            return GoldAnalyzer([[Example.gold(*pair) for pair in answers]])
        self.load_models()
        return self._models[condition.level]

    def entries(self, analysis: Analysis) -> list[EntrySummary]:
        """For the lens, which shows them only under a condition with glosses."""
        headword = analysis["headword"]
        gloss = self.frozen["glosses"].get(spelling_of(headword))
        return [EntrySummary("", headword, gloss)] if gloss else []

    def load_models(self) -> None:
        """Ahead of time, so that no wait tells a participant which kind of sentence is coming."""
        for level in self.levels.keys() - self._models.keys():
            self._models[level] = self._load(self.levels[level])

    def annotations(self, author: str, trial: Trial) -> list[Annotation | None]:
        with self.store.read() as db:
            words = load_words(db, trial.word_ids, [author])
        return [words[key].annotation_by(author) for key in trial.word_ids]

    def verdicts(self, trial: Trial, made: Sequence[Annotation | None]) -> list[Verdict]:
        answers = [
            with_length(self.scheme, each.analysis, each.length) if each else Analysis()
            for each in made
        ]
        return judge(self.scheme, trial.gold, answers)

    def _load(self, level: Level) -> Analyzer:
        query = select(tables.levels.c.model).where(tables.levels.c.level == level.level)
        with self.store.read() as db:
            model: Analyzer = from_bytes(db.execute(query).scalar_one(), self.store.name)
        if stored := self.frozen.get("misreadings", {}).get(str(level.level)):
            model = MisreadingModel(model, self.scheme, decode(self.scheme, stored))
        elif level.weakening:
            model = WeakenedModel(model, self.scheme, level.weakening, level.seed)
        return _AsMeasured(model, marking_of(self.trials(Phase.MAIN)))


class _AsMeasured:
    """Answers as it did when its accuracy was measured, whatever the lens says of the text."""

    def __init__(self, model: Analyzer, marking: Marking) -> None:
        self._model, self._marking, self.name = model, marking, model.name

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        alone = [replace(q, marking=self._marking, before=(), sample=None) for q in queries]
        return self._model.analyse(alone, limit)
