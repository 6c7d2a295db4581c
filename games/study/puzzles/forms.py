from django import forms


class MoveForm(forms.Form):
    step = forms.IntegerField(min_value=0)
    move = forms.CharField(max_length=20)


class SceneForm(forms.Form):
    """What to show once the first attempt is over: a step of a retry, or a ply of the solution."""

    step = forms.IntegerField(min_value=0, required=False)
    mistake = forms.CharField(max_length=2, required=False)
    ply = forms.IntegerField(min_value=0, required=False)
