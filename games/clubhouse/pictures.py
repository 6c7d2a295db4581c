"""Reading an uploaded logo, and drawing each of its forms. No byte of the upload is kept."""

import io
import math
import struct
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps, ImageStat

from okiya_site.common.refusals import Invalid

FORMATS = "PNG", "JPEG", "WEBP", "GIF"
MOST_MEGABYTES, MOST_MEGAPIXELS, LONGEST_SIDE = 6, 25, 10_000
LIMITS = {"megabytes": MOST_MEGABYTES, "megapixels": MOST_MEGAPIXELS, "side": LONGEST_SIDE}
# Pillow's decoders raise all of these for a damaged file.
DAMAGE = OSError, ValueError, SyntaxError, EOFError, struct.error
PAPER, INDIGO, CLEAR = "#f5eedd", "#27406b", "#0000"
PALE = 215  # out of 255. A logo that is lighter than this cannot be seen on paper
SAFE_CIRCLE = 0.8  # of a maskable icon's width, which no system cuts off


def read(file: IO[bytes]) -> Image.Image:
    """Upright, without its empty margins, and small enough to work on."""
    try:
        image = Image.open(file, formats=FORMATS)
        if max(image.size) > LONGEST_SIDE or math.prod(image.size) > MOST_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        image.draft(None, (1024, 1024))  # a JPEG can be decoded at a fraction of its size
        ImageOps.exif_transpose(image, in_place=True)
        logo = _in_rgba(image)
    except Image.DecompressionBombError:
        too_large = _(
            "That picture is too large. It may have up to %(megapixels)d million pixels, "
            "and %(side)d on a side."
        )
        raise Invalid(too_large % LIMITS) from None
    except DAMAGE:
        raise Invalid(
            _("That file is not a PNG, JPEG, WebP or GIF picture, or it is damaged.")
        ) from None
    if not (visible := logo.getbbox()):
        raise Invalid(_("That picture is completely transparent."))
    logo = logo.crop(visible)
    logo.thumbnail((1024, 1024))
    return logo


def forms_of(logo: Image.Image) -> dict[str, bytes]:
    """A PNG for each name in `OWN_PICTURES`."""
    ground = _ground_for(logo)
    in_circle = SAFE_CIRCLE * max(logo.size) / math.hypot(*logo.size)
    forms = {
        "logo": _scaled(logo, min(384 / logo.width, 192 / logo.height)),
        "favicon": _square(logo, 64),
        "icon-192": _square(logo, 192),
        "icon-512": _square(logo, 512),
        # A phone cuts these two to its own shape, and would show black through them.
        "maskable-512": _square(logo, 512, in_circle, ground),
        "apple-touch-icon": _square(logo, 180, 0.8, ground),
    }
    return {name: _png(image) for name, image in forms.items()}


def _in_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey to white
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA")
    image.info = {}  # such as where a photo was taken
    return image


def _ground_for(logo: Image.Image) -> str | tuple[int, ...]:
    """The logo's own background if it has one, or else a colour against which it can be seen."""
    opacity = logo.getchannel("A")
    if opacity.getextrema() == (255, 255):
        return tuple(ImageStat.Stat(logo.crop((0, 0, logo.width, 1))).median)
    is_pale = ImageStat.Stat(logo.convert("L"), mask=opacity).mean[0] > PALE
    return INDIGO if is_pale else PAPER


def _square(
    logo: Image.Image, side: int, share: float = 1, ground: str | tuple[int, ...] = CLEAR
) -> Image.Image:
    logo = _scaled(logo, side * share / max(logo.size))
    square = Image.new("RGBA", (side, side), ground)
    square.alpha_composite(logo, ((side - logo.width) // 2, (side - logo.height) // 2))
    return square


def _scaled(logo: Image.Image, scale: float) -> Image.Image:
    width, height = (max(1, round(side * scale)) for side in logo.size)
    return logo.resize((width, height), Image.Resampling.LANCZOS)


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
