from django.http import HttpRequest

from accounts.models import User
from games.study.guests import guest_left_behind
from games.study.quiz import services


def carry_over(request: HttpRequest, user: User, **signal: object) -> None:
    """On logging in. Signing up needs nothing, since the guest becomes the member."""
    if guest := guest_left_behind(request, user):
        services.take_over(player=user, guest=guest)
