from django import forms

from games.study.quiz.models import Lifeline


class StepForm(forms.Form):
    """An answer, a lifeline, or with neither a wish to go on."""

    turn = forms.IntegerField()
    answer = forms.IntegerField(required=False)
    lifeline = forms.ChoiceField(choices=Lifeline.choices, required=False)
