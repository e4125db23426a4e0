from typing import Any

from django import forms

from compressweb.accounts.models import User
from compressweb.corpora import subsets
from compressweb.corpora.models import Corpus, Run
from compressweb.corpora.search import LONGEST_QUERY
from compressweb.corpora.selection import Selection
from compressweb.ui.forms import Form, preset_field, seed_field
from engine.errors import InputError

_MOST_LABELS_LISTED = 500


class SelectionForm(Form):
    """Offers only the filters that mean something for the corpus."""

    q = forms.CharField(
        label="Words or “a phrase”",
        max_length=LONGEST_QUERY,
        required=False,
        widget=forms.SearchInput,
    )
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
    label = forms.CharField(required=False, strip=False)
    subset = forms.CharField(label="Group", required=False, max_length=200)
    column = forms.ChoiceField()
    value = forms.CharField(
        label="Column's value", required=False, strip=False, widget=forms.TextInput({"size": 9})
    )

    def __init__(self, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.corpus, totals = corpus, corpus.totals
        if len(totals.labels) <= _MOST_LABELS_LISTED:
            labels = [(name, f"{name} ({n:,})") for name, n in sorted(totals.labels.items())]
            self.fields["label"].widget = forms.Select(choices=[("", "Any"), *labels])
        columns = [("", "None"), *((name, name) for name in totals.columns)]
        self.fields["column"] = forms.ChoiceField(label="Column", choices=columns, required=False)
        groups = self._groups()
        self.fields["subset"].widget = forms.Select(choices=[("", "Any"), *groups.items()])
        useful: dict[str, object] = {
            "label": totals.labels,
            "since": totals.dated,
            "until": totals.dated,
        }
        useful |= {"subset": groups, "column": totals.columns, "value": totals.columns}
        for name, reason in useful.items():
            if not (reason or self[name].value()):  # one that is asked for must not be ignored
                del self.fields[name]

    def _groups(self) -> dict[str, str]:
        """Those on offer, and the one that a link asked for."""
        groups = dict(subsets.choices(self.corpus))
        if (key := self["subset"].value()) and key not in groups:
            try:
                groups[key] = subsets.find(self.corpus, key).name
            except InputError:
                groups[key] = "Unknown"
        return groups

    def clean_subset(self) -> str:
        key: str = self.cleaned_data["subset"]
        try:
            self.cleaned_data["subset_name"] = key and subsets.find(self.corpus, key).name
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        return key

    def clean_value(self) -> str:
        value: str = self.cleaned_data["value"]
        if value and not self.data.get("column"):
            raise forms.ValidationError("Choose the column that should hold this.")
        return value

    def selection(self) -> Selection:
        """What the valid fields select."""
        self.is_valid()
        return Selection.of(self.cleaned_data)


class RunForm(SelectionForm):
    """Starts a method on a corpus, or on the documents that the filters select."""

    preset = preset_field()
    seed = seed_field()
    advanced: tuple[str, ...] = ("preset", "seed")
    template_name = "corpora/run_form.html"

    def __init__(self, user: User, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(corpus, *args, **kwargs)
        self.user = user

    def get_context(self) -> dict[str, Any]:
        """The filters are folded away, unless one is in use."""
        filters = [field for field in self if field.name in SelectionForm.base_fields]
        context = super().get_context()
        context["fields"] = [(field, field.errors) for field in self if field not in filters]
        selecting = any(field.value() for field in filters)
        return context | {"selection_fields": filters, "selecting": selecting}

    def clean(self) -> None:
        try:
            if not len(self.corpus.select(Selection.of(self.cleaned_data))):
                self.add_error(None, "No document passes these filters.")
        except InputError as error:
            self.add_error(None, str(error))

    def run[AnyRun: Run](self, model: type[AnyRun], **values: object) -> AnyRun:
        """The unsaved record of what was asked for."""
        return model(
            owner=self.user,
            corpus=self.corpus,
            revision=self.corpus.revision,
            selected=self.selection().given(),
            preset=self.cleaned_data["preset"],
            seed=self.cleaned_data["seed"],
            **values,
        )
