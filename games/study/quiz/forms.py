from django import forms
from django.utils.translation import gettext_lazy as _

from games.study.quiz.importing import encodings
from games.study.quiz.models import Lifeline


class StepForm(forms.Form):
    """An answer, a lifeline, or with neither a wish to go on."""

    turn = forms.IntegerField()
    answer = forms.IntegerField(required=False)
    lifeline = forms.ChoiceField(choices=Lifeline.choices, required=False)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("Question file"), max_length=255)


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=lambda: [
            ("", _("Detect it")),
            *((name, encodings.label(name)) for name in encodings.USUAL),
        ],
        help_text=_("If any letters look wrong, choose another."),
    )

    @property
    def chosen(self) -> str:
        return self.cleaned_data["encoding"] if self.is_valid() else ""
