from functools import lru_cache
from pathlib import Path

from django.db import models
from django.http import FileResponse, Http404
from django.urls import reverse
from django.utils.text import slugify

from compressweb.categories.report import Report
from compressweb.corpora.models import Run
from engine.categories.categoriser import Categoriser


class StoredCategoriser(Run):
    """Its files are written once, when its job ends."""

    name = models.CharField(max_length=200)
    options = models.JSONField(default=dict)  # of `prepare` and `Settings`
    categories = models.JSONField(default=list)  # none until it is trained
    accuracy = models.FloatField(null=True)  # None unless it was evaluated

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("categories:report", args=[self.pk])

    def choices(self) -> dict[str, object]:
        unticked = {} if self.options.get("feature_cutoff", True) else {"feature_cutoff": None}
        return {**super().choices(), **self.options, **unticked, "name": self.name}

    @property
    def model_path(self) -> Path:
        return self.folder / "model.cwm"

    @property
    def tested_path(self) -> Path:
        """The model that the report is about, where the one in use has since learned the test
        documents too."""
        return self.folder / "tested.cwm"

    @property
    def report_path(self) -> Path:
        return self.folder / "report.json"

    @property
    def file_name(self) -> str:
        return f"{slugify(self.name, allow_unicode=True) or 'categoriser'}.cwm"

    def download(self) -> FileResponse:
        if not self.categories:
            raise Http404
        return FileResponse(self.model_path.open("rb"), as_attachment=True, filename=self.file_name)

    def model(self, *, as_tested: bool = False) -> Categoriser:
        if not self.categories:
            raise Http404
        tested = as_tested and self.tested_path.exists()
        return _load_model(self.tested_path if tested else self.model_path)

    def report(self) -> Report:
        """An outcome's position is its document's number."""
        if self.accuracy is None:
            raise Http404
        return _load_report(self.report_path)


class Application(Run):
    """A categoriser's predictions for a corpus."""

    categoriser = models.ForeignKey(StoredCategoriser, models.CASCADE, related_name="applications")
    counts = models.JSONField(null=True)  # [category, documents] pairs, once it is done

    shared_as = ()

    def get_absolute_url(self) -> str:
        return reverse("categories:application", args=[self.pk])

    @property
    def path(self) -> Path:
        return self.folder / "predictions.sqlite3"


_load_model = lru_cache(maxsize=8)(Categoriser.load)


@lru_cache(maxsize=4)
def _load_report(path: Path) -> Report:
    return Report.from_json(path.read_bytes())
