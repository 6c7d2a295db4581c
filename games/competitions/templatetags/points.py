from django import template
from django.template.defaultfilters import floatformat

register = template.Library()
FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}


@register.filter
def points(number: float) -> str:
    """Write points as players do: 3, ½ or 3½."""
    whole, part = divmod(number, 1)
    if part in FRACTIONS:
        return f"{int(whole) or ''}{FRACTIONS[part]}"
    return floatformat(number, -2)
