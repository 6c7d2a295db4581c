from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Picture(models.Model):
    """The club's logo in one of its forms. It is here so that backups and every server have it."""

    name = models.CharField(primary_key=True, max_length=20)
    fingerprint = models.CharField(max_length=16)  # as in `Club.logo`
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    class Kind(models.TextChoices):
        ABOUT = "about", _("About the club")
        RULES = "rules", _("House rules")
        PRIVACY = "privacy", _("Privacy")
        CONTACT = "contact", _("Contact")

    USUALLY_PUBLIC = Kind.PRIVACY, Kind.CONTACT
    AT_SIGN_UP = Kind.RULES, Kind.PRIVACY

    kind = models.CharField(
        _("kind of page"),
        max_length=10,
        choices=[("", _("Another page")), *Kind.choices],
        blank=True,
        help_text=_("The house rules and the privacy page are shown to people who sign up."),
    )
    title = models.CharField(_("title"), max_length=60)
    body = models.TextField(_("text"))  # in Markdown
    published = models.BooleanField(
        pgettext_lazy("page", "published"),
        default=False,
        help_text=_("Until you tick this, it is a draft that only admins can see."),
    )
    public = models.BooleanField(
        _("readable without logging in"),
        default=False,
        help_text=_("This only matters while the site is for members only."),
    )
    slug = models.SlugField(
        pgettext_lazy("of a page", "address"),
        max_length=70,
        unique=True,
        blank=True,
        help_text=_("The end of the page’s link. Leave it empty to make one from the title."),
        error_messages={"unique": _("Another page has that address.")},
    )
    position = models.PositiveSmallIntegerField(
        _("position"), default=1, help_text=_("Pages with lower numbers are listed first.")
    )
    updated_at = models.DateTimeField(_("last change"), auto_now=True)

    class Meta:
        verbose_name = _("page")
        verbose_name_plural = _("pages")
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind"],
                condition=~Q(kind=""),
                name="one_page_of_a_kind",
                violation_error_message=_("There is already a page of that kind. Edit that one."),
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("club_page", args=[self.slug])


class ArticleQuerySet(models.QuerySet["Article"]):
    def out(self) -> "ArticleQuerySet":
        return self.filter(published=True, date__lte=timezone.now())


class Article(models.Model):
    """An item of the club's news."""

    title = models.CharField(_("title"), max_length=100)
    body = models.TextField(_("text"))  # in Markdown
    published = models.BooleanField(
        pgettext_lazy("article", "published"),
        default=False,
        help_text=_("Until you tick this, it is a draft that only admins can see."),
    )
    date = models.DateTimeField(
        _("date"),
        null=True,
        blank=True,
        db_index=True,
        help_text=_("Leave it empty to use the time of publishing. With a later date, it waits."),
    )

    objects = ArticleQuerySet.as_manager()

    class Meta:
        verbose_name = _("news article")
        verbose_name_plural = _("news")
        ordering = [models.F("date").desc(nulls_first=True), "-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.pk])

    @property
    def is_out(self) -> bool:
        return bool(self.published and self.date and self.date <= timezone.now())
