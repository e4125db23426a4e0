from django import forms

from compressweb.corpora.forms import RunForm
from compressweb.corpora.search import LONGEST_QUERY
from compressweb.timeline import jobs
from compressweb.timeline.models import MOST_STORIES, Timeline
from compressweb.timeline.reading import View
from compressweb.ui.forms import Form
from engine.timeline import Unit
from engine.timeline.mining import STORIES


class TimelineForm(RunForm):
    by = forms.ChoiceField(
        label="Period",
        choices=[("", "Choose for me"), *((unit.value, unit.title()) for unit in Unit)],
        required=False,
    )
    count = forms.IntegerField(
        label="Stories in each", min_value=1, max_value=MOST_STORIES, initial=STORIES
    )

    def clean(self) -> None:
        if not self.corpus.totals.dated:
            self.add_error(None, "A timeline needs dates, and this corpus has none.")
        super().clean()

    def start(self) -> Timeline:
        chosen = self.cleaned_data
        return jobs.start(self.run(Timeline, by=chosen["by"], wanted=chosen["count"]))


class ViewForm(Form):
    """What the address of a timeline's page may ask for."""

    keyword = forms.CharField(
        label="Follow a word",
        max_length=LONGEST_QUERY - 2,
        required=False,
        widget=forms.SearchInput,
    )
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
    order = forms.ChoiceField(
        choices=[("importance", "")], required=False, widget=forms.HiddenInput
    )

    def view(self) -> View:
        """Leaves out whatever is not valid."""
        self.is_valid()
        given = self.cleaned_data.get
        since, until = given("since"), given("until")
        if since and until and since > until:
            since, until = until, since
        return View(since, until, given("keyword", ""), by_importance=bool(given("order")))
