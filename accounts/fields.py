"""Form fields for whatever asks for a name or an e-mail address."""

from typing import Any

from django import forms

from accounts import names


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return names.clean(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = super().widget_attrs(widget) | {"autocapitalize": "none", "spellcheck": "false"}
        attrs.pop("maxlength", None)  # a browser would silently cut a pasted "@name " short
        return attrs


class AddressField(forms.EmailField):
    def to_python(self, value: Any) -> str:
        return names.clean_address(super().to_python(value) or "")
