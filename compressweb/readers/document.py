import datetime
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Origin:
    """The table that a document was read from."""

    file: str = ""
    unit: str = "line"
    named_by_path: bool = False  # its documents' ids are the names of files


@dataclass(slots=True)
class Document:
    id: str
    title: str
    text: str
    date: datetime.date | None = None
    labels: tuple[str, ...] = ()
    extra: dict[str, object] = field(default_factory=dict)  # the other columns, as JSON values
    origin: Origin = field(default=Origin(), compare=False, repr=False)
    line: int = field(default=0, compare=False, repr=False)
    numbered: bool = field(default=False, compare=False, repr=False)  # its id is a row number

    @property
    def content(self) -> str:
        return content_of(self.title, self.text)


def content_of(title: str, text: str) -> str:
    """What the methods read: the title and the text, unless the text holds the title."""
    if title in text:
        return text
    return f"{title}\n\n{text}" if text else title
