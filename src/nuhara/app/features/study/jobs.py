"""The wizard's work for a child process."""

from pathlib import Path

from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.progress import Progress
from nuhara.study.design.design import Design
from nuhara.study.preparation.create import scheme_of
from nuhara.study.preparation.expert_study import clauses_for
from nuhara.study.preparation.sentence_selection import StudySentence, choose


def preview(design: Design) -> tuple[list[StudySentence], list[str]]:
    chosen, notices = choose(design, scheme_of(design))
    return [item for _, item in chosen], notices


def draw(editor: Editor, text: Path, design: Design, progress: Progress) -> tuple[int, str]:
    """Put clauses into the project to be annotated. Returns their text's id and title."""
    clauses = clauses_for(design, text, editor.store.scheme)
    [text_id] = import_documents(editor, [clauses], progress=progress).text_ids
    return text_id, clauses.title
