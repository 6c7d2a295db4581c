"""A form from a page that has gone stale overwrites nothing."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext as _

FIELD = "shown_values"


class KeepsNewerValues(forms.BaseForm):
    """For a form whose initial values are what is stored now. Render `{{ form.shown_values }}`.

    That hidden input remembers what the page showed. A field that was changed elsewhere since then
    keeps the newer value if it was left alone here. If it was changed here too, it gets an error,
    and is saved when it is sent again. A post without the input is taken at its word.
    """

    def shown_values(self) -> str:
        stored = {name: _digest(self[name].field, self[name].initial) for name in self.fields}
        return format_html('<input type="hidden" name="{}" value="{}">', FIELD, urlencode(stored))

    def full_clean(self) -> None:
        conflicts = self._merge() if self.is_bound else []
        super().full_clean()
        for name in conflicts:
            self.add_error(name, self.conflict_message(name))

    def conflict_message(self, name: str) -> str:
        return _("This was changed elsewhere after you opened the page. Save again to replace it.")

    def _merge(self) -> list[str]:
        """Put the newer values into the data, and return the fields that both sides changed."""
        conflicts = []
        for name, shown in QueryDict(self.data.get(FIELD, "")).items():
            if not (field := self.fields.get(name)) or field.disabled:
                continue
            stored, sent = _digest(field, self[name].initial), _digest(field, self[name].data)
            if stored in (shown, sent):
                continue
            if sent == shown:
                self._use_stored(name)
            else:
                conflicts.append(name)
        return conflicts

    def _use_stored(self, name: str) -> None:
        """In the data itself, so that a page that is shown again has the newer value too."""
        bound, data = self[name], QueryDict(mutable=True)
        data.update(self.data)
        value = bound.field.prepare_value(bound.initial)
        if isinstance(bound.field, forms.MultiValueField):
            widget: Any = bound.field.widget
            for suffix, part in zip(widget.widgets_names, widget.decompress(value), strict=True):
                data[bound.html_name + suffix] = part
        else:
            data.setlist(bound.html_name, value if isinstance(value, list) else [value])
        self.data = data


def _digest(field: forms.Field, value: Any) -> str:
    """The same for a stored value as for what a browser sends back when it is left alone."""
    if isinstance(field, forms.MultiValueField) and not isinstance(value, list):
        value = field.widget.decompress(value)
    if isinstance(field, forms.MultiValueField):
        parts = [_text(*each) for each in zip(field.fields, value, strict=True)]
    elif isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField):
        parts = sorted(map(str, field.prepare_value(value) or []))
    else:
        parts = [_text(field, value)]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def _text(field: forms.Field, value: Any) -> str:
    value = field.prepare_value(value)
    if not isinstance(field, forms.ChoiceField):
        with suppress(forms.ValidationError):
            value = field.to_python(value)
    return "" if value is None else str(value).replace("\r\n", "\n")
