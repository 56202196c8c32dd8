"""Nuhara analyses and annotates Classical Syriac.

    rows = nuhara.analyse("ܐܡܪ ܡܠܟܐ ܠܗ.")
    rows = nuhara.analyse_file("acts.xml")
    rows = nuhara.open_project("acts.nuhara").rows()

Each gives one dictionary a word, in a list that `pandas.DataFrame` takes.
"""

from importlib import import_module

__all__ = ["NuharaError", "Project", "analyse", "analyse_file", "open_project", "study_timings"]

# Type checkers know this name, and importing `typing` would take longer than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nuhara.api.analyse import analyse, analyse_file
    from nuhara.api.project import Project, open_project
    from nuhara.api.study import study_timings
    from nuhara.errors import NuharaError
else:
    # Every command imports this package, so each name is imported only when it is first used.
    _MODULES = {
        "NuharaError": "errors",
        "Project": "api.project",
        "analyse": "api.analyse",
        "analyse_file": "api.analyse",
        "open_project": "api.project",
        "study_timings": "api.study",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'nuhara' has no attribute {name!r}")
        return getattr(import_module(f"nuhara.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
