"""The wizard's work for a child process."""

from pathlib import Path

from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.progress import Progress
from nuhara.study.design.design import Design
from nuhara.study.preparation.clauses import draw_clauses
from nuhara.study.preparation.create import scheme_of
from nuhara.study.preparation.sentence_selection import StudySentence, choose


def preview(design: Design) -> tuple[list[StudySentence], list[str]]:
    chosen, notices = choose(design, scheme_of(design))
    return [item for _, item in chosen], notices


def draw(editor: Editor, text: Path, design: Design, progress: Progress) -> str:
    """Put clauses into the project for experts to annotate. Returns their text's title."""
    count = design.practice + design.main + design.extra
    documents = read_documents(text, editor.store.scheme)
    clauses = draw_clauses(documents, count, design.seed, design.context_words, design.longest)
    import_documents(editor, [clauses], progress=progress)
    return clauses.title
