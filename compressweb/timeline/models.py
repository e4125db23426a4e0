from datetime import date

from django.db import models
from django.urls import reverse
from django.utils.dateformat import format as format_date

from compressweb.explore.models import ExplainedPick, Exploration
from engine.timeline import Unit

MOST_STORIES = 20  # in a period
MOST_PERIODS = 4000

_NAMES = {
    Unit.DAY: "l j F Y",
    Unit.WEEK: r"\W\e\e\k \o\f j F Y",
    Unit.MONTH: "F Y",
    Unit.YEAR: "Y",
    Unit.DECADE: r"Y\s",
}


class Timeline(Exploration):
    """The stories that were new in each period of a corpus."""

    by = models.CharField(max_length=10, blank=True)  # if blank, the job chooses a unit
    wanted = models.PositiveIntegerField()  # stories a period

    # Counts of documents, known once the job has begun.
    undated_count = models.PositiveIntegerField(default=0)
    dated_count = models.PositiveIntegerField(default=0)
    used_count = models.PositiveIntegerField(default=0)  # fewer, if they did not fit in memory

    def get_absolute_url(self) -> str:
        return reverse("timeline:detail", args=[self.pk])

    def choices(self) -> dict[str, object]:
        return super().choices() | {"by": self.by, "count": self.wanted}

    @property
    def unit(self) -> Unit:
        return Unit(self.by)


class Period(models.Model):
    """One that has documents."""

    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="periods")
    start = models.DateField()
    documents = models.PositiveIntegerField()
    gap = models.PositiveIntegerField()  # days between the period before and this one
    has_past = models.BooleanField()
    has_look_ahead = models.BooleanField()
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["start"]
        constraints = [models.UniqueConstraint("timeline", "start", name="one_period_a_start")]

    def __str__(self) -> str:
        return format_date(self.start, _NAMES[self.timeline.unit])

    @property
    def end(self) -> date:
        return self.timeline.unit.last_day(self.start)

    @property
    def lacks(self) -> str:
        missing = ["no past"] * (not self.has_past) + ["no look-ahead"] * (not self.has_look_ahead)
        return " and ".join(missing)

    def documents_query(self, keyword: str = "") -> str:
        return self.timeline.documents_query(keyword, (self.start, self.end))


class Story(ExplainedPick):
    period = models.ForeignKey(Period, models.CASCADE, related_name="stories")
    rank = models.PositiveIntegerField()  # in its period, from 1

    class Meta:
        ordering = ["period__start", "rank"]
        constraints = [models.UniqueConstraint("period", "rank", name="one_story_a_rank")]

    def __str__(self) -> str:
        return f"story {self.rank} of {self.period}"

    def get_absolute_url(self) -> str:
        return reverse("timeline:story", args=[self.period.timeline_id, self.number])

    def documents_query(self, keyword: str) -> str:
        return self.period.documents_query(keyword)
