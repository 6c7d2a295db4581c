from urllib.parse import quote

from django import template

from accounts.middleware import OPEN_TO_GUESTS

register = template.Library()


@register.simple_tag(takes_context=True)
def next_query(context: template.Context) -> str:
    """`?next=...` for a link to sign up or log in, so that it leads back to this page.

    On those pages themselves it passes on the page that they lead back to.
    """
    if not (request := context.get("request")):
        return ""
    page = request.get_full_path()
    if request.resolver_match and request.resolver_match.view_name in OPEN_TO_GUESTS:
        page = request.POST.get("next") or request.GET.get("next")
    return f"?next={quote(page)}" if page and page != "/" else ""
