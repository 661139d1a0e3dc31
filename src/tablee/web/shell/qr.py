"""QR codes, for passing an address to a phone."""

import io
from base64 import b64encode

import segno


def qr_svg(text: str) -> bytes:
    picture = io.BytesIO()
    code = segno.make_qr(text, error="m")
    code.save(picture, kind="svg", dark="#33231a", light="#fff", border=3, omitsize=True)
    return picture.getvalue()


def qr_data_url(text: str) -> str:
    """For a secret, which must not be in the address of a picture."""
    return f"data:image/svg+xml;base64,{b64encode(qr_svg(text)).decode()}"
