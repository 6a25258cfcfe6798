"""Settings. Everything that differs between installs comes from the environment."""

import os
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from config.data.damage import require_database, require_key, require_no_change_of_key
from config.data.databases import database_settings
from config.data.folder import IN_CHECKOUT, ROOT, data_folder, secret_key
from config.server import lan
from config.server.network import THIS_MACHINE, proxy_networks, public_address
from guards.uploads import MAX_UPLOAD_BYTES

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[Fact] run.
env = environ.Env()
DAY = 24 * 60 * 60

DATA_DIR = data_folder()
# A wheel carries the top-level templates, static files and translations inside this package.
ASSETS_DIR = ROOT if IN_CHECKOUT else ROOT / "config"

DEBUG = env.bool("SAHRA_DEBUG", default=False)
if not env.str("DATABASE_URL", default=""):
    require_database(DATA_DIR)
# Not through `env`, which takes a leading $ to name another variable.
if SECRET_KEY := os.environ.get("SAHRA_SECRET_KEY", ""):
    require_no_change_of_key(DATA_DIR, SECRET_KEY)
else:
    require_key(DATA_DIR)
    SECRET_KEY = secret_key(DATA_DIR)
HOST_NAMES = ["localhost", "127.0.0.1", "[::1]", *env.list("SAHRA_HOSTS", default=[])]
# The address that other people's phones can reach. Without one, `serve --lan` looks for it.
PUBLIC_URL = public_address(env.str("SAHRA_PUBLIC_URL", default=""))
LAN_PORT, LAN_ADDRESS = env.int("SAHRA_LAN_PORT", default=0), env.str("SAHRA_LAN_ADDRESS", "")
FIND_LAN_URL = partial(lan.url, LAN_ADDRESS, LAN_PORT)
# Set by `serve --public-url`: a program on this machine brings guests in.
HAS_TUNNEL = env.bool("SAHRA_TUNNEL", default=False)
THROTTLE = env.str("SAHRA_THROTTLE", default="on") != "off"
REDIS_URL = env.str("REDIS_URL", default="")
BACKUP_BEFORE_MIGRATING = env.bool("SAHRA_BACKUP_BEFORE_MIGRATING", default=True)
BACKUP_DAILY = env.bool("SAHRA_BACKUP_DAILY", default=True)

# Only these addresses are believed about a client's address and scheme.
TRUSTED_PROXIES = proxy_networks(env.list("SAHRA_PROXIES", default=[]))
if HAS_TUNNEL:
    TRUSTED_PROXIES += THIS_MACHINE
if PUBLIC_URL:
    HOST_NAMES.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
if LAN_PORT:
    HOST_NAMES += lan.own_names()
# Django has no pattern for "any IP address", so under `--lan` `config.server.hosts` does the check.
ALLOWED_HOSTS = ["*"] if LAN_PORT else HOST_NAMES
if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # `config.server.tunnels` redirects, since that depends on who asks and not on the path.
    SECURE_REDIRECT_EXEMPT = [""]
    SECURE_HSTS_SECONDS = env.int("SAHRA_HSTS_SECONDS", default=30 * DAY)
    # A year or more asks for the browsers' preload lists, which take only whole domains.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_HSTS_SECONDS >= 365 * DAY
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for those two always.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [SELF],
    }
}

INSTALLED_APPS = [
    "accounts",
    "decks",
    "games",
    "games.live",
    "config",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "corsheaders",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.http.health.HealthMiddleware",
    "config.http.static.StaticFilesMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.middleware.ApiErrorsMiddleware",
    "config.http.policy.PolicyMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.server.tunnels.PlainHttpMiddleware",
    "config.http.repeats.middleware.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.http.cookies.rename_plain_session",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.PlayerMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "guards.middleware.RefusalMiddleware",
    "games.middleware.CodeGuessesMiddleware",
    "config.http.errors.OutageMiddleware",
]

# Pasted cells are a form field. `config.http.bodies` holds every other route to less.
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_UPLOAD_BYTES

CSRF_FAILURE_VIEW = "config.http.errors.csrf_failure"
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
TABLE_TEMPLATE_DIRS = [ASSETS_DIR / "templates" / "table"]

DATABASES: dict[str, dict[str, Any]] = {"default": database_settings(env, DATA_DIR)}
# Redis holds nothing that matters, so nobody waits long for it.
REDIS_OPTIONS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # At Django's 300, a busy minute would push out the locks on wrong passwords.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_OPTIONS,
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "sahra"},
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# A guest's session is their only key to their seat and their past games.
SESSION_COOKIE_AGE = 365 * DAY

EMAIL_URL = env.str("EMAIL_URL", default="")
# Mail only carries reset links, and a request cannot be trusted to say where they should lead.
HAS_MAIL = bool(EMAIL_URL and (PUBLIC_URL or LAN_PORT))
if HAS_MAIL:
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("SAHRA_EMAIL_FROM", default="sahra@localhost")

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if HAS_MAIL else []), "password1*", "password2*"]
# An address only receives reset links, so it need be neither proved nor unique.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Sahra] "
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # A guest is signed in, and must reach the forms.
ACCOUNT_SESSION_REMEMBER = True
# A party shares one address, so the tight limit is the one on each username.
ACCOUNT_RATE_LIMITS = THROTTLE and {
    "signup": "60/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "config.http.origins.SameOriginSession",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "games.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
# Credentials stay off, so another origin gets in only with a token.
CORS_URLS_REGEX = r"^/api/"
API_ORIGINS = [each.strip().rstrip("/") for each in env.list("SAHRA_API_ORIGINS", default=[])]
CORS_ALLOW_ALL_ORIGINS = API_ORIGINS in ([], ["*"])
CORS_ALLOWED_ORIGINS = [origin for origin in API_ORIGINS if origin not in ("*", "none")]
CORS_EXPOSE_HEADERS = ["Retry-After", "Content-Disposition"]
SPECTACULAR_SETTINGS = {
    "TITLE": "Sahra",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["games.api.schema.complete"],
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ar", "العربية"), ("fr", "Français")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Files are served from where they lie, so there is no collectstatic step.
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0
STORAGES = {"staticfiles": {"BACKEND": "config.http.static.VersionedStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("SAHRA_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Any stranger can cause this one, and is told why in the reply.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # It prints a traceback every second of an outage, which the relay reports in one line.
        "channels_redis": {"level": "CRITICAL"},
    },
}

# History is looked up by card or by change, never by date.
SIMPLE_HISTORY_DATE_INDEX = False
# `decks.writing` records the history itself, many rows at a time.
SIMPLE_HISTORY_ENABLED = False
