from accounts.models.club import Club, Organisers, SignUp
from accounts.models.invitation import Invitation
from accounts.models.post import Announcement, Mail, MailTrouble, Notice
from accounts.models.push import Push, PushDevice
from accounts.models.social import Block, Follow, Presence
from accounts.models.submission import Submission
from accounts.models.user import EMAIL_TAKEN, NAME_TAKEN, Mailing, RetiredName, Theme, User

__all__ = [
    "EMAIL_TAKEN",
    "NAME_TAKEN",
    "Announcement",
    "Block",
    "Club",
    "Follow",
    "Invitation",
    "Mail",
    "MailTrouble",
    "Mailing",
    "Notice",
    "Organisers",
    "Presence",
    "Push",
    "PushDevice",
    "RetiredName",
    "SignUp",
    "Submission",
    "Theme",
    "User",
]
