"""What follows a new password."""

from allauth.account.models import EmailAddress

from accounts.models import User
from accounts.notifications import alerts


class OnChange:
    """Listed as a validator, because Django tells those of a new password wherever it is set."""

    def validate(self, password: str, user: User | None = None) -> None:
        """Every password passes."""

    def get_help_text(self) -> str:
        return ""

    def password_changed(self, password: str, user: User) -> None:
        # Whoever had the old password may have begun a change to an address of their own.
        unverified = EmailAddress.objects.filter(user=user, verified=False)
        unverified.exclude(email=user.email).delete()
        alerts.password_changed(user)
