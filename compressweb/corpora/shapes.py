"""What API requests on a corpus have in common."""

from datetime import date

from ninja import Field, Schema

from engine.presets import Preset


class SelectionIn(Schema):
    """Documents that meet every condition given."""

    q: str = Field("", description='Words and "quoted phrases"')
    label: str = ""
    since: date | None = None
    until: date | None = None
    column: str = Field("", description="A kept column, which must hold exactly `value`")
    value: str = ""
    subset: str = Field("", description="The key of a group")

    def as_form_data(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_none=True)


class RunIn(SelectionIn):
    preset: Preset = Preset.DEFAULT
    seed: int = 0
