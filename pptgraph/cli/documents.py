"""The command that shows what is taken from a document."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from pptgraph.cli.output import print_text
from pptgraph.i18n import system_language


def read(file: Annotated[Path, Argument(metavar="FILE")]) -> None:
    """Print the text, tables and pictures that are taken from a document."""
    from pptgraph.evidence.readers import read_document
    from pptgraph.files import load_file
    from pptgraph.runs.reading import describe_document

    for line in describe_document(read_document(load_file(file), system_language())):
        print_text(line)
