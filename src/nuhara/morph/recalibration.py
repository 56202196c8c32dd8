"""Calibrating a model further, on analysed words that it was not trained on."""

from collections.abc import Iterable, Sequence

import numpy as np

from nuhara.morph.analysis import Analysis
from nuhara.morph.doubt.calibrator import Calibrator
from nuhara.morph.doubt.predictors import FINITE, VERB_TAGS
from nuhara.morph.examples import Sentence
from nuhara.morph.model import Model
from nuhara.morph.text_context import text_queries


def recalibrated(model: Model, start: Calibrator, texts: Iterable[Sequence[Sentence]]) -> Model:
    """Each text is read by itself, since each is marked in its own way."""
    columns, cores, wholes = [], [], []
    for sentences in texts:
        queries = text_queries([[example.form for example in sentence] for sentence in sentences])
        readings, predictors = model.predictors(queries)
        examples = (example for sentence in sentences for example in sentence)
        for example, reading, column in zip(examples, readings, predictors.T, strict=True):
            if example.analyses:
                truth = max(example.analyses, key=lambda pair: pair[1])[0]
                columns.append(column)
                cores.append(_core(reading.analysis) == _core(truth))
                wholes.append(reading.analysis.replace({"root": truth["root"]}) == truth)
    if not columns:
        return model.with_calibrator(start)
    return model.with_calibrator(start.refitted(np.array(columns).T, *np.array([cores, wholes])))


def _core(analysis: Analysis) -> list[str]:
    names = ("prefix", "headword", *VERB_TAGS * (analysis["aspect"] in FINITE))
    return [analysis[name] for name in names]
