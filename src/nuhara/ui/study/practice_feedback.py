"""A practice sentence's answers beside the gold ones."""

from collections.abc import Sequence
from html import escape

from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import SEGMENTATION, Scheme
from nuhara.morph.script import for_display, has_syriac
from nuhara.study.scores import Verdict
from nuhara.ui.study.text_pages import MarkdownView
from nuhara.ui.theme.theme import theme

_LEFT_TO_RIGHT_MARK = "\u200e"


def feedback_table(
    scheme: Scheme, forms: Sequence[str], verdicts: Sequence[Verdict]
) -> MarkdownView:
    colours = theme().colours
    if scheme.target == "sentence":
        forms = [" ".join(forms)]
    headings = "".join(
        f'<td style="color: {colours.muted.name()}">{text}</td>'
        for text in ("", scheme.target.capitalize(), "Your answer", "Our answer")
    )
    rows = [f"<tr>{headings}</tr>"]
    for form, verdict in zip(forms, verdicts, strict=True):
        sign, colour = ("✗", colours.error) if verdict.mistakes else ("✓", colours.accepted)
        cells = (
            f'<span style="color: {colour.name()}; font-size: 15pt">{sign}</span>',
            f'<span style="font-size: 18pt">{_text(form)}</span>',
            _described(scheme, verdict, verdict.answer, colours.error.name()),
            _described(scheme, verdict, verdict.gold, colours.accepted.name()),
        )
        rule = f"border-top: 1px solid {colours.border.name()}"
        row = "".join(
            f'<td width="{width}%" valign="middle" style="{rule}">{cell}</td>'
            for width, cell in zip((4, 18, 39, 39), cells, strict=True)
        )
        rows.append(f"<tr>{row}</tr>")
    table = MarkdownView("Your answers and ours", 11)
    table.shrink_to_fit()
    table.setHtml(f'<table width="100%" cellspacing="0" cellpadding="8">{"".join(rows)}</table>')
    return table


def _described(scheme: Scheme, verdict: Verdict, analysis: Analysis, colour: str) -> str:
    """What is right in one line, and beneath it each disputed decision by name."""
    agreed, disputed = [], []
    for decision, is_right in verdict.decisions.items():
        value = _value(scheme, analysis, decision)
        if not is_right:
            name = scheme[decision].label if decision in scheme else decision.capitalize()
            disputed.append(f'{escape(name)}: <b style="color: {colour}">{value or "none"}</b>')
        elif value:
            agreed.append(value)
    return "<br>".join(filter(None, [" · ".join(agreed), *disputed]))


def _value(scheme: Scheme, analysis: Analysis, decision: str) -> str:
    names = scheme.segments if decision == SEGMENTATION else (decision,)
    plain = " | ".join(filter(None, map(analysis.__getitem__, names)))
    text = _text(plain)
    return f'<span style="font-size: 14pt">{text}</span>' if has_syriac(plain) else text


def _text(text: str) -> str:
    """The marks keep a Syriac word from turning its line around."""
    return text and f"{_LEFT_TO_RIGHT_MARK}{escape(for_display(text))}{_LEFT_TO_RIGHT_MARK}"
