"""A .pptx as PDF, through LibreOffice."""

import io
import shutil
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from pptgraph.errors import InputError
from pptgraph.files import PDFIUM

# Installers for macOS and Windows do not put it on the PATH.
_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_SECONDS = 300


def office_program() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def pages_as_pictures(pdf: bytes, width: int) -> list[bytes]:
    import pypdfium2

    pictures = []
    with PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            page.render(scale=width / page.get_width()).to_pil().save(file := io.BytesIO(), "JPEG", quality=88)
            pictures.append(file.getvalue())
    return pictures


def as_pdf(pptx: bytes) -> bytes:
    if not (program := office_program()):
        raise InputError("PDF needs LibreOffice, which was not found: install it, or write a .pptx instead.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "deck.pptx").write_bytes(pptx)
        # With the user's own profile, a LibreOffice that is already open would take the job and drop it.
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", "pdf", "--outdir", name, str(folder / "deck.pptx")]
        try:
            subprocess.run(command, capture_output=True, timeout=_SECONDS, check=True)
            return (folder / "deck.pdf").read_bytes()
        except (OSError, subprocess.SubprocessError):
            raise InputError("LibreOffice could not make the PDF: check that Impress is installed.") from None
