"""The look of forms, and the fields that several features use."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from engine.presets import Preset


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class Form(forms.Form):
    """Renders the fields named in `advanced` folded away, under that heading."""

    advanced: tuple[str, ...] = ()

    def advanced_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.advanced if name in self.fields]

    def advanced_errors(self) -> bool:
        return any(field.errors for field in self.advanced_fields())


class Textarea(forms.Textarea):
    """Has no `maxlength`, at which a browser would cut a paste in silence. The field refuses it."""

    def get_context(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        context = super().get_context(*arguments, **options)
        context["widget"]["attrs"].pop("maxlength", None)
        return context


def preset_field(**options: Any) -> forms.ChoiceField:
    choices = [(Preset.DEFAULT, "Best we have measured"), (Preset.PUBLISHED, "As published")]
    return forms.ChoiceField(label="Method", choices=choices, initial=Preset.DEFAULT, **options)


def seed_field() -> forms.IntegerField:
    return forms.IntegerField(
        min_value=0, max_value=2**31 - 1, initial=0, help_text="Fixes every random choice."
    )
