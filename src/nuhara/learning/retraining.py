"""Teaching the shipped model a project's work. The result takes over only if it is no worse."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sqlalchemy import select

from nuhara.corpus.dictionary.citation_forms import dictionary_words
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.records import LAYERS, SEDRA
from nuhara.corpus.store.models import model_content, model_names, put_model, retire_model
from nuhara.corpus.store.progress_queries import count_new_decisions, list_authors
from nuhara.corpus.store.settings import get_setting, set_setting
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import suggestions
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.suggestions import suggest
from nuhara.corpus.team.assignments import BLIND_TEXT_IDS
from nuhara.corpus.team.plan import Plan
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.learning.dataset import Dataset, evaluate_on, load_dataset, sentences_of, words_in
from nuhara.learning.gold_leakage import knows_most_answers, note_answers
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.messages import percent
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.any_model import (
    AnyModel,
    from_bytes,
    open_model,
    starting_model,
    to_bytes,
    train_for,
    with_lexemes,
)
from nuhara.morph.evaluation.scores import score
from nuhara.morph.model import Model
from nuhara.morph.recalibration import recalibrated
from nuhara.progress import Progress, silent

FEWEST_HELD_BACK = 20
FEWEST_NEW_WORDS = 500
_GROWTH = 0.25
_MOST_NEW_WORDS = 2000
"""Else a large imported corpus would put off learning the author's own work for years."""
_WORDS_AT_LAST_ATTEMPT = "retraining.words"


@dataclass(frozen=True, slots=True)
class RetrainingResult:
    name: str
    unit: str
    words: int
    held_back: int
    accuracy_before: float
    """The per cent of held-back words that the model in use had wholly right."""
    accuracy_after: float
    forgets_gold: bool = False
    """The model in use knew the answers to gold questions, and gives way whatever it scores."""

    @property
    def took_over(self) -> bool:
        return self.forgets_gold or self.accuracy_after >= self.accuracy_before

    def __str__(self) -> str:
        figures = (
            f"on {self.held_back:,} held-back {self.unit}s it is "
            f"{percent(self.accuracy_after / 100)} right, "
            f"against {percent(self.accuracy_before / 100)}"
        )
        ending = "It is now in use." if self.took_over else "The earlier model stays in use."
        if self.forgets_gold:
            ending = "The earlier model had learnt the gold questions, so it is no longer used."
        if not self.words:
            return ending
        return f"A model was trained on {self.words:,} {self.unit}s: {figures}. {ending}"


def model_in_use(store: Store, author: str) -> AnyModel:
    with store.read() as db:
        content = model_content(db, author)
    if content is None:
        return starting_model(store.scheme)
    return from_bytes(content, f"The model in {store.name}")


def with_dictionary(store: Store, model: AnyModel) -> Analyzer:
    """The model, which also knows the words of the project's dictionary."""
    with store.read() as db:
        return with_lexemes(model, dictionary_words(Dictionary.load(db).entries()))


def dataset_for(
    store: Store, author: str, progress: Progress = silent, *, weigh: bool = False
) -> Dataset:
    asked_of = author if Plan.load(store).gold_share else None
    teachers = _training_authors(store, author)
    return load_dataset(store, teachers, progress, weigh=weigh, asked_of=asked_of, only_new=True)


def is_due(store: Store, author: str) -> bool:
    """Whether the work has grown enough since the last attempt to be worth another."""
    with store.read() as db:
        before = get_setting(db, _WORDS_AT_LAST_ATTEMPT, author, 0)
    wanted = min(max(FEWEST_NEW_WORDS, _GROWTH * before), _MOST_NEW_WORDS)
    return bool(_decided(store, author) - before >= wanted) or _must_forget_gold(store, author)


