"""Work on the sample sentences, for a process to be killed in.

Each kind makes its file in `prepare`. `work` changes it, always in the same way, and calls `shown`
whenever a person would be shown that one more change is done.
"""

import random
import shutil
from contextlib import ExitStack
from dataclasses import replace

from sqlalchemy import func, select

from nuhara.corpus.document import Document, Sentence, Status
from nuhara.corpus.editing import structure, word_edits
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.history import gestures
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.merge import merge
from nuhara.corpus.worksheet import Worksheet
from nuhara.morph.examples import Example
from nuhara.morph.word_list import WordList
from nuhara.study import tables
from nuhara.study.design.surveys import ENTRANCE, EXIT, Question
from nuhara.study.participants.roster import enrol, find_participant
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.session.steps import Screen
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of
from tests.study.builders import design

AUTHOR = "Mary"
[_SAMPLE] = read_documents(SAMPLE)
_ANALYSES = [word.labels[0].analysis for word in _SAMPLE.words()]
_ANALYZER = WordList([[Example.gold(w.form, w.labels[0].analysis) for w in _SAMPLE.words()]])


class Workload:
    resumes = True
    """Doing the work again after a kill ends where an unbroken run would have."""

    def prepare(self, path):
        with Store.create(path) as store:
            import_documents(Editor(store, AUTHOR), [_SAMPLE], as_suggestions=True)

    def state(self, path):
        """All that people have made, without the ids and times that differ from run to run."""
        with Store.open(path, kind=None) as store, store.read() as db:
            sentences = [
                (
                    sentence.committed_by,
                    [
                        (word.form, {(a.author, a.status, a.analysis) for a in word.annotations})
                        for word in sentence.words
                    ],
                )
                for text in sorted(list_texts(db), key=lambda text: text.id)
                for sentence in stream_text(db, text.id)
            ]
            return sentences, db.scalar(select(func.count()).select_from(gestures))


class Editing(Workload):
    """Gestures of one word and of many, edits of the text, undo and redo."""

    resumes = False

    def work(self, path, shown):
        with Store.open(path) as store:
            editor = Editor(store, AUTHOR)
            editor.listeners.append(lambda changed: shown())
            _edit(editor, random.Random(0), 24)


class Typing(Workload):
    """Keys in the real annotating view. A change is shown once the view has settled."""

    resumes = False

    def work(self, path, shown):
        from PySide6.QtGui import QKeySequence
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication

        from nuhara.app.features.annotate.view import AnnotateView

        application = QApplication(["nuhara", "-platform", "offscreen"])

        def settle():
            application.processEvents()
            while not view.is_settled:
                application.processEvents()

        def press(key):
            QTest.keySequence(view.focusWidget(), QKeySequence(key))
            settle()
            shown()

        with Store.open(path) as store:
            view = AnnotateView(Editor(store, AUTHOR), _ANALYZER)
            view.show()
            unfinished = [each for each in _sentences(store) if not each.committed_by]
            for sentence in unfinished[:3]:
                view.open(sentence.head)
                settle()
                while not view.sheet.can_commit:
                    press("Ctrl+Return")
                press("Ctrl+Alt+Return")
            view.finish()


class Importing(Workload):
    """Texts with analyses and without, several at a time."""

    def work(self, path, shown):
        chance = random.Random(0)
        with Store.open(path) as store:
            for _ in range(2):
                analysed, plain = _shuffled(chance), _shuffled(chance, labels=())
                import_documents(Editor(store, AUTHOR), [analysed, plain], _ANALYZER)
                shown()


class Merging(Workload):
    """Colleagues' copies, with edits of the same words and with texts of their own."""

    _COLLEAGUES = ("John", "Anna", "Shirin")

    def prepare(self, path):
        super().prepare(path)
        for name in self._COLLEAGUES:
            chance = random.Random(name)
            with Store.open(shutil.copy(path, path.with_stem(name))) as store:
                _edit(Editor(store, name), chance, 10)
                import_documents(Editor(store, name), [_shuffled(chance)], annotator=name)

    def work(self, path, shown):
        with ExitStack() as stack:
            paths = [path, *(path.with_stem(name) for name in self._COLLEAGUES)]
            store, *copies = (stack.enter_context(Store.open(each)) for each in paths)
            for together in (copies[:2], copies[2:]):
                merge(Editor(store, AUTHOR), together)
                shown()


class Studying(Workload):
    """A participant, from the agreement to the last sentence."""

    def prepare(self, path):
        survey = (Question("well", "Are you well?", options=("Yes", "No")),)
        surveys = dict.fromkeys((ENTRANCE, EXIT), survey)
        create_study(path, design(practice=1, main=4, extra=0, surveys=surveys))
        with Study.open(path) as study:
            enrol(study, AUTHOR)

    def state(self, path):
        sentences, _ = super().state(path)
        with Study.open(path) as study, study.store.read() as db:
            timed = [(row.sentence, row.position, row.condition) for row in rows_of(study, None)]
            own = (tables.finished_steps, tables.survey_answers)
            return sentences, timed, [set(db.execute(select(table))) for table in own]

    def work(self, path, shown):
        with Study.open(path) as study:
            course = ParticipantProgress(study, find_participant(study, AUTHOR))
            while (step := course.step).screen is not Screen.END:
                if step.screen is Screen.SENTENCE:
                    self._annotate(course, step.trial, shown)
                    continue
                if step.screen is Screen.SURVEY:
                    course.save_answers(step.name, {"well": "Yes"})
                    shown()
                course.advance()
                if step.screen is not Screen.INTRODUCTION:  # Nothing is kept before they agree.
                    shown()

    def _annotate(self, course, trial, shown):
        _, options = course.aids(trial)
        sheet = Worksheet(course.editor, trial.head, replace(options, suggestions=True))
        sheet.solve(_ANALYZER)
        sheet.shown()
        while sheet.drafts.open:
            sheet.focus(min(sheet.drafts.open))
            sheet.accept_word()
            shown()
        assert sheet.commit()
        shown()


WORKLOADS = {each.__name__: each() for each in (Editing, Typing, Importing, Merging, Studying)}


def _sentences(store):
    with store.read() as db:
        return [sentence for text in list_texts(db) for sentence in stream_text(db, text.id)]


def _shuffled(chance, **changes):
    """A new text, of the sample's sentences in another order."""
    order = chance.sample(_SAMPLE.sentences, len(_SAMPLE.sentences))
    sentences = [
        Sentence(str(number), [replace(word, **changes) for word in sentence.words])
        for number, sentence in enumerate(order, 1)
    ]
    return Document("Shuffled", sentences)


def _edit(editor, chance, count):
    def correct(words):
        made = {each: Annotation(chance.choice(_ANALYSES), Status.CORRECTED) for each in words}
        editor.annotate("Correct", made)

    moves = [
        lambda word: correct([word]),
        lambda word: correct(chance.sample(ids, 40)),
        lambda word: word_edits.rewrite_word(editor, word, "ܘ ܡܠܟܐ"),
        lambda word: word_edits.delete_word(editor, word),
        lambda word: structure.split_sentence(editor, word),
        lambda word: (editor.undo(), editor.redo()),
        lambda word: (correct([word]), editor.undo()),
    ]
    ids = [word.id for sentence in _sentences(editor.store) for word in sentence.words]
    chance.shuffle(ids)
    for _ in range(count):
        chance.choice(moves)(ids.pop())
