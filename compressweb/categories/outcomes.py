"""Which test documents a link from the report asks for."""

from django import forms

from compressweb.categories.report import Cell, Outcome, Report


def meaning_of(cell: Cell) -> str:
    """A document in the row or column of "no label" may have other labels, which were found."""
    true, given = cell
    if true and not given:
        return f"Labelled {true}, and given nothing in its place"
    if given and not true:
        return f"Given {given}, but not labelled so"
    return f"Labelled {true or 'nothing'}, given {given or 'nothing'}"


class OutcomesForm(forms.Form):
    true = forms.CharField(required=False, strip=False)
    given = forms.CharField(required=False, strip=False)
    category = forms.CharField(required=False, strip=False)
    near = forms.FloatField(required=False, min_value=0, max_value=1)

    def choose(self, report: Report) -> tuple[str, list[Outcome]]:
        """A heading and the documents under it. Asked for nothing else, the mistakes."""
        asked = self.cleaned_data if self.is_valid() else dict.fromkeys(self.fields)
        name, near = asked["category"], asked["near"]
        if "true" in self.data:
            cell = asked["true"] or None, asked["given"] or None
            return meaning_of(cell), report.confusion().get(cell, [])
        if name and near is not None:
            scored = [outcome for outcome in report.outcomes if name in outcome.probabilities]
            scored.sort(key=lambda outcome: abs(outcome.probabilities[name] - near))
            return f"Nearest to a probability of {near:.1%} for {name}", scored
        if name:
            wrong = [o for o in report.mistakes() if (name in o.labels) != (name in o.predicted)]
            return f"Mistakes about {name}, most confident first", wrong
        return "Mistakes, most confident first", report.mistakes()
