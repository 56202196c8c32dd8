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
from nuhara.study.timing_table import away_caution

TITLES = {
    "summary": "Summary",
    "speed": "Time",
    "accuracy": "Accuracy",
    "overview": "Data",
    "trends": "Trends",
    "hypotheses": "Tests",
    "additive": "Published word model",
    "sentences": "Sentence models",
    "cost": "Cost model",
}
"""Each key names a module of `panels`, which has `build(data, options, progress)`."""
SIMULATED = (
    "This data is simulated. It shows how the analysis works, and nothing about real people."
)
NOT_AN_EXPERIMENT = (
    "A log of everyday work is not an experiment. Nothing in it was assigned at random, so a "
    "difference may come from the texts, the days or the people as much as from any help."
)
_FORMAT = 2
_MOST_CACHED = 60


def cautions(data: Timings) -> list[str]:
    """What a reader must know before any section."""
    away = away_caution([row.includes_away for row in data.rows])
    return [SIMULATED] * data.simulated + [NOT_AN_EXPERIMENT] * data.everyday + [away] * bool(away)


def analyse(
    data: Timings, key: str, options: Options | None = None, progress: Progress = silent
) -> Section:
    options = options or Options()
    if key != "additive":
        options = replace(options, earlier=None)
    name = hashlib.sha256(
        repr((_code_version(), key, options, data.fingerprint)).encode()
    ).hexdigest()
    path = results_folder() / f"{name[:32]}.json"
    with suppress(OSError, ValueError):
        cached: Section = json.loads(path.read_bytes(), object_hook=from_json)
        return cached
    section = _build(data, key, options, lambda _, share: progress(TITLES[key], share))
    # A full disk costs the next run some time, and is no reason to withhold this result.
    with suppress(OSError, NuharaError):
        with replacing(path) as draft:
            draft.write_text(json.dumps(section, default=to_json), encoding="utf-8")
        for old in sorted(path.parent.iterdir(), key=lambda p: p.stat().st_mtime)[:-_MOST_CACHED]:
            old.unlink()
    return section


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
