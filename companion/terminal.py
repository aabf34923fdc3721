"""What the command line prints: the welcome with its QR code, and score sheets."""

import io
import unicodedata
from urllib.parse import urlsplit

import click
import qrcode

from companion.core.sheet import Sheet
from companion.drawing.language import ENGLISH
from companion.server.network import is_local

_BLACK, _WHITE = 16, 231  # of the 256 colours, which themes leave alone


def welcome(addresses: list[str], host_path: str | None, encoding: str) -> str:
    """With a password there is no private link, and so nothing secret for a service's log."""
    best, *others = addresses
    lines = [f"Companion is running. Open {best}", _qr_code(best, encoding)]
    if is_local(urlsplit(best).hostname or ""):
        lines.append("Only this computer can reach that address; phones cannot.")
    if others:
        lines.append(f"If phones cannot open it, try {' or '.join(others)}")
    if host_path:
        lines.append(f"Your private link to the host's page: {best}{host_path}")
    else:
        lines.append(f"The password is needed to open tables, and to see them all at {best}/host")
    return "\n".join([*lines, "Leave this window open. Press Ctrl-C to stop."])


def sheet_text(title: str, sheet: Sheet) -> str:
    say = ENGLISH.say
    widths = [max(_width(name), 7) for name in sheet.names]

    def line(label: str, cells: list[str]) -> str:
        padded = (
            " " * (width - _width(cell)) + cell for cell, width in zip(cells, widths, strict=True)
        )
        return f"{label:<16}" + "  ".join(padded)

    lines = [line(title, list(sheet.names))]
    for section in sheet.sections:
        lines.append(say(section.title))
        for row in section.rows:
            cells = ["" if n is None else say(n).replace("−", "-") for n in row.values]
            lines.append(line(f"  {say(row.label)}", cells))
        lines += [f"  {say(remark)}" for remark in section.remarks]
    return "\n".join(lines)


def _qr_code(address: str, encoding: str) -> str:
    code, drawn = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(address)
    code.print_ascii(out=drawn, invert=True)
    try:
        drawn.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return "This terminal cannot draw a QR code. Each table's page shows one."
    # In the terminal's own colours it would be a negative on a light background.
    rows = drawn.getvalue().splitlines()
    return "".join(click.style(row, fg=_WHITE, bg=_BLACK) + "\n" for row in rows)


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Cf")
    )
