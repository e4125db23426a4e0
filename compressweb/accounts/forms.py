from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from compressweb.accounts.models import THROTTLE_WINDOW, Right, SignInAttempt, User
from compressweb.accounts.ownership import Owned


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def clean(self) -> dict[str, Any]:
        assert self.request
        name, address = self.cleaned_data.get("username", ""), self.request.META["REMOTE_ADDR"]
        if self.errors:
            return self.cleaned_data
        if not SignInAttempt.allow(name, address):
            minutes = THROTTLE_WINDOW.seconds // 60
            raise forms.ValidationError(f"Too many attempts. Try again in {minutes} minutes.")
        if known := User.called(name):
            self.cleaned_data["username"] = known.username
        cleaned = super().clean()
        SignInAttempt.forgive(name, address)
        return cleaned


class JoinForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "What colleagues will see. No spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        plain_password_help(self)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.called(name):
            raise forms.ValidationError("Someone here already has that name.")
        return name


def plain_password_help(form: forms.BaseForm) -> None:
    for name, field in form.fields.items():
        if "password" in name:
            field.help_text = "At least 10 characters." if name.endswith("1") else ""


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=100)


class ShareForm(forms.Form):
    person = forms.ModelChoiceField(
        User.objects.none(), empty_label="Someone new, by a link", required=False
    )
    right = forms.TypedChoiceField(label="May", coerce=lambda value: Right(int(value)))

    def __init__(self, thing: Owned, sharer: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        person, right = self.fields["person"], self.fields["right"]
        assert isinstance(person, forms.ModelChoiceField)
        assert isinstance(right, forms.ChoiceField)
        person.queryset = User.objects.filter(is_active=True).exclude(pk=sharer.pk)
        right.choices = [(offered.value, offered.label) for offered in thing.shared_as]
