import hashlib
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

GENERATED = {"okiya": _("Okiya tactics"), "iki": _("IKI rules")}
LONGEST_ANSWER = 200


def plain(text: str) -> str:
    """The same for any spacing or style of quotation marks."""
    text = unicodedata.normalize("NFC", text).translate(str.maketrans("‘’“”", "''\"\""))  # noqa: RUF001
    return " ".join(text.split())


def digest(text: str) -> str:
    """The same for any letter case too."""
    return hashlib.sha256(plain(text).casefold().encode()).hexdigest()[:32]


def category_key(name_digest: str, wording: str) -> str:
    """A question's key where its wording alone is the key of another."""
    return digest(name_digest + wording)


@cache
def _generated_names() -> set[str]:
    """Their digests, in every language."""
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {digest(str(name)) for name in GENERATED.values()}
    return found


class Category(models.Model):
    name = models.CharField(_("name"), max_length=60)
    name_digest = models.CharField(max_length=32, unique=True, editable=False)

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.name_digest = digest(self.name)
        super().save(**options)

    def clean(self) -> None:
        if digest(self.name) in _generated_names():
            raise ValidationError(
                _("The site makes that category’s questions itself. Choose another name.")
            )

    def validate_unique(self, exclude: Any = None) -> None:
        if Category.objects.filter(name_digest=digest(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError(_("There is a category of that name already."))


class Question(models.Model):
    """A question in the bank. Its fields are named as the columns of a question file."""

    category = models.ForeignKey(
        Category, models.CASCADE, related_name="questions", verbose_name=_("category")
    )
    question = models.TextField(_("question"), max_length=500)
    correct = models.CharField(_("right answer"), max_length=LONGEST_ANSWER)
    wrong1 = models.CharField(_("wrong answer 1"), max_length=LONGEST_ANSWER)
    wrong2 = models.CharField(_("wrong answer 2"), max_length=LONGEST_ANSWER)
    wrong3 = models.CharField(_("wrong answer 3"), max_length=LONGEST_ANSWER)
    explanation = models.TextField(_("explanation"), max_length=1000, blank=True)
    model_written = models.BooleanField(
        _("written by AI"), default=False, help_text=_("Players see a note that says so.")
    )
    wording = models.CharField(max_length=32, editable=False)  # the question's digest
    # From its first wording, so that neither an edit nor a second import makes it pay again.
    key = models.CharField(max_length=32, editable=False)

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        constraints = [models.UniqueConstraint("category", "wording", name="asked_once_a_category")]
        indexes = [models.Index(fields=["category", "key"], name="question_keys")]

    def __str__(self) -> str:
        return self.question

    def save(self, **options: Any) -> None:
        self.wording = digest(self.question)
        if not self.key:
            give_keys([self])
        super().save(**options)

    @property
    def answers(self) -> tuple[str, ...]:
        return self.correct, self.wrong1, self.wrong2, self.wrong3

    def clean(self) -> None:
        given = [plain(answer) for answer in self.answers if answer]  # Co is not CO
        if len(set(given)) < len(given):
            raise ValidationError(_("The four answers must all differ."))

    def validate_unique(self, exclude: Any = None) -> None:
        alike = Question.objects.filter(category=self.category_id, wording=digest(self.question))
        if alike.exclude(pk=self.pk).exists():
            raise ValidationError(_("This category has that question already."))


def give_keys(new: Sequence[Question]) -> None:
    """Each gets a key of its own. One that was deleted and is added again gets its old key back."""
    taken = set(Question.objects.values_list("key", flat=True))
    spares = [category_key(each.category.name_digest, each.wording) for each in new]
    answered = set(Attempt.objects.filter(key__in=spares).values_list("key", flat=True).distinct())
    for question, spare in zip(new, spares, strict=True):
        question.key = spare if question.wording in taken or spare in answered else question.wording
        taken.add(question.key)


class Shipment(models.Model):
    """A file of the site's own questions that has been loaded, and never will be again."""

    name = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.name


class Lifeline(models.TextChoices):
    HALVE = "halve", _("Remove two")
    POLL = "poll", _("Ask the players")
    SWAP = "swap", _("Swap question")


class Round(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="quiz_rounds")
    topic = models.CharField(max_length=30)  # a slug, which may outlive its category
    title = models.CharField(max_length=60)
    length = models.PositiveSmallIntegerField()
    spent = models.JSONField(default=list)  # lifelines
    swapped_out = models.CharField(max_length=64, blank=True)  # that question's key
    started_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "player", "topic", condition=models.Q(finished=False), name="one_open_round_a_topic"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("quiz_round", args=[self.pk])


class Turn(models.Model):
    """A question as it was put. It is a copy, so the bank may change under a round.

    `translating.py` has it in the reader's language.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=64)
    question = models.TextField()
    position = models.CharField(max_length=80, blank=True)  # of Okiya, to be drawn
    answers = models.JSONField()  # as shuffled; the fields below hold places in this list
    right = models.PositiveSmallIntegerField()
    chosen = models.PositiveSmallIntegerField(null=True)
    removed = models.JSONField(default=list)
    votes = models.JSONField(default=list)  # for each answer, once the players have been asked
    explanation = models.TextField(blank=True)
    model_written = models.BooleanField(default=False)
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("round", "number", name="one_turn_a_number")]

    def __str__(self) -> str:
        return self.question

    @property
    def is_answered(self) -> bool:
        return self.chosen is not None

    @property
    def is_right(self) -> bool:
        return self.chosen == self.right

    @property
    def right_answer(self) -> str:
        return str(self.answers[self.right])


class Attempt(models.Model):
    """What a player first said to a question, and whether it has paid them since."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="quiz_attempts", db_index=False
    )
    key = models.CharField(max_length=64)
    first_answer = models.TextField()
    paid = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("player", "key", name="one_attempt_a_question")]
        indexes = [models.Index(fields=["key", "first_answer"], name="quiz_votes")]

    def __str__(self) -> str:
        return self.key


class Score(models.Model):
    """A running total, so that a leaderboard is read straight from an index."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="quiz_scores", db_index=False
    )
    period = models.CharField(max_length=8)  # "all", or a week such as "2030-W03"
    points = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("player", "period", name="one_score_a_period")]
        indexes = [models.Index(fields=["period", "-points", "player"], name="quiz_leaders")]

    def __str__(self) -> str:
        return f"{self.period}: {self.points}"
