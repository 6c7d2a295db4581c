"""Writing Markdown in the admin, with a preview that follows the typing."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from games.moderation.forms import Prose
from okiya_site.common import markdown


class Editor(forms.Textarea):
    template_name = "admin/clubhouse/_editor.html"

    @property
    def media(self) -> forms.Media:
        script: Any = forms.widgets.Script("js/markdown-editor.js", type="module")
        return forms.Media(css={"all": ["css/markdown.css"]}, js=[script])


class MarkdownField(Prose):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(rows=12, max_length=markdown.LONGEST, **kwargs)
        # Without `maxlength`, with which a browser would silently cut a pasted text short.
        self.widget = Editor({"rows": 12})
        self.widget.is_required = self.required


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    try:
        text = MarkdownField(required=False).clean(request.POST.get("text"))
    except forms.ValidationError as error:
        return HttpResponse(format_html('<p class="errornote">{}</p>', error.messages[0]))
    return HttpResponse(markdown.as_html(text))
