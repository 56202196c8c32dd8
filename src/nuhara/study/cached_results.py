"""The cache of the cost analysis. It names annotators, and so must be erasable."""

from pathlib import Path

from nuhara.places import cache_folder


def results_folder() -> Path:
    folder = cache_folder() / "analysis"
    folder.mkdir(exist_ok=True)
    return folder


def forget_results() -> None:
    for path in results_folder().iterdir():
        path.unlink(missing_ok=True)
