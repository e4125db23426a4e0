from typing import Any

from django import forms

from compressweb.accounts.models import User
from compressweb.corpora.forms import RunForm
from compressweb.corpora.models import Corpus
from compressweb.explore import sampling
from compressweb.explore.models import FIRST_PICKS, MOST_PICKS, Sample


def count_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=MOST_PICKS, initial=FIRST_PICKS)


class MoreForm(forms.Form):
    count = count_field("How many more")


class SampleForm(RunForm):
    count = count_field("How many to pick")
    background = forms.ModelChoiceField(
        Corpus.objects.none(),
        label="What is new here, compared with",
        empty_label="Nothing",
        required=False,
        help_text="What that corpus already says is treated as known.",
    )
    exact = forms.BooleanField(
        label="Exact search",
        required=False,
        help_text="Rescores every document for every pick. Much slower, and rarely different.",
    )
    advanced = (*RunForm.advanced, "exact")

    def __init__(self, user: User, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, corpus, *args, **kwargs)
        field = self.fields["background"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Corpus.visible_to(user).exclude(pk=corpus.pk)

    def start(self) -> Sample:
        background = self.cleaned_data["background"]
        sample = self.run(
            Sample,
            wanted=self.cleaned_data["count"],
            exact=self.cleaned_data["exact"],
            background=background,
            background_revision=background and background.revision,
        )
        return sampling.start(sample)
