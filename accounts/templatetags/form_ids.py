"""A built-in that extends Django's `{% csrf_token %}`, so that no form can be left out."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from accounts import submissions

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    # Without `autocomplete`, Firefox puts the old id back when a page is reloaded.
    html = '{}<input type="hidden" name="{}" value="{}" autocomplete="off">'
    token = CsrfTokenNode().render(context)
    return token and format_html(html, token, submissions.FIELD, submissions.new_id())
