"""Taking the experts' answers from their study into a project, where they are adjudicated."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.document import Document, Label, Sentence
from nuhara.corpus.editor import Editor
from nuhara.corpus.given_context import with_context
from nuhara.corpus.importing import import_documents
from nuhara.corpus.team.adjudication import settle_agreed, shared_words
from nuhara.corpus.team.move_project import require_lead
from nuhara.errors import NuharaError
from nuhara.messages import counted
from nuhara.study.participants.roster import (
    counted_and_finished,
)
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.study import Study, Trial

EXPERTS = 2


class Agreement(NamedTuple):
    """In words."""

    agreed: int
    disputed: int
    unsettled: int


def import_expert_answers(editor: Editor, path: Path) -> Agreement:
    """Each expert becomes an annotator, and the words on which they agree become gold."""
    require_lead(editor.store, "adjudicate")
    with Study.open(path) as study:
        if study.scheme.name != editor.store.scheme.name:
            raise NuharaError(
                f"The experts annotated for {study.scheme.title}, and this project is for "
                f"{editor.store.scheme.title}. Open a project with their task."
            )
        experts, trials = _finished(study), study.trials(Phase.MAIN)
        plain, answered = (
            Document(study.design.title, [_sentence(study, each, people) for each in trials])
            for people in ([], experts)
        )
    # Without answers first, or they could go to another text that has the same words.
    text_ids = import_documents(editor, [plain]).text_ids
    import_documents(editor, [answered])
    settle_agreed(editor, text_ids)
    with editor.store.read() as db:
        shared = list(shared_words(db, text_ids))
    disputed = sum(len(each.groups) > 1 for each in shared)
    return Agreement(len(shared) - disputed, disputed, sum(not each.is_settled for each in shared))


def _finished(study: Study) -> list[str]:
    experts = counted_and_finished(study)
    if len(experts) < EXPERTS:
        raise NuharaError(
            f"Adjudication needs {EXPERTS} experts who have finished, and this study has "
            f"{counted(len(experts), 'such expert')}. Let them finish, or import their packets."
        )
    return experts


def _sentence(study: Study, trial: Trial, experts: list[str]) -> Sentence:
    words = with_context(trial.words, trial.before, trial.after)
    for expert in experts:
        for at, made in enumerate(study.annotations(expert, trial)):
            if made:
                label = Label(made.analysis, made.status, expert, length=made.length)
                words[at] = replace(words[at], labels=(*words[at].labels, label))
    return Sentence(trial.label, words)
