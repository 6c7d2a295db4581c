from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.models import User
from games.pages.account import services
from games.pages.account.forms import SomePreferencesForm


@require_POST
def set_preference(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):  # a script would take a redirect for success
        return HttpResponse(status=403)
    form = SomePreferencesForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=400)
    services.save_preferences(player=request.user, **form.cleaned_data)
    return HttpResponse(status=204)
