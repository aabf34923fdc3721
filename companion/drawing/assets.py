"""Static files: compressed once, and cached for good under an address that names their content."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# Not from the mimetypes module: on Windows the registry can make it call scripts plain text.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".webmanifest": "application/manifest+json",
}


def folder(name: str) -> Path:
    """Inside the package when installed from a wheel, beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


@cache
def files() -> dict[str, bytes]:
    root = folder("static")
    paths = sorted(path for path in root.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(files()[name], mtime=0)


@cache
def version() -> str:
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:8]


def forget() -> None:
    for kept in (files, compressed, version):
        kept.cache_clear()


def url(name: str) -> str:
    return f"/static/{version()}/{name}"
