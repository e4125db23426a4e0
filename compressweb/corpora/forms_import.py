"""The forms that take files in and confirm how they are read."""

from typing import Any

from django import forms

from compressweb.corpora import importing
from compressweb.corpora.models import Upload
from compressweb.jobs.models import Job
from compressweb.readers import Columns, DateOrder, ReadOptions
from compressweb.readers.decoding import is_doubtful
from compressweb.readers.passages import SHORTEST
from compressweb.ui.forms import Form
from compressweb.ui.uploads import FilesField

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European (old Mac)",
    "cp1250": "Central European",
    "iso8859-2": "Central European (ISO)",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC)",
    "cp949": "Korean",
}


class UploadForm(forms.Form):
    upload = FilesField()


class NameForm(forms.Form):
    name = forms.CharField(max_length=200)


class ConfirmForm(NameForm, Form):
    """The guesses of a preview, for the user to accept or change."""

    def __init__(self, upload: Upload, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert upload.preview
        self.upload, self.preview = upload, upload.preview
        self.asked = self.preview["asked"]["options"]
        self.guess: dict[str, str] = self.preview["guess"] or {}
        self.initial["name"] = self.preview["asked"]["name"] or importing.suggested_name(upload)
        if upload.corpus:
            del self.fields["name"]
        self._add_columns()
        if self.guess or self.preview["date_question"]:
            orders = {"": "Work it out", "dmy": "1 February (dmy)", "mdy": "January 2 (mdy)"}
            self._add_choice("date_order", "1/2/2020 means", orders)
        if len(sheets := self.preview["sheets"]) > 1:
            self._add_choice("sheet", "Sheet", {"": "Work it out"} | {s: s for s in sheets})
        if self.preview["encoding"]:
            self._add_choice("encoding", "Encoding", {"": "Work it out"} | _ENCODINGS)
        self.fields["passages"] = forms.IntegerField(
            label="Cut into passages of",
            min_value=SHORTEST,
            max_value=1_000_000,
            required=False,
            initial=upload.corpus.parts[-1].passages if upload.corpus else self.asked["passages"],
            help_text="Characters; 1,200 suits books and reports. Empty keeps documents whole.",
        )
        in_question = {
            "date_order": self.preview["date_question"] or self.asked["date_order"],
            "encoding": self.guessed_encoding or self.asked["encoding"],
            "passages": not self.guess or self["passages"].initial,
        }
        self.advanced = tuple(name for name, reason in in_question.items() if not reason)

    @property
    def guessed_encoding(self) -> str:
        """Its name, unless it is beyond doubt."""
        encoding: str = self.preview["encoding"] or ""
        if self.asked["encoding"] or not is_doubtful(encoding):
            return ""
        return _ENCODINGS.get(encoding, encoding)

    def _add_columns(self) -> None:
        columns = {name: name for name in self.preview["names"]}
        for role, guess in self.guess.items():
            choices = columns if role == "text" else {"": "None"} | columns
            self.fields[role] = forms.ChoiceField(
                label=f"{role.capitalize()} column",
                choices=choices,
                initial=guess,
                required=role == "text",
            )
        if self.preview["folder"] and not self.guess.get("label"):
            self.fields["folders"] = forms.BooleanField(
                label=f"Label each by its folder or index, as in “{self.preview['folder'][:40]}”",
                initial=True,
                required=False,
            )

    def _add_choice(self, name: str, label: str, choices: dict[str, str]) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=choices, required=False, initial=self.asked[name]
        )

    def clean(self) -> None:
        chosen = self.cleaned_data
        undecided = chosen.get("date") == self.guess.get("date") and not chosen.get("date_order")
        if self.preview["date_question"] and undecided and not self._needs_new_preview():
            self.add_error("date_order", self.preview["date_question"])

    def submit(self) -> Job:
        """Start the import, or first show what another encoding or sheet gives."""
        name, options = self.cleaned_data.get("name", ""), self._options()
        if self._needs_new_preview():
            return importing.preview_again(self.upload, name, options)
        return importing.confirm(self.upload, name, options)

    def _needs_new_preview(self) -> bool:
        return any(
            (self.cleaned_data.get(n) or None) != self.asked[n] for n in ("encoding", "sheet")
        )

    def _options(self) -> ReadOptions:
        """Guesses left as they were are not imposed, as other files may have other columns."""
        data = self.cleaned_data
        chosen = {role: data[role] for role in self.guess}
        if chosen == self.guess or self._needs_new_preview():
            chosen = {}
        if "folders" in data and not chosen.get("label"):
            chosen["label"] = None if data["folders"] else ""
        order = DateOrder(data["date_order"]) if data.get("date_order") else None
        encoding, sheet = data.get("encoding") or None, data.get("sheet") or None
        return ReadOptions(Columns(**chosen), encoding, order, sheet, data["passages"])
