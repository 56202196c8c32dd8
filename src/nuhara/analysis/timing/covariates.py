"""Survey answers as numbers that a regression can use."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import scipy  # Its parts load when first used, which the window never does.

from nuhara.analysis.bayes.model import Floats
from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.effects import Summary
from nuhara.corpus.formats.spreadsheet.reader import parse_number
from nuhara.errors import NuharaError

_MOST_CHOICES = 5
_MOST_VARIABLES = 6
"""Each one doubles the cost models that are compared."""
_SPARE_PEOPLE = 3


def offered(data: Timings) -> dict[str, str]:
    """The columns in which these people differ, by numbers or a few choices, with the questions."""
    found = {}
    for name, column in data.surveys.items():
        given = {column.answers[who] for who in data.annotator.labels if who in column.answers}
        is_numeric = None not in map(parse_number, given)
        if len(given) > 1 and (is_numeric or len(given) <= _MOST_CHOICES):
            found[name] = column.question
    return found


def column_named(data: Timings, name: str) -> str:
    """`name` is a column of the survey table, or a question's id."""
    if not data.surveys:
        raise NuharaError(
            "This data has no survey answers. Analyse the study itself, or add --surveys TABLE."
        )
    usable, name = list(offered(data)), name.casefold()
    matches = [each for each in usable if each.casefold() == name] or [
        each for each in usable if each.casefold().partition("_")[2] == name
    ]
    if len(matches) != 1:
        raise NuharaError(
            f"{name!r} cannot be a covariate. That takes one question whose answers differ, and "
            f"are numbers or at most {_MOST_CHOICES} choices. "
            + (f"Choose from: {', '.join(usable)}." if usable else "This data has none.")
        )
    return matches[0]


def with_answers(data: Timings, names: Sequence[str]) -> Timings:
    """The work of those who answered all these questions."""
    answers = [data.surveys[name].answers for name in names if name in data.surveys]
    return data.where(lambda row: all(row.annotator in each for each in answers))


def variables_of(data: Timings, names: Sequence[str]) -> dict[str, Floats]:
    """A value for each annotator. A choice is 1 or 0, and is set against the commonest."""
    found: dict[str, Floats] = {}
    for name in filter(data.surveys.__contains__, names):
        given = [data.surveys[name].answers[who] for who in data.annotator.labels]
        if None not in (numbers := list(map(parse_number, given))):
            found[name] = np.array(numbers, dtype=float)
            continue
        (usual, _), *others = Counter(given).most_common()
        for choice, _ in others:
            found[f"{name}: {choice}, not {usual}"] = 1.0 * (np.array(given) == choice)
    found = {name: values for name, values in found.items() if values.size and np.ptp(values) > 0}
    if len(found) > _MOST_VARIABLES:
        raise NotEstimableError(
            f"These answers make {len(found)} variables, and the most is {_MOST_VARIABLES}. "
            "Choose fewer questions."
        )
    return found


def effects_on_pace(data: Timings, variables: dict[str, Floats]) -> dict[str, Summary]:
    """The change in per cent for one unit of each, with the others held. Empty if it is unknown.

    A person counts once, by the logarithm of their time against the mean under their conditions.
    """
    people, size = len(data.annotator), len(variables)
    design = np.column_stack([np.ones(people), *variables.values()])
    expected = data.condition.means(data.seconds)[data.condition.codes]
    taken = data.annotator.sums(data.seconds)
    if people < size + _SPARE_PEOPLE or np.linalg.matrix_rank(design) <= size or not taken.all():
        return {}
    pace, freedom = np.log(taken / data.annotator.sums(expected)), people - size - 1
    slopes = np.linalg.lstsq(design, pace)[0]
    variance = ((pace - design @ slopes) ** 2).sum() / freedom
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * variance)
    reach, found = scipy.special.stdtrit(freedom, 0.975), {}
    for name, slope, error in zip(variables, slopes[1:], errors[1:], strict=True):
        mean, low, high = (100 * np.expm1(slope + reach * error * np.array([0, -1, 1]))).tolist()
        found[name] = Summary(mean, float((100 + mean) * error), low, high)
    return found
