"""A small export of each layout, all of which hold the same two posts, and the means to read them."""

import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from kippwort.corpus.documents import Inputs, Intake

FIRST, SECOND = "Öl & Gas: Der Wirt lügt.", "Gut so.\nDanke!"
ESCAPED = FIRST.replace("&", "&amp;")
DAYS = ("2023-11-02", "2023-11-03")
X_TIMES = ("Thu Nov 02 09:00:00 +0000 2023", "Fri Nov 03 09:00:00 +0000 2023")
ISO = ("2023-11-03T00:30:00+01:00", "2023-11-03T09:00:00.000Z")
SECONDS = (1698915600, 1699002000)


def lines(*values):
    return "\n".join(map(json.dumps, values))


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def word_document(*paragraphs):
    """A paragraph is a text, or runs as XML."""
    runs = (each if "<w:" in each else f"<w:r><w:t>{each.replace('&', '&amp;')}</w:t></w:r>" for each in paragraphs)
    body = "".join(f"<w:p>{each}</w:p>" for each in runs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


def pdf(*pages):
    """A page is a list of lines. Each word is set by itself, as word processors do it."""
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def named(**fields):
        return DictionaryObject(
            {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in fields.items()}
        )

    writer = PdfWriter()
    font = named(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for page_lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        words = (line.encode("cp1252", "ignore").hex(" ").replace("20 ", "20> 2 <") for line in page_lines)
        shown = " ".join(f"[<{each}>] TJ T*" for each in words)
        (content := ContentStream(None, writer)).set_data(f"BT /F1 9 Tf 14 TL 9 800 Td {shown} ET".encode())
        page.replace_contents(content)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def _telegram():
    def message(number, name, text):
        return {"id": number, "type": "message", "date": f"{DAYS[number - 1]}T23:50:00", "from": name, "text": text}

    posts = [
        {"id": 0, "type": "service", "date": f"{DAYS[0]}T08:00:00", "actor": "ida", "text": "Gruppe erstellt"},
        {**message(1, "ida", ["Öl & Gas: Der ", {"type": "bold", "text": "Wirt"}, " lügt."]), "author": "Signatur"},
        message(2, "udo", SECOND),
    ]
    chats = {"chats": {"list": [{"id": 1}, {"messages": posts[:2]}]}, "left_chats": {"list": [{"messages": posts[2:]}]}}
    yield "result.json", "Telegram", json.dumps({"name": "Runde", "type": "private_group", "id": 9, "messages": posts})
    yield "account.json", "Telegram", json.dumps({"contacts": {"list": [{"first_name": "Ida"}]}, **chats}, indent=1)


def _x():
    def old(number, name, **fields):
        return {"id_str": str(number), "created_at": X_TIMES[number - 1], "user": {"screen_name": name}, **fields}

    original = old(2, "eva", text="Öl…", extended_tweet={"full_text": ESCAPED})
    posts = [old(1, "ida", text="RT @eva: Öl…", retweeted_status=original), old(2, "udo", full_text=SECOND)]
    yield "stream.jsonl", "X (API 1.1)", lines({"delete": {}}, *posts)
    yield "search.json", "X (API 1.1)", json.dumps({"statuses": [*posts, old(2, "eva", text="")]})

    archived = [old(1, "", full_text=f"RT @eva: {ESCAPED}"), old(2, "", full_text=SECOND), old(2, "", full_text="")]
    wrapped = [{"tweet": {key: each[key] for key in each if key != "user"}} for each in archived]
    yield "tweets.js", "X (archive)", f"window.YTD.tweet.part1 = {json.dumps(wrapped, indent=2)}"

    users = [{"id": "7", "username": "ida"}, {"id": "8", "username": "udo"}]
    original = {"id": "5", "text": "Öl…", "note_tweet": {"text": ESCAPED}}
    reference = {"type": "retweeted", "id": "5"}
    first = {
        "id": "1",
        "author_id": "7",
        "created_at": ISO[0],
        "text": "RT @eva: Öl…",
        "referenced_tweets": [reference],
    }
    second, empty = {"id": "2", "author_id": "8", "created_at": ISO[1], "text": SECOND}, {"id": "3", "text": ""}
    pages = [{"data": data, "includes": {"users": users, "tweets": [original]}} for data in ([first, empty], second)]
    yield "pages.json", "X (API 2)", json.dumps([{"meta": {"result_count": 0}}, *pages])
    flat = {**first, "author": users[0], "referenced_tweets": [reference | original]}
    yield "flat.jsonl", "X (API 2)", lines(flat, empty, {**second, "author": users[1]})


def _captures(platform, *posts):
    capture = {"source_platform": platform, "user_agent": "Ein Browser, der sich lang und breit nennt", "id": 99}
    return lines(*({**capture, "data": post} for post in posts))


def _zeeschuimer():
    original = {
        "tweet": {"note_tweet": {"note_tweet_results": {"result": {"text": FIRST}}}, "legacy": {"full_text": "Öl"}}
    }
    first = {
        "rest_id": "1",
        "core": {"user_results": {"result": {"core": {"screen_name": "ida"}}}},
        "legacy": {
            "created_at": X_TIMES[0],
            "full_text": "RT @eva: Öl",
            "retweeted_status_result": {"result": original},
        },
    }
    adaptive = {"id": "2", "legacy": {"created_at": X_TIMES[1], "full_text": SECOND}, "user": {"screen_name": "udo"}}
    yield "x.ndjson", "Zeeschuimer (X)", _captures("twitter.com", first, {"__typename": "TweetTombstone"}, adaptive)
    first = {"id": "1", "desc": FIRST, "createTime": SECONDS[0], "author": {"uniqueId": "ida"}}
    second = {"id": "2", "desc": SECOND, "createTime": str(SECONDS[1]), "author": "udo"}
    yield "tiktok.ndjson", "Zeeschuimer (TikTok)", _captures("tiktok.com", {"desc": ""}, first, second)


def _apis():
    def comment(number, name, **text):
        return {"id": str(number), "snippet": {"authorDisplayName": name, "publishedAt": ISO[number - 1], **text}}

    replies = [comment(2, "udo", textDisplay="<b>Gut</b> so.<br>Danke!"), comment(2, "eva", textDisplay="")]
    top = comment(1, "ida", textOriginal=FIRST, textDisplay="Öl")
    thread = {"kind": "youtube#commentThread", "snippet": {"topLevelComment": top}, "replies": {"comments": replies}}
    yield "youtube.json", "YouTube", json.dumps({"kind": "youtube#commentThreadListResponse", "items": [thread]})

    def status(number, name, content, **more):
        return {"id": str(number), "created_at": ISO[number - 1], "account": {"acct": name}, "content": content, **more}

    boost = status(1, "ida", "", reblog=status(2, "eva", "<p>Öl &amp; Gas: Der <span>W</span>irt lügt.</p>"))
    pages = [boost, status(2, "eva", "", reblog=None)], [status(2, "udo", "<p>Gut so.<br />Danke!</p>")]
    yield "mastodon.jsonl", "Mastodon", lines(*pages)

    def skeet(number, name, text):
        return {"uri": f"at://{number}", "author": {"handle": name}, "record": {"text": text, "createdAt": ISO[1]}}

    repost = {"post": skeet(1, "eva", FIRST), "reason": {"by": {"handle": "ida"}, "indexedAt": ISO[0]}}
    reply = {"post": skeet(2, "udo", SECOND), "reason": {}, "reply": {"parent": skeet(3, "eva", "Nein")}}
    yield "bluesky.json", "Bluesky", json.dumps({"feed": [repost, {"post": skeet(4, "eva", "")}, reply]})

    answer = {"id": "2", "created_time": ISO[1], "message": SECOND, "from": {"name": "udo"}}
    post = {
        "id": "1",
        "created_time": ISO[0],
        "message": FIRST,
        "from": {"name": "ida"},
        "comments": {"data": [answer]},
    }
    story = {"id": "3", "created_time": ISO[0], "story": "Ida hat das Bild geändert."}
    yield (
        "graph.jsonl",
        "Facebook (Graph API)",
        lines({"data": [post, story], "paging": {}}, {"data": [], "paging": {}}),
    )


def _dumps():
    first = {"id": "1", "author": "ida", "created_utc": float(SECONDS[0]), "title": ESCAPED, "selftext": "[removed]"}
    second = {"id": "2", "author": "udo", "created_utc": str(SECONDS[1]), "body": SECOND, "link_id": "t3_1"}
    yield "reddit.ndjson", "Reddit", lines(first, {**second, "body": "[deleted]"}, second)

    texts = [text.encode().decode("latin-1") for text in (FIRST, SECOND)]
    posts = [{"timestamp": at, "data": [{}, {"post": text}]} for at, text in zip(SECONDS, texts, strict=True)]
    yield "your_posts_1.json", "Meta (posts)", json.dumps([{"timestamp": SECONDS[0], "title": "Ida teilt."}, *posts])
    messages = [
        {"sender_name": name, "timestamp_ms": at * 1000, "content": text}
        for name, at, text in zip(("ida", "udo"), SECONDS, texts, strict=True)
    ]
    call = {**messages[0], "call_duration": 0}
    yield "message_1.json", "Meta (messages)", json.dumps({"participants": [], "messages": [call, *messages]})


def _texts():
    android = f"""02.11.23, 09:00 - ida hat die Gruppe „Hof: Ost“ erstellt.
02.11.23, 9:01 nachm. - ida: {FIRST} <Diese Nachricht wurde bearbeitet.>
03.11.23, 09:00 - udo: IMG-1.jpg (Datei angehängt)
{SECOND}
"""
    yield "android.txt", "WhatsApp", android
    ios = f"""[02.11.23, 09:00:00] \u202aida\u202c: {FIRST}\r
\u200e[02.11.23, 09:00:01] ida: \u200eVideo weggelassen\r
[03.11.23, 09:00:00] ~\u202fudo: {SECOND} \u200e<Anhang: 1.jpg>\r
"""
    yield "_chat.txt", "WhatsApp", ios
    cover = ("Job Number: 1", "1. Öl", "Narrowed by: ", "Content Type", "News", "Timeline: 1. Mai 2023")
    first = (
        FIRST,
        "Bote",
        "Donnerstag 2. November 2023",
        "Copyright 2023 Bote",
        "Byline:\xa0ida",
        "Body",
        "Graphic",
        "Foto",
    )
    headline = "<w:hyperlink><w:r><w:t>Gut so.</w:t><w:br/></w:r><w:r><w:t>Danke!</w:t></w:r></w:hyperlink>"
    second = (headline, "Blatt", "November 3, 2023 Friday", "Byline:\xa0udo", "Body", "Load-Date:\xa0May 1, 2024")
    end = "End of Document"
    yield "nexis.DOCX", "Nexis", word_document(*cover, *first, end, "Ohne Text", end, *second, end)


EXPORTS = {
    name: (layout, content.encode() if isinstance(content, str) else content)
    for group in (_telegram, _x, _zeeschuimer, _apis, _dumps, _texts)
    for name, layout, content in group()
}


@pytest.fixture(params=EXPORTS)
def export(request):
    """A file's name, layout and content."""
    return request.param, *EXPORTS[request.param]


@pytest.fixture
def made():
    """The makers of fixtures, and what all exports hold."""
    makers = {"zip": zipped, "docx": word_document, "pdf": pdf}
    return SimpleNamespace(exports=EXPORTS, texts=[FIRST, SECOND], days=list(DAYS), **makers)


@pytest.fixture
def read(tmp_path):
    """Save a file and read its documents. `read.messages` is what the user is told."""

    def read(content, name="posts.json", **options):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        tally = Intake()
        found = [entry.document for entry in Inputs([tmp_path / name], **options).entries(tally)]
        read.messages = list(tally.messages())
        return found

    return read
