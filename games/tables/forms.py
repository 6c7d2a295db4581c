from django import forms
from django.utils.translation import gettext_lazy as _

from games.tables import encodings


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"), max_length=255)


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=lambda: [
            ("", _("Automatic")),
            *((name, encodings.label(name)) for name in encodings.USUAL),
        ],
        help_text=_("If any letters look wrong, choose another."),
    )

    @property
    def chosen(self) -> str:
        return self.cleaned_data["encoding"] if self.is_valid() else ""
