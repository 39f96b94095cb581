"""Django settings, read from the environment. docs/settings.md lists every variable."""

from importlib.util import find_spec
from pathlib import Path

from extractor.readers import limits
from studyapp.settings import environment, services

_MEGABYTE = 1024 * 1024
_PACKAGE = Path(__file__).resolve().parent.parent
_PLOTLY = Path(getattr(find_spec("plotly"), "origin", "")).parent  # found without importing it, which is slow

# The application

DATA_DIR = environment.data_folder()
ASSETS_DIR = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE / "_assets"

INSTALLED_APPS = [
    "studyapp",
    "studyapp.core",
    "studyapp.leaderboard",
    "studyapp.training",
    "studyapp.web",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
]
MIDDLEWARE = [
    "studyapp.web.request_log.identify_requests",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "studyapp.web.safeguards.keep_out_of_caches",
    "studyapp.web.safeguards.ignore_garbled_credentials",
    "studyapp.web.compression.CompressedStaticFiles",
    "studyapp.web.compression.CompressedPages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "studyapp.web.interrupted_forms.lead_back_to_the_form",
    "studyapp.web.errors.StorageFaults",
    "studyapp.web.errors.MissingLanguages",
]
ROOT_URLCONF = "studyapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_TZ = True
USE_I18N = False
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
STATICFILES_DIRS = [
    ASSETS_DIR / "static",
    ("charts", _PACKAGE.parent / "analysis" / "assets"),
    ("plotly", _PLOTLY / "package_data"),
]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

# Database, workers and mail

DATABASES = {"default": services.database(DATA_DIR)}
QUEUE_URL = services.queue_url()
WEB_PROCESSES = environment.number("KEYJURY_WEB_PROCESSES", 2)
WORKER_SLOTS = environment.number("KEYJURY_WORKER_SLOTS", 2)
JOB_SECONDS = environment.number("KEYJURY_JOB_SECONDS", 900)
JOB_MEGABYTES = environment.number("KEYJURY_JOB_MEGABYTES", 4096)
LEASE_SECONDS = environment.number("KEYJURY_LEASE_SECONDS", 15)
MAIL_ENABLED = bool(environment.text("KEYJURY_MAIL_URL"))
globals().update(services.mail())

# The public address

_public = environment.url("KEYJURY_PUBLIC_URL", "https", "http")
_https = _public is not None and _public.scheme == "https"
PUBLIC_URL = f"{_public.scheme}://{_public.netloc}" if _public else ""
_host = _public.hostname if _public and _public.hostname else "localhost"
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]", *environment.words("KEYJURY_ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
DEFAULT_FROM_EMAIL = environment.text("KEYJURY_MAIL_FROM", f"keyjury@{_host}")
TRUSTED_PROXY = environment.text("KEYJURY_TRUSTED_PROXY", "127.0.0.1" if _https else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
if _https:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Safety

DEBUG = environment.switch("KEYJURY_DEBUG", False)
SECRET_KEY = environment.secret_key(DATA_DIR)
RATE_LIMITS = environment.switch("KEYJURY_RATE_LIMITS", True)
PUBLIC_TRY = environment.switch("KEYJURY_PUBLIC_TRY", False)
JUDGE_DOCUMENTS = environment.number("KEYJURY_JUDGE_DOCUMENTS", 200)
JUDGE_MEGABYTES = environment.number("KEYJURY_JUDGE_MEGABYTES", 500)
MAX_REQUEST_BYTES = environment.number("KEYJURY_MAX_REQUEST_MEGABYTES", 2 * limits.MAX_MEGABYTES) * _MEGABYTE
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * limits.MAX_CHARACTERS  # pasted text, percent-encoded
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a thesis's phrases as one plain form
CSRF_FAILURE_VIEW = "studyapp.web.interrupted_forms.expired"
CONTENT_SECURITY_POLICY = {  # nothing from another site, and nothing inline
    "DIRECTIVES": {
        **dict.fromkeys(["default-src", "base-uri", "frame-ancestors"], ("'none'",)),
        **dict.fromkeys(["script-src", "style-src", "connect-src", "font-src", "form-action"], ("'self'",)),
        "img-src": ("'self'", "data:"),
    }
}

# Accounts

AUTHENTICATION_BACKENDS = ["studyapp.accounts.callers.PasswordBackend"]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 3 * 24 * 3600
OIDC = services.identity_provider()
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Logs

_levels = ("info", "warning") if PUBLIC_URL else ("warning", "info")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "studyapp.core.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "loggers": {
        "studyapp": {
            "handlers": ["stderr"],
            "level": environment.choice("KEYJURY_LOG_LEVEL", *_levels, "error").upper(),
        },
        **{
            name: {"handlers": ["stderr"], "level": "ERROR"}
            for name in ("django", "gunicorn.error", "huey", "waitress")
        },
    },
}

# The REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["studyapp.api.formats.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "studyapp.api.formats.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "studyapp.api.errors.answer_refusal",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "keyjury",
    "DESCRIPTION": "Judge keyphrases, extract them, and fetch a study's results.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
}
