"""Settings for both ways to run. docs/settings.md lists the environment variables."""

import sys
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import redis

from okiya_site import environment, logs

django_stubs_ext.monkeypatch()  # lets `ModelAdmin[Match]` run as well as type-check

environment.refuse_misspellings()
PACKAGE_DIR = Path(__file__).parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("OKIYA_DEBUG")
REDIS_URL = environment.redis_url()
IKI_DECK = environment.iki_deck()
API_RATE = environment.count("OKIYA_API_RATE", default=200, least=1)  # calls a second for a token

# Addresses. Links in mail never trust the Host header, so any name may reach a home server.
SITE_URL = environment.site_url()
_host = urlsplit(SITE_URL).hostname or "localhost"
_host = f"[{_host}]" if ":" in _host else _host
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "okiya_site.wrong_address.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https:")
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("OKIYA_PROXY_COUNT")
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if SECURE_SSL_REDIRECT:
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]  # probes come straight to the process
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind a host's other sites, and for years.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain HTTP

INSTALLED_APPS = [
    "okiya_site",  # first, so that its runserver wins
    "games.api",
    "games.clubhouse",
    "games.pages",
    "games.previews",
    "games.moderation",
    "games.study",
    "games.study.practice",
    "games.study.puzzles",
    "games.study.quiz",
    "games.study.review",
    "games.competitions",
    "games.lobby",
    "games.boards",
    "games.matches",
    "games.ladder",
    "games.tables",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
    "channels",
    "django_htmx",
    "ninja",  # serves its documentation's files from our own address
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "accounts.languages.browser_language",  # for the error pages of the next few
    "okiya_site.wrong_address.explain_wrong_host",
    "okiya_site.security.content_security_policy",
    "okiya_site.outages.Outages",
    "okiya_site.limits.bodies.only_staff_send_more",  # before anything reads a form
    "accounts.submissions.record_answers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.middleware.Authentication",
    "accounts.languages.own_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.own_time_zone",
    "accounts.middleware.explain_suspension",
    "accounts.middleware.lead_back",
    "accounts.privacy.PrivateClub",
    "accounts.middleware.Gates",
    "accounts.submissions.Claims",
]
# The largest body, which only the admin's uploads may send: a file and its preview, or a logo.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
ROOT_URLCONF = "okiya_site.urls"
ASGI_APPLICATION = "okiya_site.asgi.application"

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them beside it.
        # Named "templates" there, they would also be found as the app's, and one that extends
        # Django's template of the same name would extend itself.
        "DIRS": [
            PACKAGE_DIR / "site_templates"
            if (PACKAGE_DIR / "site_templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.templatetags.form_ids"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site",
                "games.pages.context_processors.inbox",
                "games.pages.context_processors.installable",
            ],
        },
    },
]

# Static files are served from the packages, so there is nothing to collect.
STATIC_URL = f"/static/{environment.fingerprint(PACKAGE_DIR / 'static')}/"
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
warnings.filterwarnings("ignore", "No directory at", module="django.core.handlers.base")
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-gb"
# Each is named in itself, for those who cannot read the page that they are on.
LANGUAGES = [(LANGUAGE_CODE, "English"), ("fr", "Français")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

REDIS_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 2}
_cache = {"OPTIONS": {"MAX_ENTRIES": 50_000}}  # a full cache would forget rate limits
CHANNEL_LAYERS: dict[str, Any]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
if REDIS_URL:
    _redis = redis.connection.parse_url(REDIS_URL)
    # A connection that has been idle finds out only by trying that Redis has restarted.
    _host_options = REDIS_OPTIONS | {"retry_on_error": [redis.ConnectionError]}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "okiya_site.common.layer.SharedLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, **_host_options}],
                "prefix": f"okiya.{_redis.get('db', 0)}.",  # all databases share their broadcasts
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "okiya_site.common.cache.SharedCache",
            "LOCATION": REDIS_URL,
            **_cache,
        }
    }
    CELERY_BROKER_URL, CELERY_BROKER_USE_SSL = environment.broker(_redis)
    # Sweeps resend a lost task. With Kombu's own way to, a worker that loses Redis may crash.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "ack_emulation": False, **REDIS_OPTIONS}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "okiya_site.common.layer.LocalLayer"}}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", **_cache}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "okiya_site.runtime.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0}  # it waits by itself
    CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False  # a player is waiting, and the sweep will send it again
