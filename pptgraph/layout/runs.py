"""From rich text to runs that each have one style."""

from collections.abc import Iterable
from functools import lru_cache

from pptgraph.layout.formula import inline_formula_runs
from pptgraph.layout.line_breaks import with_binding_spaces
from pptgraph.layout.placed import Run
from pptgraph.richtext import Span, spans_of

# Windows and macOS both ship it, and Liberation Mono has its widths.
MONOSPACE_FONT = "Courier New"
# The font of an inline formula where it is not Office Math. It is measured as the second, which is wider.
FORMULA_FONT = "Times New Roman"
FORMULA_MEASURING_FONT = "Cambria"
# Office programs set a superscript or a subscript in about this share of the type size.
SCRIPT_SCALE = 0.66


def styled_runs(runs: Iterable[Run]) -> list[Run]:
    """The runs as they are shown: each verbatim, with the styles of its rich text added to its own."""
    styled: list[Run] = []
    for run in runs:
        styled += [run] if run.verbatim else _split_by_style(run)
    return styled


@lru_cache(maxsize=4096)
def _split_by_style(run: Run) -> tuple[Run, ...]:
    styled: list[Run] = []
    for span in spans_of(run.text):
        span_run = _with_style(run, span)
        styled += inline_formula_runs(span.text, span_run) if "math" in span.tags else [span_run]
    return tuple(styled)


def _with_style(run: Run, span: Span) -> Run:
    script = run.script
    if "sup" in span.tags:
        script = 1
    elif "sub" in span.tags:
        script = -1
    return run._replace(
        text=span.text if run.monospace or "code" in span.tags else with_binding_spaces(span.text),
        bold=run.bold or "b" in span.tags,
        italic=run.italic or "i" in span.tags,
        monospace=run.monospace or "code" in span.tags,
        script=script,
        link=span.link or run.link,
        verbatim=True,
        is_blank=span.is_blank,
    )
