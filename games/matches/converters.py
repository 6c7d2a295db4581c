from django.urls import register_converter
from django.urls.converters import IntConverter


class MatchNumber(IntConverter):
    """A longer one would fit neither the database nor the name of a group."""

    regex = "[0-9]{1,18}"


register_converter(MatchNumber, "match")
MATCH_ID = "<match:match_id>"
