"""A form from a page that has gone stale overwrites nothing."""

import html
import re
from datetime import UTC, datetime

import pytest
from django import forms
from django.utils.datastructures import MultiValueDict

from okiya_site.common.stale_forms import KeepsNewerValues


class Form(KeepsNewerValues, forms.Form):
    text = forms.CharField(required=False)
    tick = forms.BooleanField(required=False)
    hour = forms.TypedChoiceField(choices=[(7, 7), (8, 8), (9, 9)], coerce=int)
    some = forms.MultipleChoiceField(choices=[("a", "a"), ("b", "b")], required=False)
    when = forms.SplitDateTimeField()


def at(hour):
    return datetime(2030, 1, 15, hour, tzinfo=UTC)


OLD = {"text": "one\ntwo", "tick": False, "hour": 7, "some": ["a"], "when": at(1)}
NEWER = {"text": "newer", "tick": True, "hour": 8, "some": ["a", "b"], "when": at(2)}
UNTOUCHED = {
    "text": "one\r\ntwo",
    "hour": "7",
    "some": ["a"],
    "when_0": "2030-01-15",
    "when_1": "01:00:00",
}


def shown(form):
    return {"shown_values": html.unescape(re.search('value="(.*)"', form.shown_values())[1])}


def post(stored, **typed):
    data = MultiValueDict()
    for name, value in (UNTOUCHED | shown(Form(initial=OLD)) | typed).items():
        data.setlist(name, value if isinstance(value, list) else [value])
    return Form(data, initial=stored)


def test_fields_that_were_left_alone_keep_their_newer_values():
    form = post(NEWER)
    assert form.is_valid()
    assert (form.cleaned_data, form.changed_data) == (NEWER, [])


def test_a_box_that_was_cleared_elsewhere_stays_clear():
    form = post(OLD, tick="on", **shown(Form(initial=OLD | {"tick": True})))
    assert form.is_valid()
    assert form.cleaned_data["tick"] is False


def test_changes_to_different_fields_are_both_kept():
    form = post(OLD | {"hour": 8}, text="mine")
    assert form.is_valid()
    assert form.cleaned_data == OLD | {"hour": 8, "text": "mine"}


@pytest.mark.parametrize(
    ("field", "typed"),
    [("text", {"text": "mine"}), ("hour", {"hour": "9"}), ("when", {"when_1": "03:00"})],
)
def test_a_field_that_both_changed_is_asked_about_once(field, typed):
    form = post(NEWER, **typed)
    assert list(form.errors) == [field]
    assert all(form.data[name] == value for name, value in typed.items())
    form.data.update(shown(form))
    again = Form(form.data, initial=NEWER)
    assert again.is_valid()
    assert again.changed_data == [field]


def test_a_post_without_the_hidden_input_is_taken_at_its_word():
    form = Form(UNTOUCHED, initial=NEWER)
    assert form.is_valid()
    assert form.cleaned_data["hour"] == 7
