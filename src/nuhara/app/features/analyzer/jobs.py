"""Evaluating and retraining, for a child process.

The window imports this module at start, so each job imports its own libraries.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from nuhara.corpus.store.models import model_info
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from nuhara.morph.script import Marks
from nuhara.progress import Progress

if TYPE_CHECKING:
    from nuhara.analysis.reports.evaluation import Evaluation
    from nuhara.learning.retraining import RetrainingResult
    from nuhara.morph.evaluation.curve import CurvePoint


def evaluate(
    store: Store, author: str, table: Path | None, marks: Marks, progress: Progress
) -> "Evaluation":
    """Score the model in use on a table, or else on the project's work."""
    from nuhara.analysis.reports.evaluation import Evaluation
    from nuhara.corpus.examples import read_examples
    from nuhara.learning import retraining
    from nuhara.learning.dataset import evaluate_on
    from nuhara.morph.evaluation.outcomes import try_out, with_marks
    from nuhara.morph.evaluation.scores import score

    model, scheme = retraining.model_in_use(store, author), store.scheme
    if table:
        outcomes = try_out(model, with_marks(read_examples([table], scheme), marks), progress)
        return Evaluation(score(outcomes, scheme), model.name, table.name)
    work = retraining.dataset_for(store, author, progress)
    with store.read() as db:
        info = model_info(db, author)
    is_retrained = info is not None and info.words > 0
    tested = work.held_back if is_retrained else work.whole
    if not tested:
        raise NuharaError(
            "There is no finished work to compare the analyzer with. Accept the analyses of a few "
            "sentences first, or choose a table."
        )
    source = "the work held back from its training" if is_retrained else "the project's work"
    scores = score(evaluate_on(model, tested, marks), scheme)
    return Evaluation(scores, model.name, source, is_own_work=True)


def draw_curve(
    store: Store, author: str, table: Path | None, marks: Marks, progress: Progress
) -> list["CurvePoint"]:
    """A table's curve starts from nothing, and the project's from the shipped model."""
    from nuhara.corpus.examples import read_examples
    from nuhara.learning import retraining
    from nuhara.learning.dataset import sentences_of
    from nuhara.morph.any_model import starting_model
    from nuhara.morph.evaluation.curve import hold_out, learning_curve
    from nuhara.morph.evaluation.outcomes import with_marks

    scheme = store.scheme
    if table:
        training, test = hold_out(read_examples([table], scheme), table.name)
    else:
        work = retraining.dataset_for(store, author, progress)
        retraining.require_enough(store, author, work)
        training, test = sentences_of(work.training), sentences_of(work.held_back)
    base = None if table else starting_model(scheme)
    test = with_marks(test, marks)
    return learning_curve(training, test, scheme, base=base, progress=progress)


def retrain(
    store: Store, author: str, only_if_due: bool, progress: Progress
) -> "RetrainingResult | None":
    from nuhara.learning import retraining

    if only_if_due and not retraining.is_due(store, author):
        return None
    return retraining.retrain(store, author, progress=progress)


def refresh_suggestions(store: Store, author: str, progress: Progress) -> None:
    from nuhara.learning import retraining

    retraining.refresh_suggestions(store, author, progress)


def adopt_model(store: Store, author: str, path: Path) -> None:
    from nuhara.learning import retraining

    retraining.adopt_model(store, author, path)


def export_model(store: Store, author: str, path: Path) -> None:
    from nuhara.learning import retraining

    retraining.export_model(store, author, path)
