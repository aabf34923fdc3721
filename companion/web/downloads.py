"""Answers that are files: downloads, spreadsheets and QR codes."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction

import qrcode
from qrcode.image.svg import SvgPathFillImage
from werkzeug import Response

from companion.drawing.language import Language
from companion.drawing.naming import without_isolates
from companion.web.context import base_url

CsvRow = tuple[Sequence[object], Sequence[float | Fraction | None]]  # its texts, then its numbers


def download(body: str | bytes, mimetype: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="companion-{name}"'}
    return Response(body, mimetype=mimetype, headers=headers)


def qr_response(path: str, base: str | None = None) -> Response:
    image = qrcode.make((base or base_url()) + path, image_factory=SvgPathFillImage, border=3)
    return Response(image.to_string(), mimetype="image/svg+xml")


def csv_text(rows: Iterable[CsvRow], language: Language) -> str:
    """Excel needs the BOM, and a semicolon wherever the comma is the decimal mark."""

    def cell(value: object) -> str:
        said = without_isolates(language.say(value))
        return f"'{said}" if said.startswith(("=", "+", "-", "@")) else said

    file = io.StringIO()
    delimiter = "," if language.decimal_mark == "." else ";"
    # Quoted text stays one cell in a spreadsheet that splits at the other separator too.
    text_row = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL, lineterminator="")
    for texts, numbers in rows:
        text_row.writerow(map(cell, texts))
        for number in numbers:
            file.write(delimiter + ("" if number is None else language.plain_number(number)))
        file.write("\r\n")
    return "\ufeff" + file.getvalue()
