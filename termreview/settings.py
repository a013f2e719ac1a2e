"""Safe on a laptop as they stand. docs/deployment.md lists the variables that change them."""

from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import lazy
from platformdirs import user_data_dir

from termreview import environment

DATA_DIR = (
    Path(environment.text("TERMREVIEW_DATA", user_data_dir("termreview", False))).expanduser().resolve()
)
PUBLIC_URL = environment.origin("TERMREVIEW_URL")
TRUSTED_PROXY = environment.text("TERMREVIEW_PROXY", "127.0.0.1")
MAX_UPLOAD_BYTES = environment.number("TERMREVIEW_MAX_UPLOAD_MB", 2048) * 2**20
JOB_SILENCE_SECONDS = environment.number("TERMREVIEW_JOB_SILENCE", 60)

# Lazy, so that the commands that only read and write files leave no data folder behind.
SECRET_FILE = DATA_DIR / "secret-key"
SECRET_KEY = environment.text("TERMREVIEW_SECRET_KEY") or lazy(environment.stored_secret, str)(SECRET_FILE)
DEBUG = False

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "termreview",
    "termreview.accounts",
    "termreview.projects",
    "termreview.runs",
    "termreview.review",
    "termreview.glossary",
    "termreview.gold",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "termreview.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "termreview.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "termreview.urls"
TIME_ZONE = environment.time_zone("TERMREVIEW_TIME_ZONE")
USE_I18N = False

# A wheel carries the templates and static files inside the package, where Django finds them by itself.
CHECKOUT = [folder for folder in [Path(__file__).resolve().parents[1]] if (folder / "manage.py").exists()]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folder / "templates" for folder in CHECKOUT],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "termreview.projects.access.project_context",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "termreview.templatetags.ui",
            ],
        },
    }
]
FORM_RENDERER = "termreview.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [folder / "static" for folder in CHECKOUT]
WHITENOISE_USE_FINDERS = True

# Client text. It has no URL: only views that check membership read it.
MEDIA_ROOT = DATA_DIR / "files"
DATA_UPLOAD_MAX_NUMBER_FILES = 10_000

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "termreview.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A deferred transaction that meets another writer fails at once, instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    },
}
DATABASES = {"default": environment.database("DATABASE_URL") or SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

EMBEDDED_BROKER_URL = f"sqla+sqlite:///{DATA_DIR / 'broker.sqlite3'}"
CELERY_BROKER_URL = environment.text("CELERY_BROKER_URL", EMBEDDED_BROKER_URL)

LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "projects:list"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
# Browsers share cookies between the ports of a host, so another Django app would overwrite the usual name.
SESSION_COOKIE_NAME = "termreview_session"

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(str(urlsplit(PUBLIC_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
