"""The Scryfall client: the only code that reaches Scryfall, and never during a request."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, NamedTuple

import requests

from validator.cards.bulk import BulkSet, parse_sets
from validator.errors import CardDataError
from validator.version import VERSION

HEADERS = {"User-Agent": f"deck-validator/{VERSION}", "Accept": "application/json;q=0.9,*/*;q=0.8"}
API_TIMEOUT = (3.05, 10)
DOWNLOAD_TIMEOUT = (3.05, 30)
LONGEST_DOWNLOAD_SECONDS = 3600
GAP_SECONDS = 0.1
SHORTEST_PAUSE_SECONDS = 60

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

    def bulk_file(self, kind: str) -> BulkFile:
        listing = self._call("/bulk-data")
        try:
            item = next(item for item in listing["data"] if item.get("type") == kind)
            updated = datetime.fromisoformat(item["updated_at"])
            size = item.get("compressed_size")
            return BulkFile(str(item["jsonl_download_uri"]), timestamp(updated), size and int(size))
        except (StopIteration, KeyError, TypeError, ValueError, AttributeError):
            raise CardDataError(
                f"Scryfall's /bulk-data lists no {kind} file with a jsonl_download_uri and a date."
            ) from None

    def sets(self) -> list[BulkSet]:
        return parse_sets(self._call("/sets"))

    def download(self, bulk: BulkFile, target: Path, progress: Progress) -> None:
        """Save the file as it is sent: it is gzip without Content-Encoding."""
        deadline = time.monotonic() + LONGEST_DOWNLOAD_SECONDS
        received = 0
        with _get(bulk.url, DOWNLOAD_TIMEOUT) as response, target.open("wb") as file:
            for chunk in response.iter_content(1 << 16):
                received += file.write(chunk)
                progress(received, bulk.size or 0)
                if time.monotonic() > deadline:
                    raise CardDataError("The download from Scryfall took more than an hour.")
        if bulk.size and received != bulk.size:
            raise CardDataError(f"Scryfall sent {received:,} bytes of a {bulk.size:,}-byte file.")

    def _call(self, path: str) -> Any:
        time.sleep(max(0.0, self._last_call + GAP_SECONDS - time.monotonic()))
        with _get(self._base_url + path, API_TIMEOUT) as response:
            try:
                return response.json()
            except ValueError:
                raise CardDataError(f"Scryfall's answer to {path} is not JSON.") from None
            finally:
                self._last_call = time.monotonic()


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@contextmanager
def _get(url: str, timeout: tuple[float, float]) -> Iterator[requests.Response]:
    try:
        with requests.get(url, headers=HEADERS, timeout=timeout, stream=True) as response:
            if response.status_code == 429:
                raise RateLimitedError(max(SHORTEST_PAUSE_SECONDS, _retry_after(response)))
            if response.status_code != 200:
                raise CardDataError(
                    f"Scryfall answered {response.status_code} for {url}{_details(response)}"
                )
            yield response
    except requests.Timeout:
        raise CardDataError(f"Scryfall did not answer in time at {url}.") from None
    except requests.exceptions.ChunkedEncodingError:
        raise CardDataError(f"The transfer from Scryfall was cut off at {url}.") from None
    except requests.RequestException as error:
        raise CardDataError(f"Cannot reach Scryfall at {url} ({type(error).__name__}).") from None


def _retry_after(response: requests.Response) -> float:
    value = response.headers.get("Retry-After", "")
    try:
        return (
            int(value)
            if value.isdecimal()
            else parsedate_to_datetime(value).timestamp() - time.time()
        )
    except ValueError:
        return 0


def _details(response: requests.Response) -> str:
    """Scryfall's own explanation; the proxy in front of it answers with HTML."""
    try:
        return f": {str(response.json()['details'])[:200]}"
    except (ValueError, KeyError, TypeError):
        return "."
