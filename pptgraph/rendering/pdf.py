"""Conversion of .pptx files to PDF with LibreOffice, and of PDF pages to pictures."""

import io
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pptgraph.errors import InputError
from pptgraph.files import PDFIUM
from pptgraph.i18n import Phrase

# The installers for macOS and Windows do not put LibreOffice on the PATH.
_PROGRAM_NAMES = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_TIMEOUT_SECONDS_PER_FILE = 300
_JPEG_QUALITY = 88


def find_libreoffice() -> str | None:
    """Return the path of LibreOffice's program, or None if it is not installed."""
    for name in _PROGRAM_NAMES:
        if path := shutil.which(name):
            return path
    return None


def convert_to_pdf(pptx: bytes) -> bytes:
    """Convert a .pptx file to PDF. Raises InputError if LibreOffice is missing or fails."""
    (pdf,) = convert_to_pdfs([pptx])
    return pdf


def convert_to_pdfs(pptx_files: Sequence[bytes]) -> list[bytes]:
    """Convert several .pptx files to PDF, in order, and start LibreOffice only once.

    Raises InputError if LibreOffice is missing, or fails on any of the files.
    """
    program = find_libreoffice()
    if program is None:
        raise InputError(Phrase("PDF needs LibreOffice, which was not found: install it, or write a .pptx instead."))

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder_name:
        folder = Path(folder_name)
        paths = [folder / f"deck{index}.pptx" for index in range(len(pptx_files))]
        for path, pptx in zip(paths, pptx_files, strict=True):
            path.write_bytes(pptx)
        try:
            _run_conversion(program, paths, folder)
            return [path.with_suffix(".pdf").read_bytes() for path in paths]
        except (OSError, subprocess.SubprocessError):
            raise InputError(Phrase("LibreOffice could not make the PDF: check that Impress is installed.")) from None


def _run_conversion(program: str, paths: Sequence[Path], folder: Path) -> None:
    # With the user's own profile, a LibreOffice that is already open would take the job and drop it.
    profile_option = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile_option, "--headless", "--convert-to", "pdf", "--outdir", str(folder), *map(str, paths)]
    subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS_PER_FILE * len(paths), check=True)


def pages_as_pictures(pdf: bytes, width: int, file_format: str = "JPEG") -> list[bytes]:
    """Return each page of a PDF as a picture that is `width` pixels wide."""
    import pypdfium2  # slow to import, and only exact previews need it

    pictures = []
    with PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            image = page.render(scale=width / page.get_width()).to_pil()
            file = io.BytesIO()
            image.save(file, file_format, quality=_JPEG_QUALITY)
            pictures.append(file.getvalue())
    return pictures
