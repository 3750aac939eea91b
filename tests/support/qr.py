"""Reading a QR code off the screen, as a phone's camera would."""

import io

import zxingcpp
from PIL import Image


def read_qr(locator):
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(locator.screenshot())))
    return found.text
