"""Invitations in the admin: their list, the import of a member list, and the sheet to print."""

from games.moderation.admin.invitations import listing
from games.moderation.admin.invitations.measures import INVITE

__all__ = ["INVITE", "listing"]
