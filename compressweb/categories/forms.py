from typing import Any

from django import forms

from compressweb.accounts.models import Right, User
from compressweb.categories.dataset import Unlabelled
from compressweb.categories.models import Application, StoredCategoriser
from compressweb.corpora.forms import RunForm
from compressweb.corpora.models import Corpus
from compressweb.ui.forms import Textarea
from engine.categories.settings import Settings
from engine.errors import InputError
from engine.models.ppm import MAX_ORDER

LONGEST_PASTE = 20_000
_SETTINGS = ("order", "escape", "adaptive", "feature_cutoff")
_PUBLISHED_ONLY = "For the published method."


class TrainForm(RunForm):
    name = forms.CharField(max_length=200, required=False)
    largest = forms.IntegerField(
        label="Only the largest categories", min_value=1, required=False, help_text="How many."
    )
    unlabelled = forms.ChoiceField(
        label="A document with no label is",
        choices=[
            (Unlabelled.AUTO, "Work it out"),
            (Unlabelled.SKIP, "Not labelled yet"),
            (Unlabelled.NEGATIVE, "In no category"),
        ],
    )
    order = forms.IntegerField(
        label="PPM order",
        min_value=0,
        max_value=MAX_ORDER,
        required=False,
        help_text=_PUBLISHED_ONLY,
    )
    escape = forms.ChoiceField(
        label="Escape method", choices=[("D", "D"), ("C", "C")], help_text=_PUBLISHED_ONLY
    )
    adaptive = forms.NullBooleanField(
        label="Models",
        required=False,
        widget=forms.Select(choices=[("", "Usual"), (True, "Adaptive"), (False, "Static")]),
        help_text=_PUBLISHED_ONLY,
    )
    feature_cutoff = forms.BooleanField(initial=True, required=False, help_text=_PUBLISHED_ONLY)

    def __init__(self, user: User, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, corpus, *args, **kwargs)
        self.fields["name"].initial = corpus.name
        self.fields["unlabelled"].initial, self.fields["escape"].initial = Unlabelled.AUTO, "D"
        self.advanced = tuple(name for name in self.fields if name != "name")

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            try:
                Settings(**{name: self.cleaned_data[name] for name in ("preset", *_SETTINGS)})
            except InputError as error:
                self.add_error("preset", str(error))

    def categoriser(self) -> StoredCategoriser:
        options = {name: self.cleaned_data[name] for name in ("largest", "unlabelled", *_SETTINGS)}
        name = self.cleaned_data["name"] or self.corpus.name
        return self.run(StoredCategoriser, name=name, options=options)


class ApplyForm(forms.Form):
    corpus = forms.ModelChoiceField(Corpus.objects.none(), empty_label=None)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user, field = user, self.fields["corpus"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Corpus.visible_to(user, Right.EDIT)

    def application(self, categoriser: StoredCategoriser) -> Application:
        corpus = self.cleaned_data["corpus"]
        return Application(
            owner=self.user, corpus=corpus, revision=corpus.revision, categoriser=categoriser
        )


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Paste or type a text",
        max_length=LONGEST_PASTE,
        strip=False,
        required=False,
        widget=Textarea({"rows": 6, "dir": "auto", "autofocus": True}),
    )
