from collections.abc import Iterator

import pypdfium2

from compressweb.readers import limits
from engine.errors import InputError


def parse(data: bytes) -> Iterator[dict[str, str]]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("needs a password") from error
        raise
    pages, length = [], 0
    try:
        title = document.get_metadata_value("Title")
        for page in document:
            pages.append(page.get_textpage().get_text_range().strip())
            page.close()
            if (length := length + len(pages[-1])) > limits.DOCUMENT_CHARACTERS:
                break
    finally:
        document.close()
    if not length:
        raise InputError("has no text, only pictures. If it is a scan, run it through OCR first")
    # PDFium marks a hyphen that only broke a word at the end of a line.
    yield {"title": title, "text": "\n\n".join(pages).replace("\ufffe", "").replace("\x02", "")}
