"""What the routes of several features share."""

from typing import Annotated

import numpy as np
from django import forms
from ninja import Field, Schema
from numpy.typing import NDArray

from engine.errors import InputError

CharacterScores = Annotated[
    list[float | None],
    Field(description="One for each code point of `text`; null where it was not scored"),
]
Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]


class Window(Schema):
    """A part of a long list."""

    offset: int = Field(0, ge=0, lt=2**31)
    limit: int = Field(100, ge=1, le=1000)

    @property
    def span(self) -> slice[int, int, int]:
        return slice(self.offset, self.offset + self.limit, 1)


def character_scores(scores: NDArray[np.floating]) -> list[float | None]:
    return [None if score != score else score for score in scores.tolist()]


def validated[AnyForm: forms.BaseForm](form: AnyForm) -> AnyForm:
    """Check a request with the form that its page uses, so that both follow the same rules."""
    if not form.is_valid():
        causes = (f"{name}: {error}" for name, errors in form.errors.items() for error in errors)
        raise InputError(" ".join(cause.removeprefix("__all__: ") for cause in causes))
    return form
