"""The first rows of a table of counts, as bars."""

from nuhara.analysis.figures import Bars
from nuhara.corpus.analysis_text import isolated
from nuhara.corpus.search.counts import COUNT, LOG_LIKELIHOOD, PER, RATE, UNREVIEWED, Counts, Kind
from nuhara.corpus.search.summaries import NO_VALUE, describe_counts, describe_search
from nuhara.morph.script import for_display

_MOST_BARS = 15
_MOST_PERIODS = 50


def count_chart(counts: Counts, texts: str = "", against: str = "") -> Bars:
    """`texts` says which were searched, and `against` which were compared, unless all were."""
    most = _MOST_PERIODS if counts.groupings[0].is_ordered else _MOST_BARS
    first = {name: column[:most] for name, column in counts.columns.items()}
    found, unreviewed = first[COUNT], first[UNREVIEWED]
    fields = " and ".join(each.column.replace("_", " ") for each in counts.groupings)
    if counts.question.kind is not Kind.COUNTS:
        measure, parts = "Log-likelihood", {"": first[LOG_LIKELIHOOD]}
    elif counts.samples[0].hits.unreviewed is None:
        measure, parts = f"Per {PER:,} words", {"": first[RATE]}
    else:
        share = unreviewed / found.clip(1)
        measure = f"Per {PER:,} words"
        parts = {"Reviewed": first[RATE] * (1 - share), "Unreviewed": first[RATE] * share}
    labels = (counts.labels(counts.values(row), brief=True) for row in range(len(found)))
    subject = " in ".join(filter(None, [describe_search(counts.question.search), isolated(texts)]))
    if against and counts.question.kind is Kind.KEYWORDS:
        subject += f", against {isolated(against)}"
    some = f"The first {most} of {len(counts):,} rows." * (len(counts) > most)
    return Bars(
        measure,
        [" · ".join(isolated(for_display(each)) or NO_VALUE for each in row) for row in labels],
        {name: values.tolist() for name, values in parts.items()},
        [f"Count: {a:,}, unreviewed: {b:,}" for a, b in zip(found, unreviewed, strict=True)],
        title=": ".join(
            filter(None, [f"{counts.question.kind.capitalize()} by {fields}", subject])
        ),
        caption=some,
        finding=describe_counts(counts),
    )
