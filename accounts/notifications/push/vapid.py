"""How the site says who it is to a push service (RFC 8292)."""

import re
from email.utils import parseaddr
from functools import cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.conf import settings
from django.utils.crypto import salted_hmac
from webpush import WebPush

P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
PUBLIC_NAME = re.compile(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+")
PRIVATE_ENDINGS = (
    ".arpa .example .home .internal .invalid .lan .local .localdomain .localhost .test"
)
NOBODY = "okiya@example.org"


def signer() -> WebPush:
    """Return the library's encrypter and signer, with the site's keys."""
    return WebPush(*_keys(settings.SECRET_KEY), subscriber=contact())


def public_key() -> str:
    """Return the key that a browser binds its subscription to, in URL-safe base64."""
    vapid = signer().vapid
    return vapid.get_application_server_key(vapid.public_key)


def contact() -> str:
    """Return the token's subject. Apple refuses an address that could not be on the internet."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    at_the_site = f"okiya@{urlsplit(settings.SITE_URL).hostname}"
    return next(filter(_is_public, [sender, at_the_site]), NOBODY)


def _is_public(address: str) -> bool:
    domain = address.rpartition("@")[2].lower()
    is_private = domain.endswith(tuple(PRIVATE_ENDINGS.split()))
    return bool(PUBLIC_NAME.fullmatch(domain)) and not is_private


@cache
def _keys(secret: str) -> tuple[bytes, bytes]:
    """Derive the pair from the secret key, which every process shares and every backup holds.

    A new secret key also ends every session, and with them the subscriptions to the old pair.
    """
    digest = salted_hmac("web push", "vapid", secret, algorithm="sha512").digest()
    key = ec.derive_private_key(int.from_bytes(digest) % (P256_ORDER - 1) + 1, ec.SECP256R1())
    return (
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
    )
