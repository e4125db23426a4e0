from collections.abc import Iterator
from pathlib import Path

import docx

# Also in tables, text boxes and tracked insertions. A fallback repeats what is beside it.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r"


def parse(path: Path) -> Iterator[dict[str, str]]:
    document = docx.Document(str(path))
    title, texts = "", list[str]()
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        if text := "".join(run.text for run in paragraph.xpath(_RUNS)).strip():
            if not texts and (paragraph.style or "").startswith(("Title", "Heading")):
                title = text
            texts.append(text)
    yield {"title": title or document.core_properties.title, "text": "\n\n".join(texts)}
