"""Having a child ready for the first import."""

from nuhara.app.jobs.analyzer_loader import AnalyzerLoader


def warm_up(loader: AnalyzerLoader) -> None:
    import nuhara.app.features.texts.jobs
    import nuhara.corpus.formats.tei.reader  # noqa: F401

    loader()
