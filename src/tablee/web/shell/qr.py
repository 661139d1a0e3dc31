"""QR codes, for passing an address to a phone."""

import io

import segno


def qr_svg(text: str) -> bytes:
    picture = io.BytesIO()
    code = segno.make_qr(text, error="m")
    code.save(picture, kind="svg", dark="#33231a", light="#fff", border=3, omitsize=True)
    return picture.getvalue()
