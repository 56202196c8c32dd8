"""The sections of an analysis, each worked out on demand and cached until its data changes."""

import hashlib
import importlib
import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from nuhara.analysis.timing.data import NotEstimableError, Timings
from nuhara.analysis.timing.findings import Panel, Section, from_json, to_json
from nuhara.analysis.timing.options import Options
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.progress import Progress, silent
from nuhara.study.cached_results import results_folder
from nuhara.study.conduct import describe_outliers
from nuhara.study.timing_table import away_caution

TITLES = {
    "summary": "Summary",
    "speed": "Time",
    "accuracy": "Accuracy",
    "anchoring": "Anchoring",
    "outliers": "Outliers",
    "overview": "Data",
    "trends": "Trends",
    "hypotheses": "Replication: tests",
    "additive": "Replication: word model",
    "sentences": "Replication: sentence models",
    "cost": "Replication: cost model",
}
"""Each key names a module of `panels`, which has `build(data, options, progress)`."""
REPLICATIONS = ("hypotheses", "additive", "sentences", "cost")
"""The sections that repeat a published analysis."""
SIMULATED = (
    "This data is simulated. It shows how the analysis works, and nothing about real people."
)
NOT_AN_EXPERIMENT = (
    "A log of everyday work is not an experiment. Nothing in it was assigned at random, so a "
    "difference may come from the texts, the days or the people as much as from any help."
)
_APPROXIMATED = ("summary", "speed", "accuracy", "outliers")
_MOST_EXACT_WORDS = 20_000
_FORMAT = 2
_MOST_CACHED = 60


def cautions(data: Timings) -> list[str]:
    """What a reader must know before any section."""
    away = away_caution([row.includes_away for row in data.rows])
    found = [SIMULATED] * data.simulated + [NOT_AN_EXPERIMENT] * data.everyday + [away] * bool(away)
    if outliers := describe_outliers(data.conduct):
        found.append(
            f"These results include unusual work: {outliers}. See Outliers for the findings "
            "without it."
        )
    return found


def analyse(
    data: Timings, key: str, options: Options | None = None, progress: Progress = silent
) -> Section:
    options, path = _resolved(data, key, options or Options())
    if cached := _read(path):
        return cached
    section = _build(data, key, options, lambda _, share: progress(TITLES[key], share))
    _write(path, section)
    return section


def first_look(data: Timings, key: str, options: Options, progress: Progress = silent) -> Section:
    """As `analyse`, but with the quick approximation where the exact fit is not yet made."""
    resolved, path = _resolved(data, key, options)
    if resolved.sampler == options.sampler:
        return analyse(data, key, options, progress)
    quick = replace(options, exact=False)
    return _read(path) or replace(analyse(data, key, quick, progress), is_provisional=True)


def _resolved(data: Timings, key: str, options: Options) -> tuple[Options, Path]:
    """The options as they bear on this section, and where its result is cached."""
    is_study = not data.everyday and 0 < len(data) <= _MOST_EXACT_WORDS
    if options.exact and is_study and key in _APPROXIMATED:
        options = replace(options, sampler="pymc")
    options = replace(options, exact=False)
    if key != "additive":
        options = replace(options, earlier=None)
    if key != "cost":
        options = replace(options, covariates=())
    name = hashlib.sha256(
        repr((_code_version(), key, options, data.cache_key)).encode()
    ).hexdigest()
    return options, results_folder() / f"{name[:32]}.json"


def _read(path: Path) -> Section | None:
    with suppress(OSError, ValueError):
        cached: Section = json.loads(path.read_bytes(), object_hook=from_json)
        return cached
    return None


def _write(path: Path, section: Section) -> None:
    # A full disk costs the next run some time, and is no reason to withhold this result.
    with suppress(OSError, NuharaError):
        with replacing(path) as draft:
            draft.write_text(json.dumps(section, default=to_json), encoding="utf-8")
        for old in sorted(path.parent.iterdir(), key=lambda p: p.stat().st_mtime)[:-_MOST_CACHED]:
            old.unlink()


def _build(data: Timings, key: str, options: Options, progress: Progress) -> Section:
    try:
        if not len(data):
            left_out = " Practice, pilots and withdrawals are left out." * bool(data.left_out)
            raise NotEstimableError(f"There are no timed words to analyse yet.{left_out}")
        module = importlib.import_module(f"{__package__}.panels.{key}")
        section: Section = module.build(data, options, progress)
    except NotEstimableError as reason:
        return Section([Panel("This cannot be estimated", str(reason), warning=True)])
    return section


@cache
def _code_version() -> tuple[int, str, float]:
    """Changes with the program, so that no result outlives the code that made it."""
    sources = Path(__file__).parents[1].rglob("*.py")
    return _FORMAT, version("nuhara"), max((p.stat().st_mtime for p in sources), default=0)
