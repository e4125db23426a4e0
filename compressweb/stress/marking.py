"""Stressing a paste as it is typed, with the user's remembered fixes."""

from compressweb.accounts.models import User
from compressweb.stress.models import Fix, Lexicon, model_of
from engine.errors import InputError
from engine.stress.spelling import compose
from engine.stress.text import Piece

LONGEST_PASTE = 20_000  # characters


def fixes_of(user: User, lexicon: Lexicon | None) -> dict[str, str]:
    return dict(Fix.objects.filter(user=user, lexicon=lexicon).values_list("form", "stressed"))


def stress_paste(user: User, lexicon: Lexicon | None, text: str) -> list[Piece]:
    if len(text) > LONGEST_PASTE:
        raise InputError(
            f"This text is over {LONGEST_PASTE:,} characters long. "
            "Save it as a file, and stress it under Files."
        )
    return model_of(lexicon).analyse(text, fixes_of(user, lexicon))


def remember(user: User, lexicon: Lexicon | None, stressed: str) -> None:
    """From now on, stress this word so wherever it is written without an accent."""
    stressed = compose(stressed.lower())
    form = model_of(lexicon).explain(stressed).word
    if form == stressed:
        raise InputError(f"{stressed!r} has no stress mark.")
    Fix.objects.update_or_create({"stressed": stressed}, user=user, lexicon=lexicon, form=form)


def forget(user: User, lexicon: Lexicon | None, form: str) -> None:
    Fix.objects.filter(user=user, lexicon=lexicon, form=form.replace("\0", "")).delete()
