import re
from typing import Any

from django import forms

from compressweb.accounts.models import User
from compressweb.spam.evaluating import MOST_FOLDS
from compressweb.spam.models import SpamEvaluation
from compressweb.spam.results import Results
from compressweb.spam.variants import SETTINGS, Value, Variant, variants
from compressweb.ui.forms import Form, seed_field
from engine.errors import InputError
from engine.presets import Preset
from engine.spam.recipe import MODELS, Recipe

MOST_VALUES = 20
_SHORT_HEADER = 500  # bytes for From and Subject, where a method has no allowance of its own


class PlanForm(Form):
    protocol = forms.ChoiceField(
        choices=[("online", "Online: score, then learn"), ("folds", "Cross-validation")],
        initial="online",
    )
    methods = forms.ChoiceField(
        choices=[
            ("both", "Best against published"),
            (Preset.DEFAULT, "Best we have measured"),
            (Preset.PUBLISHED, "As published"),
        ],
        initial="both",
    )
    vary = forms.ChoiceField(
        choices=[("", "Nothing"), *((name, each.title) for name, each in SETTINGS.items())],
        required=False,
    )
    values = forms.CharField(
        label="Values to try",
        max_length=300,
        required=False,
        help_text="For order, truncation or noise, such as 2, 4, 6.",
    )
    folds = forms.IntegerField(
        min_value=2,
        max_value=MOST_FOLDS,
        initial=10,
        help_text="Folders named part1, part2… are used as they are.",
    )
    model = forms.ChoiceField(choices=[(name, name.upper()) for name in MODELS], initial="ppm")
    order = forms.IntegerField(min_value=0, max_value=SETTINGS["order"].most, required=False)
    seed = seed_field()
    subject_only = forms.BooleanField(
        label="Of the headers, read only From and Subject", required=False
    )

    advanced = ("values", "folds", "model", "order", "seed", "subject_only")

    def clean_values(self) -> list[Value]:
        varied, typed = self.cleaned_data.get("vary"), self.cleaned_data["values"]
        if not (words := re.findall(r"[^\s,;%]+", typed)):
            return []
        if not varied or not (most := SETTINGS[varied].most):
            raise forms.ValidationError("Values are for varying the order, truncation or noise.")
        kind = forms.FloatField if varied == "noise" else forms.IntegerField
        number = kind(min_value=int(varied == "length"), max_value=most)
        values = sorted({number.clean(word) for word in words})
        if len(values) > MOST_VALUES:
            raise forms.ValidationError(f"Give at most {MOST_VALUES} values.")
        return values

    def clean(self) -> None:
        if self.errors:
            return
        if self.cleaned_data["vary"] == "order" and self.cleaned_data["model"] == "dmc":
            self.add_error("model", "DMC has no order to vary.")
            return
        try:
            for variant in self._variants():
                variant.recipe.check()
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def evaluation(self, owner: User, **fields: Any) -> SpamEvaluation:
        given = self.cleaned_data
        return SpamEvaluation(
            owner=owner,
            settings=[variant.to_json() for variant in self._variants()],
            varied=given["vary"],
            folds=given["folds"] if given["protocol"] == "folds" else None,
            seed=given["seed"],
            **fields,
        )

    def _variants(self) -> list[Variant]:
        given = self.cleaned_data
        presets = list(Preset) if given["methods"] == "both" else [Preset(given["methods"])]
        swept = (variants(p, self._recipe(p), given["vary"], given["values"]) for p in presets)
        return [variant for each in swept for variant in each]

    def _recipe(self, preset: Preset) -> Recipe:
        given = self.cleaned_data
        recipe = Recipe.of(preset)._replace(model=given["model"])
        if given["order"] is not None:
            recipe = recipe._replace(order=given["order"])
        if given["subject_only"]:
            allowance = recipe.header_length or _SHORT_HEADER
            recipe = recipe._replace(all_fields=False, header_length=allowance)
        return recipe


class CutForm(forms.Form):
    """Which curve is being looked at, and where on it."""

    trial = forms.IntegerField(min_value=0, required=False)
    threshold = forms.FloatField(required=False)

    def chosen(self, results: Results) -> tuple[int, float | None]:
        self.is_valid()  # what is not understood is left out
        trial = self.cleaned_data.get("trial")
        known = trial is not None and trial < len(results.outcomes)
        return (trial or 0) if known else results.best, self.cleaned_data.get("threshold")
