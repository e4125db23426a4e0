import datetime
from dataclasses import dataclass, field


@dataclass(slots=True)
class Document:
    id: str
    title: str
    text: str
    date: datetime.date | None = None
    labels: tuple[str, ...] = ()
    extra: dict[str, object] = field(default_factory=dict)  # the other columns, as JSON values

    @property
    def content(self) -> str:
        """What the methods read: the title and the text, unless the text holds the title."""
        if self.title in self.text:
            return self.text
        return f"{self.title}\n\n{self.text}" if self.text else self.title
