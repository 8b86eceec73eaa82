"""The Scryfall client: the only code that reaches Scryfall, and never during a request."""

import gzip
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, NamedTuple

import requests
import urllib3

from validator import settings
from validator.cards.bulk import BulkSet, parse_sets
from validator.cards.file_date import timestamp
from validator.errors import CardDataError
from validator.version import VERSION

HEADERS = {
    "User-Agent": f"deck-validator/{VERSION}",
    "Accept": "application/json;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}
API_TIMEOUT = (3.05, 10)
DOWNLOAD_TIMEOUT = (3.05, 30)
LONGEST_DOWNLOAD_SECONDS = 3600
GAP_SECONDS = 0.1
SHORTEST_PAUSE_SECONDS = 60
LONGEST_PAUSE_SECONDS = 3600

_CHUNK = 1 << 16
_LONGEST_DETAILS = 200

Progress = Callable[[int, int], None]


class BulkFile(NamedTuple):
    url: str
    updated_at: str
    size: int | None


class RateLimitedError(CardDataError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"Scryfall asked us to slow down (429); try again in {seconds:.0f} s.")
        self.seconds = seconds


class Scryfall:
    def __init__(self, base_url: str) -> None:
        self._base_url = base_url
        self._last_call = 0.0
        # A mirror may hold only some cards on purpose.
        self.has_all_cards = base_url == settings.SCRYFALL_URL

    def bulk_file(self, kind: str) -> BulkFile:
        listing = self._call("/bulk-data")
        try:
            item = next(item for item in listing["data"] if item.get("type") == kind)
            updated = datetime.fromisoformat(item["updated_at"])
            size = item.get("compressed_size")
            return BulkFile(str(item["jsonl_download_uri"]), timestamp(updated), size and int(size))
        except (StopIteration, KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise CardDataError(
                f"Scryfall's /bulk-data lists no {kind} file with a jsonl_download_uri and a date."
            ) from None

    def sets(self) -> list[BulkSet]:
        return parse_sets(self._call("/sets"))

    def download(self, bulk: BulkFile, target: Path, progress: Progress) -> None:
        """Save the file as Scryfall made it, which is gzip, whatever the transfer calls it."""
        deadline = time.monotonic() + LONGEST_DOWNLOAD_SECONDS
        received = 0
        with _get(bulk.url, DOWNLOAD_TIMEOUT) as response, target.open("wb") as file:
            for chunk in response.raw.stream(_CHUNK, decode_content=False):
                received += file.write(chunk)
                progress(received, bulk.size or 0)
                if time.monotonic() > deadline:
                    raise CardDataError("The download from Scryfall took more than an hour.")
            is_encoded = "gzip" in response.headers.get("Content-Encoding", "").lower()
        # With the stated size, the header only describes the file. Otherwise a proxy wrapped it.
        if is_encoded and received != bulk.size:
            received = _unwrap(target)
        if bulk.size and received != bulk.size:
            raise CardDataError(f"Scryfall sent {received:,} bytes of a {bulk.size:,}-byte file.")

    def _call(self, path: str) -> Any:
        time.sleep(max(0.0, self._last_call + GAP_SECONDS - time.monotonic()))
        with _get(self._base_url + path, API_TIMEOUT) as response:
            try:
                return response.json()
            except (ValueError, RecursionError):
                raise CardDataError(f"Scryfall's answer to {path} is not JSON.") from None
            finally:
                self._last_call = time.monotonic()


def _unwrap(file: Path) -> int:
    """Take off one layer of gzip, and give the size that is left."""
    inner = file.with_suffix(".inner")
    try:
        with gzip.open(file) as wrapped, inner.open("wb") as target:
            shutil.copyfileobj(wrapped, target)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise CardDataError(f"The download is cut off or damaged: {error}.") from None
    return inner.replace(file).stat().st_size


@contextmanager
def _get(url: str, timeout: tuple[float, float]) -> Iterator[requests.Response]:
    try:
        with requests.get(url, headers=HEADERS, timeout=timeout, stream=True) as response:
            if response.status_code == 429:
                raise RateLimitedError(_pause(response))
            if response.status_code != 200:
                raise CardDataError(
                    f"Scryfall answered {response.status_code} for {url}{_details(response)}"
                )
            yield response
    except (requests.Timeout, urllib3.exceptions.TimeoutError):
        raise CardDataError(f"Scryfall did not answer in time at {url}.") from None
    except (requests.exceptions.ChunkedEncodingError, urllib3.exceptions.ProtocolError):
        raise CardDataError(f"The transfer from Scryfall was cut off at {url}.") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise CardDataError(f"Cannot reach Scryfall at {url} ({type(error).__name__}).") from None


def _pause(response: requests.Response) -> float:
    return min(max(SHORTEST_PAUSE_SECONDS, _retry_after(response)), LONGEST_PAUSE_SECONDS)


def _retry_after(response: requests.Response) -> float:
    value = response.headers.get("Retry-After", "")
    try:
        return (
            float(value)
            if value.isdecimal()
            else parsedate_to_datetime(value).timestamp() - time.time()
        )
    except (ValueError, OverflowError):
        return 0


def _details(response: requests.Response) -> str:
    """Scryfall's own explanation; the proxy in front of it answers with HTML."""
    try:
        return f": {str(response.json()['details'])[:_LONGEST_DETAILS]}"
    except (ValueError, KeyError, TypeError, RecursionError):
        return "."
