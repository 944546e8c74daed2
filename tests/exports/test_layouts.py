import bz2
import gzip
import json
import lzma
import sys
import tracemalloc

import pytest

from kippwort.corpus.documents import Inputs
from kippwort.errors import InputError
from kippwort.formats import ERROR, json_files, json_stream

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


@pytest.mark.parametrize("buffer", [48, json_stream._BUFFER])
def test_a_layout_is_read_without_options(export, read, made, monkeypatch, buffer):
    monkeypatch.setattr(json_stream, "_BUFFER", buffer)
    name, layout, content = export
    found = read(content, name)
    assert [each.text for each in found] == made.texts
    assert [each.meta["date"][:10] for each in found] == made.days
    assert [str(each.id).removeprefix("at://") for each in found] == ["1", "2"]
    is_anonymous = layout in ("X (archive)", "Meta (posts)")
    assert [each.meta.get("author") for each in found] == ([None, None] if is_anonymous else ["ida", "udo"])
    assert read.messages == [f"Recognised the layout {layout}: read 2 posts, and passed over 1 entry that is no post."]


def test_content_counts_and_not_the_name_or_the_packing(export, read, made):
    name, _, content = export
    expected = read(content, name)
    assert read(content, "export") == read(made.zip({name: content, "__MACOSX/._a": ""}), "a.zip") == expected
    for suffix, module in (("gz", gzip), ("bz2", bz2), ("xz", lzma), ("zst", zstd)):
        assert read(module.compress(content), f"{name}.{suffix}") == expected
        with pytest.raises(InputError, match="cut off"):
            read(module.compress(content)[:-9], f"{name}.{suffix}")


def test_reddits_long_window(read, made):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    packed = packer.compress(made.exports["reddit.ndjson"][1]) + packer.flush()
    assert [each.text for each in read(packed, "RC_2023-11.zst")] == made.texts


def test_telegrams_escapes(read):
    content = r'{"messages": [{"type": "message", "date": "", "from": null, "author": "x", "text": "a\x0Cb\\x41"}]}'
    (found,) = read(content)
    assert (found.text, found.meta["author"], found.meta["signature"]) == ("a\fb\\x41", "", "x")


def test_a_title_or_warning_comes_first(read):
    status = {"id": "1", "account": {"acct": "ida"}, "spoiler_text": "A & B", "content": "<p>&amp;lt;</p><p>Zwei</p>"}
    assert read([status])[0].text == "A & B\n\n&lt;\n\nZwei"
    (found,) = read({"author": "[deleted]", "created_utc": 1698915600, "title": "Eins", "selftext": "&amp;gt; Zwei"})
    assert (found.text, found.meta["author"]) == ("Eins\n\n&gt; Zwei", "")


def test_named_fields_reach_into_an_export(read, made):
    feed = made.exports["bluesky.json"][1]
    assert [each.meta["post.author.handle"] for each in read(feed, required=["post.author.handle"])] == ["eva", "udo"]
    assert [each.text for each in read(feed, text="post.record.text")] == [made.texts[0], "", made.texts[1]]


def test_a_broken_line_in_an_export_is_reported(read, made):
    found = read(made.exports["reddit.ndjson"][1] + b'\n{"body": "ab', "a.ndjson")
    assert "not valid JSON" in found[2].meta[ERROR]


def test_an_english_chat_leaves_the_order_of_its_dates_open(read):
    chat = "3/5/24, 1:20\u202fPM - Ida: Nein\n3/5/24, 12:05\u202fAM - Udo „Bär“ Kern: Doch\n"
    chat += "3/6/24, 9:00 AM - Ida: <Media omitted>"
    assert [(each.text, *each.meta.values()) for each in read(chat, "chat.txt")] == [
        ("Nein", "3/5/24 13:20", "Ida"),
        ("Doch", "3/5/24 00:05", "Udo „Bär“ Kern"),
    ]


@pytest.mark.parametrize("pages", [1, 200])
def test_a_large_chat_is_not_held_in_memory(tmp_path, monkeypatch, pages):
    monkeypatch.setattr(json_files, "_LONGEST_HEAD", 1 << 20)
    monkeypatch.setattr(json_stream, "_BUFFER", 1 << 14)
    message = {"id": 1, "type": "message", "date": "2023-11-02T08:00:00", "from": "Ida", "text": "Schön. " * 300}
    page = {"chats": {"list": [{"name": "Runde", "messages": [message] * (8000 // pages)}]}}
    content = f"{json.dumps(page, ensure_ascii=False)}\n" * pages
    (path := tmp_path / "result.json").write_text(content, encoding="utf-8")
    next(iter(Inputs([path])))  # Imports are not the file's memory.
    tracemalloc.start()
    count = sum(entry.document.meta["chat"] == "Runde" for entry in Inputs([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000 and peak < len(content) / 4


def test_the_command_says_what_it_read(command, made, tmp_path):
    (path := tmp_path / "result.json").write_bytes(made.exports["result.json"][1])
    run = command("analyze", path, "--table", "actors", "--by", "author", "--period", "day", "--format", "csv")
    assert "Recognised the layout Telegram: read 2 posts" in run.stderr
    assert all(each in run.stdout.splitlines()[1] for each in ("Wirt", "ida", "2023-11-02"))