CELERY_TASK_IGNORE_RESULT = True
# Or Celery would close the database, and PostgreSQL's whole pool, before and after every task.
CELERY_DB_REUSE_MAX = sys.maxsize
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in ("bots", "sweep", "mail", "solver")}
CELERY_TASK_ROUTES = {
    "*.play_bot_turn": {"queue": "bots"},  # but `bots.ask` sends a slow bot's turn to the solver
    "*.deliver_mail": {"queue": "mail"},
    "*.refill_stock": {"queue": "solver"},
    "*.erase_sessions": {"queue": "solver"},  # slow, and no clock or mail may wait for it
    "*.clear_leavers": {"queue": "solver"},
    "games.study.*": {"queue": "solver"},
}
CELERY_TASK_DEFAULT_QUEUE = "sweep"
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False  # LOGGING applies
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULER = "okiya_site.runtime.scheduler:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds + 10}}
    for task, seconds in {
        "games.matches.tasks.sweep_matches": 1,
        "games.matches.tasks.sweep_vacations": 10,
        "games.matches.tasks.refill_stock": 10,
        "games.study.review.tasks.sweep_reviews": 5,
        "games.study.puzzles.tasks.refill_puzzles": 10,
        "games.competitions.tasks.sweep_competitions": 2,
        "games.lobby.tasks.sweep_searches": 2,
        "games.lobby.tasks.sweep_challenges": 5,
        "games.lobby.tasks.clear_out": 600,
        "games.moderation.tasks.end_suspensions": 30,
        "games.tables.tasks.clear_out": 3600,
        "accounts.tasks.deliver_mail": 5,
        "accounts.tasks.send_pushes": 2,
        "accounts.tasks.clear_out": 3600,
    }.items()
} | {
    f"{queue} reports in": {
        "task": "games.matches.tasks.report_in",
        "args": [queue],
        "schedule": 10,
        "options": {"queue": queue, "expires": 10},
    }
    for queue in CELERY_TASK_QUEUES
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "accounts.adapters.OnPasswordChange"}]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.session_store"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # correspondence players come and go for months

_mail = environment.mail()
vars().update(_mail)
SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.mail_from(_host)

PUSH_SERVICES = [
    f"https://{host}"
    for host in (
        "fcm.googleapis.com",
        "android.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "*.notify.windows.com",
        "*.push.apple.com",
        *environment.push_hosts(),
    )
]

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "add_email": "accounts.forms.AddEmailForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = [
    "username*",
    "email*" if SENDS_MAIL else "email",
    "password1*",
    "password2*",
]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # not a mailed code
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_BLACKLIST = ["admin", "administrator", "anonymous", "moderator", "okiya", "staff"]
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip,400/h/ip",  # tries, with room for a club that joins from one network
    "login": "300/m/ip",  # tries. The adapter counts a network's wrong ones apart
    "login_failed": "5/5m/key",  # an account's wrong passwords, and wrong second factors
    "reset_password": "20/m/ip,3/15m/key",
    "manage_email": "10/15m/user",
}

MFA_ADAPTER = "accounts.adapters.MFAAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.forms.MFAActivateForm",
    "authenticate": "accounts.forms.MFAAuthenticateForm",
    "reauthenticate": "accounts.forms.MFAReauthenticateForm",
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_ALLOW_UNVERIFIED_EMAIL = True  # a site without mail can verify nobody
MFA_TOTP_TOLERANCE = 1  # a code that changes while it is being typed still counts
USERSESSIONS_ADAPTER = "accounts.adapters.UserSessionsAdapter"

LOGGING = logs.config(
    environment.choice("OKIYA_LOG_LEVEL", "debug", "info", "warning", "error", default="info")
)
