from typing import Any

from django import forms

from compressweb.accounts.models import User
from compressweb.corpora.models import Corpus
from compressweb.stress import jobs
from compressweb.stress.models import Lexicon
from compressweb.ui.forms import Form, Textarea, preset_field, seed_field
from compressweb.ui.uploads import FilesField
from engine.models.ppm import MAX_ORDER
from engine.stress.clitics import CLITICS
from engine.stress.method import StressMethod

STARTER_NAME = "Slovenian (built in)"
USUAL_CLITICS = " ".join(sorted(CLITICS))


def _encoding_field() -> forms.CharField:
    return forms.CharField(
        max_length=40, required=False, help_text="Such as utf-8 or cp1250. Guessed unless given."
    )


class LexiconForm(Form):
    upload = FilesField()
    preset = preset_field()
    order = forms.IntegerField(
        min_value=0, max_value=MAX_ORDER, required=False, help_text="Of PPM: 5, or 4 as published."
    )
    direction = forms.ChoiceField(
        choices=[("both", "Both"), ("forward", "Left to right"), ("backward", "Right to left")],
        initial="both",
    )
    seed = seed_field()
    encoding = _encoding_field()
    switching = forms.BooleanField(
        label="Switch models after each stress", initial=True, required=False
    )
    clitics = forms.CharField(
        label="Words to leave unmarked",
        widget=Textarea({"rows": 3}),
        initial=USUAL_CLITICS,
        max_length=5000,
        required=False,
    )
    advanced = ("preset", "order", "direction", "seed", "encoding", "switching", "clitics")

    def start_training(self, user: User) -> Lexicon:
        given, names = self.cleaned_data, ("preset", "order", "direction", "switching", "seed")
        method = StressMethod(**{name: given[name] for name in names})
        return jobs.start_training(
            user, given["upload"], method, given["clitics"], given["encoding"]
        )


class MarkingForm(Form):
    upload = FilesField(required=False)
    corpus = forms.ModelChoiceField(
        Corpus.objects.none(), label="Or a corpus", required=False, empty_label="None"
    )
    model = forms.ModelChoiceField(Lexicon.objects.none(), required=False, empty_label=STARTER_NAME)
    encoding = _encoding_field()
    advanced = ("encoding",)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["corpus"].queryset = Corpus.visible_to(user)
        fields["model"].queryset = Lexicon.visible_to(user).filter(words__gt=0)

    def clean(self) -> None:
        chosen = [name for name in ("upload", "corpus") if self.cleaned_data.get(name)]
        if len(chosen) != 1 and not self.errors:
            self.add_error(None, "Choose either a file or a corpus.")