def retrain(
    store: Store, author: str, *, seed: int = 0, progress: Progress = silent
) -> RetrainingResult:
    decided, forgets = _decided(store, author), _must_forget_gold(store, author)
    work = dataset_for(store, author, progress, weigh=True)
    if forgets and not _is_enough(work):
        with store.write() as db:
            retire_model(db, author)
        return RetrainingResult(
            starting_model(store.scheme).name, store.scheme.unit, 0, 0, 0, 0, forgets
        )
    require_enough(store, author, work)
    scheme, sentences = store.scheme, sentences_of(work.training)
    base = starting_model(scheme)
    model = train_for(scheme, sentences, seed=seed, base=base, progress=progress)
    if isinstance(model, Model) and isinstance(base, Model) and base.calibrator:
        texts = groupby(work.held_back, lambda each: each.text_id)
        model = recalibrated(model, base.calibrator, (sentences_of(text) for _, text in texts))
    before, after = (
        score(evaluate_on(each, work.held_back), scheme).word_accuracy
        for each in (model_in_use(store, author), model)
    )
    sizes = words_in(work.training), words_in(work.held_back)
    result = RetrainingResult(model.name, scheme.unit, *sizes, before, after, forgets)
    content = to_bytes(model) if result.took_over else None
    with store.write() as db:
        set_setting(db, _WORDS_AT_LAST_ATTEMPT, decided, author)
        if content:
            put_model(db, author, model.name, content, result.words)
            words_of = (zip(each.word_ids, each.examples, strict=True) for each in work.training)
            learnt = (key for pairs in words_of for key, example in pairs if example.labels)
            note_answers(db, author, model.name, learnt)
    return result


def export_model(store: Store, author: str, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(to_bytes(model_in_use(store, author)))


def adopt_model(store: Store, author: str, path: Path) -> None:
    model = open_model(path, store.scheme)
    content = to_bytes(model)
    with store.write() as db:
        put_model(db, author, model.name, content, file_name=path.name)


def refresh_suggestions(store: Store, author: str, progress: Progress = silent) -> None:
    """Have the model in use replace what this project's earlier models suggested.

    A text with suggestions from elsewhere keeps them. Colleagues see the same suggestions, so
    nothing is replaced where that could give away the author's work.
    """
    model, teachers = model_in_use(store, author), _training_authors(store, author)
    with store.read() as db:
        if teachers and not set(list_authors(db)) <= set(teachers):
            return
        own = model_names(db) | {starting_model(store.scheme).name}
        makers = select(words.c.text_id, suggestions.c.model).join(
            suggestions, suggestions.c.word_id == words.c.id
        )
        foreign = {text for text, maker in db.execute(makers.distinct()) if maker not in own}
        spared = foreign | set(db.scalars(BLIND_TEXT_IDS))
        text_ids = [text.id for text in list_texts(db) if text.id not in spared]
    suggest(store, with_dictionary(store, model), text_ids, progress=progress)


def _training_authors(store: Store, author: str) -> tuple[str, ...] | None:
    """Whose work is learnt from. None means everyone's."""
    return None if RetrainingSettings.load(store, author).colleagues else (author, *LAYERS)


def _decided(store: Store, author: str) -> int:
    with store.read() as db:
        return count_new_decisions(db, _training_authors(store, author) or list_authors(db))


def _must_forget_gold(store: Store, author: str) -> bool:
    are_asked = Plan.load(store).gold_share > 0
    with store.read() as db:
        return are_asked and knows_most_answers(db, author)


def _is_enough(work: Dataset) -> bool:
    return bool(work.training) and words_in(work.held_back) >= FEWEST_HELD_BACK


def require_enough(store: Store, author: str, work: Dataset) -> None:
    if _is_enough(work):
        return
    unit = store.scheme.unit
    cure = f"Analyse a few hundred {unit}s and retrain then."
    with store.read() as db:
        authors = set(list_authors(db))
    if (teachers := _training_authors(store, author)) and authors - set(teachers):
        cure = f"Analyse more {unit}s, or let it learn from your colleagues' work too."
    if SEDRA in authors:
        cure = f"SEDRA's do not count, since the analyzer has learnt them already. {cure}"
    raise NuharaError(
        f"{store.name} has {words_in(work.whole):,} analysed {unit}s to learn from, which is "
        f"too few to both train a model and test it. {cure}"
    )
