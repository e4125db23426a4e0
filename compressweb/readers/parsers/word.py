from collections.abc import Iterator
from io import BytesIO

import docx
from docx.text.paragraph import Paragraph

# Also in tables, text boxes and tracked insertions. A fallback repeats what is beside it.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r"
_NO_TITLE = "Word Document"  # what python-docx makes up for a file that has no properties


def parse(data: bytes) -> Iterator[dict[str, str]]:
    document = docx.Document(BytesIO(data))
    title, texts = "", list[str]()
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        if text := "".join(run.text for run in paragraph.xpath(_RUNS)).strip():
            if not texts and paragraph.style and _is_heading(Paragraph(paragraph, document)):
                title = text
            texts.append(text)
    if not title and document.core_properties.title != _NO_TITLE:
        title = document.core_properties.title
    yield {"title": title, "text": "\n\n".join(texts)}


def _is_heading(paragraph: Paragraph) -> bool:
    """A style's id is in the writer's language, but its name is always in English."""
    return bool(paragraph.style and (paragraph.style.name or "").startswith(("Title", "Heading")))
