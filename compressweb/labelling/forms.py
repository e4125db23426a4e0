from typing import Any

from django import forms

from compressweb.accounts.models import Right, User
from compressweb.categories.labels import merge_spellings
from compressweb.corpora.models import Corpus
from compressweb.labelling import answering
from compressweb.labelling.models import Comparison, Project
from compressweb.ui.forms import Form, Textarea, seed_field
from engine.active.methods import Classifier, Method, Strategy
from engine.errors import InputError

STRATEGIES = {
    Strategy.DEFAULT: "Best we have measured",
    Strategy.NEAR_BOUNDARY: "Near-boundary CERS",
    Strategy.UNCERTAINTY: "Uncertainty",
    Strategy.CERS: "Unsupervised CERS",
    Strategy.RANDOM: "Random",
}
CLASSIFIERS = {
    Classifier.SVM: "Linear SVM on words",
    Classifier.BAYES: "Naive Bayes",
    Classifier.TOPICS: "SVM on n-grams and the pool's topics",
}


class NamesField(forms.CharField):
    """One name to a line."""

    widget = Textarea({"rows": 3})

    def clean(self, value: Any) -> list[str]:
        names = super().clean(value).splitlines()
        return [" ".join(name.split()) for name in names if name.strip()]


def _guidelines_field() -> forms.CharField:
    return forms.CharField(
        label="Guidelines (optional)",
        required=False,
        max_length=20_000,
        widget=Textarea({"rows": 3}),
    )


def _overlap_field() -> forms.IntegerField:
    return forms.IntegerField(
        label="Overlap, %",
        min_value=0,
        max_value=100,
        initial=10,
        help_text="The share of documents that go to two people, if colleagues join.",
    )


class ProjectForm(Form):
    corpus = forms.ModelChoiceField(Corpus.objects.none(), empty_label=None)
    labels = NamesField(label="Labels, one to a line", required=False, max_length=10_000)
    guidelines = _guidelines_field()
    seeded = forms.BooleanField(
        label="Start from the labels that the corpus has",
        required=False,
        help_text="Those named above, or all of them if you name none.",
    )
    name = forms.CharField(max_length=200, required=False, help_text="Or else the corpus's name.")
    strategy = forms.ChoiceField(choices=STRATEGIES.items(), initial=Strategy.DEFAULT)
    classifier = forms.ChoiceField(
        choices=[("", "The strategy's own"), *CLASSIFIERS.items()], required=False
    )
    held_out = forms.IntegerField(
        label="Held out, %",
        min_value=0,
        max_value=50,
        initial=20,
        help_text="The share of questions that are drawn at random to measure the model.",
    )
    overlap = _overlap_field()
    seed = seed_field()
    advanced = ("name", "strategy", "classifier", "held_out", "overlap", "seed")

    def __init__(self, user: User, *args: Any, only: Corpus | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user, field = user, self.fields["corpus"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Corpus.visible_to(user, Right.EDIT)
        if only:
            field.initial, field.widget = only.pk, forms.HiddenInput()
            if not only.totals.labelled:
                del self.fields["seeded"]

    def clean_labels(self) -> list[str]:
        """One label is too few, so a single line is a list with commas."""
        names: list[str] = self.cleaned_data["labels"]
        if names and "\n" not in self.data["labels"]:
            return [name.strip() for name in names[0].split(",") if name.strip()]
        return names

    def clean(self) -> None:
        chosen = self.cleaned_data
        if self.errors:
            return
        totals = chosen["corpus"].totals
        own = sorted(totals.labels, key=totals.labels.get, reverse=True) * chosen.get("seeded", 0)
        spelt, _ = merge_spellings([*chosen["labels"], *own])
        names = chosen["labels"] or list(dict.fromkeys(spelt.values()))
        try:
            answering.check_names(names)
        except InputError as error:
            self.add_error("labels", str(error))
            return
        self.seeds = {
            name: [each for each in own if spelt.get(each) == spelt[name]] for name in names
        }
        if chosen.get("seeded") and not any(self.seeds.values()):
            self.add_error("seeded", "No document of the corpus has any of these labels.")
        if totals.documents - totals.empty < 2:
            self.add_error(None, "This corpus has too few documents with any text.")

    def save(self) -> Project:
        chosen = self.cleaned_data
        project = Project(
            owner=self.user,
            revision=chosen["corpus"].revision,
            name=chosen["name"] or chosen["corpus"].name,
            classifier=Method.of(chosen["strategy"], chosen["classifier"]).classifier,
        )
        for name in ("corpus", "guidelines", "strategy", "held_out", "overlap", "seed"):
            setattr(project, name, chosen[name])
        return answering.create(project, self.seeds)


class SettingsForm(Form):
    name = forms.CharField(max_length=200)
    overlap = _overlap_field()
    guidelines = _guidelines_field()
    added = NamesField(label="More labels, one to a line", required=False, max_length=10_000)

    def __init__(self, project: Project, data: Any = None) -> None:
        own = {name: getattr(project, name) for name in ("name", "overlap", "guidelines")}
        super().__init__(data, initial=own)
        self.project, self.labels = project, list(project.labels.all())
        for place, label in enumerate(self.labels, 1):  # one left empty keeps its name
            self.fields[f"label-{label.pk}"] = forms.CharField(
                label=f"Label {place}", initial=label.name, max_length=100, required=False
            )
        self.fields["added"] = self.fields.pop("added")

    def save(self) -> None:
        """Raises InputError, and changes nothing, if the labels would not do."""
        chosen = self.cleaned_data
        renamed = {each.pk: name for each in self.labels if (name := chosen[f"label-{each.pk}"])}
        answering.name_labels(self.project, renamed, chosen["added"])
        values = {name: chosen[name] for name in self.initial}
        Project.objects.filter(pk=self.project.pk).update(**values)


class ComparisonForm(Form):
    target = forms.ChoiceField(label="Tell apart", required=False)
    budget = forms.IntegerField(label="Labels to ask for", min_value=2, max_value=500, initial=100)
    repeats = forms.IntegerField(min_value=1, max_value=20, initial=5)
    classifier = forms.ChoiceField(
        choices=CLASSIFIERS.items(),
        initial=Classifier.SVM,
        help_text="For all strategies but the best, which has its own.",
    )
    seed = seed_field()
    advanced = ("classifier", "seed")

    def __init__(self, user: User, corpus: Corpus, data: Any = None) -> None:
        super().__init__(data, auto_id="comparison-%s")
        self.user, self.corpus, field = user, corpus, self.fields["target"]
        assert isinstance(field, forms.ChoiceField)
        sizes = corpus.totals.labels
        names = sorted(sizes, key=sizes.__getitem__, reverse=True)[:200]
        field.choices = [("", "All labels"), *((n, f"{n} and the rest") for n in names)]

    def clean(self) -> None:
        kinds = len(self.corpus.totals.labels)
        if not kinds:
            self.add_error(None, "A simulation needs a corpus that has labels.")
        elif kinds > 200 and not self.cleaned_data.get("target"):
            self.add_error("target", f"There are {kinds:,} labels. Choose one against the rest.")

    def comparison(self) -> Comparison:
        corpus = self.corpus
        return Comparison(
            owner=self.user, corpus=corpus, revision=corpus.revision, **self.cleaned_data
        )
