"""How fast files become documents, without any analysis: `python benchmarks/reading.py [POSTS]`.

Each file repeats the posts of the bundled sample. The baseline is Python's own parser on the same file.
"""

import csv
import json
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from kippwort.cli.corpus_job import SAMPLE
from kippwort.corpus.documents import Inputs


def posts(count: int) -> Iterator[dict[str, Any]]:
    """Posts with an identifier, a date and an author."""
    texts = [entry.document.text for entry in Inputs([SAMPLE])]
    for number, text in enumerate(islice(cycle(texts), count)):
        yield {"id": str(number), "date": "2024-03-05T12:20:05", "author": f"nutzer{number % 500}", "text": text}


def reddit(post: dict[str, Any]) -> dict[str, Any]:
    """The post as a line of a Reddit dump."""
    fields = {"created_utc": 1709637605 + int(post["id"]), "link_id": "t3_1", "score": 5, "subreddit": "de"}
    return {"id": post["id"], "author": post["author"], "body": post["text"], **fields}


def tweet(post: dict[str, Any]) -> dict[str, Any]:
    """The post as a line from X's first API."""
    user, entities = {"screen_name": post["author"], "description": "Hier privat."}, {"hashtags": [], "urls": []}
    fields = {"created_at": "Tue Mar 05 11:20:05 +0000 2024", "user": user, "entities": entities, "lang": "de"}
    return {"id_str": post["id"], "full_text": post["text"], **fields}


def write(path: Path, count: int) -> None:
    """The file that the name asks for."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, ["id", "date", "author", "text"])
            writer.writeheader()
            writer.writerows(posts(count))
        elif path.stem == "telegram":
            file.write('{"name": "Kanal", "type": "public_channel", "id": 1, "messages": [{"type": "service"}')
            for post in posts(count):
                entities = [{"type": "plain", "text": post["text"]}]
                message = {**post, "type": "message", "from": post["author"], "text_entities": entities}
                file.write(",\n" + json.dumps(message, ensure_ascii=False))
            file.write("]}")
        else:
            shape: Callable[[Any], Any] = {"reddit": reddit, "x": tweet}.get(path.stem, dict)
            file.writelines(json.dumps(shape(post), ensure_ascii=False) + "\n" for post in posts(count))


def rate(items: Iterable[Any]) -> float:
    """Items for each second of CPU time."""
    start = time.process_time()
    return sum(1 for _ in items) / (time.process_time() - start)


def main() -> None:
    """Print a row for each kind of file."""
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    print("file\tMB\tposts a second\tbare parser\tpeak MB so far")
    for name in sys.argv[2:] or ("posts.csv", "posts.jsonl", "reddit.jsonl", "x.jsonl", "telegram.json"):
        with tempfile.TemporaryDirectory() as scratch:
            write(path := Path(scratch, name), count)
            ours = rate(Inputs([path]))
            with path.open(encoding="utf-8", newline="") as file:
                parsers = {".csv": csv.DictReader(file), ".jsonl": map(json.loads, file)}
                bare = f"{rate(parsers[path.suffix]):,.0f}" if path.suffix in parsers else ""
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{name}\t{path.stat().st_size / 1e6:,.0f}\t{ours:,.0f}\t{bare}\t{peak:.0f}")


if __name__ == "__main__":
    main()
