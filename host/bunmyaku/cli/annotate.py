"""`bunmyaku annotate`."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import click
from tqdm import tqdm

from bunmyaku.annotate.lines import Line, annotated_lines
from bunmyaku.annotate.page import html_page
from bunmyaku.cli.lookup import method_choice
from bunmyaku.cli.output import written_whole
from bunmyaku.errors import BunmyakuError
from bunmyaku.fields import Json, encode
from bunmyaku.library import Library


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to stdout.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["jsonl", "html"]),
    help="JSON Lines, one word a line (the default), or a page with a vocabulary list (the default for -o *.html).",
)
@click.option("--encoding", default="utf-8-sig", help="Of FILE, where it is not UTF-8: cp932 for Shift JIS.")
@method_choice
def annotate(file: BinaryIO, output: Path | None, file_format: str | None, encoding: str, method: str) -> None:
    """Give each word of a text its reading and sense.

    FILE is plain text, or - for standard input.
    """
    source = Path(str(file.name))
    if output and output.exists() and source.is_file() and output.samefile(source):
        raise click.UsageError("The output would overwrite the text. Name another file.")
    is_html = file_format == "html" or (not file_format and output and output.suffix.lower() in (".html", ".htm"))
    lines = _with_progress(annotated_lines(Library(method), _decoded(file, encoding)), source, encoding, bool(output))
    with written_whole(output) if output else nullcontext(sys.stdout.buffer) as out:
        if is_html:
            out.writelines(piece.encode("utf-8", "replace") for piece in html_page(source.stem, lines))
            return
        for line in lines:
            out.writelines(encode(word) + b"\n" for word in line.words)
            out.flush()


def _decoded(file: BinaryIO, encoding: str) -> Iterator[str]:
    try:
        yield from io.TextIOWrapper(file, encoding, newline="")
    except LookupError as error:
        raise BunmyakuError("bad-encoding", f"There is no text encoding called {encoding}.") from error
    except UnicodeError as error:
        mend = "Name its encoding: --encoding cp932 for Shift JIS, euc-jp, or utf-16."
        raise BunmyakuError("bad-encoding", f"{file.name} is not {encoding.removesuffix('-sig')}. {mend}") from error


def _with_progress(lines: Iterable[Line], source: Path, encoding: str, to_file: bool) -> Iterator[Line]:
    """On a terminal only, and not among the words themselves."""
    is_hidden = not sys.stderr.isatty() or (sys.stdout.isatty() and not to_file)
    total = None
    if not is_hidden and source.is_file():
        with source.open("rb") as again:
            total = sum(map(len, _decoded(again, encoding)))
    with tqdm(total=total, unit=" characters", unit_scale=True, disable=is_hidden, leave=False) as bar:
        for line in lines:
            yield replace(line, words=_advancing(bar, line.words))


def _advancing(bar: Any, words: Iterator[Json]) -> Iterator[Json]:
    for word in words:
        bar.update(word["end"] - bar.n)
        yield word
