from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from compressweb.spam.decoding import PARSED_BYTES, decode, starts_like_mail
from compressweb.spam.intake import LABELLED, Uploads
from compressweb.spam.label_files import refuse_table
from compressweb.spam.lessons import KEY_PATTERN
from compressweb.spam.mailboxes import holds_several
from compressweb.spam.mailstore import ORDERS
from compressweb.ui.forms import Form, Textarea, preset_field
from compressweb.ui.uploads import Files, FilesField
from engine.errors import InputError
from engine.spam.message import Label, Message
from engine.spam.verdicts import Verdict

LONGEST_PASTE = 500_000
_TOO_LONG = f"A paste holds up to {LONGEST_PASTE:,} characters. Drop a larger message as a file."
LABELS = [(label.value, label.value) for label in Label]
SORTS = [sign + column for column in ORDERS for sign in ("", "-")]
_COLUMNS = ("text", "title", "label")


def sent(request: HttpRequest) -> tuple[Any, Any]:
    """A form's data and files, which leave it unbound unless it was submitted."""
    return (request.POST, request.FILES) if request.method == "POST" else (None, None)


class _MailText(forms.Field):
    """Unlike a CharField it takes NUL, which mail may hold and which goes to no database."""

    # Browsers keep what was typed in a form, and some send it away to check the spelling.
    widget = Textarea({"rows": 8, "autocomplete": "off", "spellcheck": "false"})
    default_validators = [MaxLengthValidator(LONGEST_PASTE, _TOO_LONG)]

    def to_python(self, value: Any) -> str:
        return str(value or "").replace("\r\n", "\n")


class PasteForm(forms.Form):
    text = _MailText(label="Paste an email, with or without its headers", required=False)
    # Set when the text was put there decoded, so that its MIME headers no longer describe it.
    decoded = forms.BooleanField(required=False, widget=forms.HiddenInput)
    compare = forms.BooleanField(label="Compare static and adaptive scoring", required=False)
    label = forms.ChoiceField(choices=LABELS, required=False)

    @classmethod
    def showing(cls, message: Message) -> PasteForm:
        return cls({"text": message.text, "decoded": True})

    def message(self) -> Message:
        return decode(self.cleaned_data["text"], mime=not self.cleaned_data["decoded"])


class DropForm(forms.Form):
    eml = FilesField()

    def clean_eml(self) -> Message:
        files = self.cleaned_data["eml"]
        raw = files[0].read(PARSED_BYTES)
        if len(files) > 1 or holds_several(raw):
            raise forms.ValidationError("That is several messages. Use “Score a mailbox”.")
        if b"\0" in raw[:512] and not starts_like_mail(raw):
            raise forms.ValidationError(f"{files[0].name} is not text. Save the message as .eml.")
        return decode(raw)


class _MailField(FilesField):
    def clean(self, data: Any, initial: Any = None) -> Files:
        files = super().clean(data, initial)
        try:
            for file in files:
                refuse_table(file.name or "")
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return files


class MailboxForm(forms.Form):
    mail = _MailField()


class VerdictsForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(v.value, v.value) for v in Verdict], required=False)
    sort = forms.ChoiceField(choices=[(sort, sort) for sort in SORTS], required=False)

    def chosen(self) -> dict[str, str]:
        self.is_valid()  # what is not understood is left out
        given = self.cleaned_data
        return {"verdict": given.get("verdict", ""), "sort": given.get("sort") or "-score"}


class LabelledForm(Form):
    spam = _MailField(required=False)
    ham = _MailField(required=False)
    labelled = FilesField(required=False)
    text_column = forms.CharField(max_length=200, required=False)
    title_column = forms.CharField(label="Subject column", max_length=200, required=False)
    label_column = forms.CharField(max_length=200, required=False)

    def clean(self) -> None:
        if not self.errors and not any(self.uploads().values()):
            raise forms.ValidationError("Choose some mail first.")

    def uploads(self) -> Uploads:
        return {field: self.cleaned_data[field] for field in (LABELLED, "spam", "ham")}

    def columns(self) -> dict[str, str]:
        return {role: name for role in _COLUMNS if (name := self.cleaned_data[f"{role}_column"])}


class NameForm(Form):
    name = forms.CharField(max_length=200)


class FilterForm(NameForm):
    preset = preset_field()

    advanced = ("preset",)


class ThresholdForm(forms.Form):
    threshold = forms.FloatField(required=False)  # none restores the default


class RevisionForm(forms.Form):
    key = forms.RegexField(KEY_PATTERN)
    label = forms.ChoiceField(choices=LABELS, required=False)  # none forgets the message
