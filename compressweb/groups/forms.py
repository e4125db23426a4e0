import math
from typing import Any

from django import forms

from compressweb.accounts.models import User
from compressweb.corpora.forms import RunForm
from compressweb.corpora.models import Corpus
from compressweb.groups import grouping
from compressweb.groups.models import SEEDING_NAMES, Grouping
from engine.groups.settings import MOST_GROUPS, Seeding


class GroupingForm(RunForm):
    k = forms.IntegerField(label="How many groups", min_value=1, max_value=MOST_GROUPS)
    seeding = forms.ChoiceField(
        label="Start from", choices=list(SEEDING_NAMES.items()), initial=Seeding.CERS
    )
    advanced = (*RunForm.advanced, "seeding")

    def __init__(self, user: User, corpus: Corpus, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, corpus, *args, **kwargs)
        self.fields["k"].initial = min(20, max(2, round(math.sqrt(corpus.count / 2))))

    def start(self) -> Grouping:
        chosen = self.cleaned_data
        return grouping.start(self.run(Grouping, wanted=chosen["k"], seeding=chosen["seeding"]))


class RenameForm(forms.Form):
    name = forms.CharField(max_length=100, required=False)
