"""The layouts of the platforms that export JSON. `layout.py` explains the notation."""

import html
import re
from collections.abc import Iterator
from typing import Any

from kippwort.formats.exports.layout import Layout, Post, TextPaths, find
from kippwort.formats.webpages import post_text

_ENTITY = re.compile(r"&#?\w{1,8};")


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _escaped(value: Any) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), _plain(value))


def _html(value: Any) -> str:
    return post_text(_plain(value))


def joined(value: Any) -> str:
    """A text that Telegram has split at each link and emphasis."""
    if not isinstance(value, list):
        return _plain(value)
    return "".join(_plain(part.get("text") if isinstance(part, dict) else part) for part in value)


def _bytewise(value: Any) -> str:
    """Meta escapes each byte of UTF-8 as if it were a character."""
    try:
        return _plain(value).encode("latin-1").decode()
    except UnicodeError:
        return _plain(value)


def _under(prefixes: tuple[str, ...], *paths: str) -> list[str]:
    return [prefix + path for path in paths for prefix in prefixes]


def _texts_under(prefixes: tuple[str, ...], paths: TextPaths) -> TextPaths:
    return {prefix + path: decode for path, decode in paths.items() for prefix in prefixes}


def _objects(value: Any) -> list[Post]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _tweets_of_page(page: Post) -> Iterator[tuple[Post, Post]]:
    """The second API keeps authors and retweeted posts apart from the tweets, unless twarc has flattened them."""
    is_page = "text" not in page and not page.keys().isdisjoint(("data", "meta", "errors", "includes"))
    users, included = (
        {str(each.get("id")): each for each in _objects(find(page, [path]))}
        for path in ("includes.users", "includes.tweets")
    )
    for tweet in _objects(page.get("data")) if is_page else [page]:
        added = {"author": author} if (author := users.get(str(tweet.get("author_id")))) else {}
        for reference in _objects(tweet.get("referenced_tweets")):
            if reference.get("type") == "retweeted":
                added["retweeted_status"] = included.get(str(reference.get("id")), reference)
        yield tweet | added, page


_TWEET = ("data.", "data.tweet.", "tweet.", "")
_COMMENT = ("snippet.topLevelComment.snippet.", "snippet.")
_CAPTURE = ("nav_index", "item_id", "source_platform", "source_url", "user_agent")
_FEED = ("post.", "")

LAYOUTS = (
    Layout(
        "Telegram",
        marks=("type=message date text ^messages", "type=message date text from_id", "type=service date actor_id"),
        lists=("messages", "chats.list.messages", "left_chats.list.messages"),
        text={"text": joined},
        id=["id"],
        date=["date"],
        author=["from"],
        no_post=["type=service"],
        columns={"chat": ["^name"], "signature": ["author"]},
        context=("text_entities", "author"),
    ),
    Layout(
        "X (API 1.1)",
        marks=("id_str user created_at text", "id_str user created_at full_text"),
        lists=("statuses", "results"),
        text=dict.fromkeys(("extended_tweet.full_text", "full_text", "text"), _escaped),
        id=["id_str"],
        date=["created_at"],
        author=["user.screen_name"],
        repost=["retweeted_status"],
        has_retweets=True,
        context=("quoted_status", "source"),
    ),
    Layout(
        "X (archive)",
        marks=["id_str full_text created_at"],
        lists=["tweet"],
        text={"full_text": _escaped},
        id=["id_str"],
        date=["created_at"],
        has_retweets=True,
        context=["source"],
    ),
    Layout(
        "X (API 2)",
        marks=[
            f"id text {sign}"
            for sign in (
                *("edit_history_tweet_ids", "author_id author.username", "author_id referenced_tweets", "^__twarc"),
                *("author_id ^includes", "^meta.result_count", "^matching_rules", "author_id created_at ^meta"),
            )
        ],
        unfold=_tweets_of_page,
        text=dict.fromkeys(("note_tweet.text", "text"), _escaped),
        id=["id"],
        date=["created_at"],
        author=["author.username"],
        repost=["retweeted_status"],
        has_retweets=True,
        context=("referenced_tweets", "source", "__twarc"),
    ),
    Layout(
        "Zeeschuimer (X)",
        marks=("source_platform=twitter.com data", "source_platform=x.com data"),
        text=_texts_under(
            _TWEET,
            {"note_tweet.note_tweet_results.result.text": _plain, "legacy.full_text": _escaped, "full_text": _escaped},
        ),
        id=_under(_TWEET[:2], "rest_id", "legacy.id_str", "id_str", "id"),
        date=_under(_TWEET[:2], "legacy.created_at", "created_at"),
        author=_under(
            _TWEET[:2],
            *("core.user_results.result.legacy.screen_name", "core.user_results.result.core.screen_name"),
            "user.screen_name",
        ),
        repost=_under(
            _TWEET[:2], "legacy.retweeted_status_result.result", "legacy.retweeted_status", "retweeted_status"
        ),
        has_retweets=True,
        context=_CAPTURE,
    ),
    Layout(
        "Zeeschuimer (TikTok)",
        marks=["source_platform=tiktok.com data"],
        text={"data.desc": _plain},
        id=["data.id"],
        date=["data.createTime"],
        author=("data.author.uniqueId", "data.author"),
        context=_CAPTURE,
    ),
    Layout(
        "YouTube",
        marks=("kind=youtube#comment snippet", "^kind=youtube#comment snippet", "snippet.topLevelComment"),
        lists=["items"],
        text=_texts_under(_COMMENT, {"textOriginal": _plain, "textDisplay": _html}),
        id=("snippet.topLevelComment.id", "id"),
        date=_under(_COMMENT, "publishedAt"),
        author=_under(_COMMENT, "authorDisplayName"),
        replies="replies.comments",
        columns={name: _under(_COMMENT, name) for name in ("videoId", "parentId", "likeCount")},
        context=("kind", "etag"),
    ),
    Layout(
        "Mastodon",
        marks=["content account.acct"],
        lists=("statuses", "ancestors", "descendants"),
        lead={"spoiler_text": _plain},
        text={"content": _html},
        id=["id"],
        date=["created_at"],
        author=["account.acct"],
        repost=["reblog"],
        context=("card", "quote", "media_attachments"),
    ),
    Layout(
        "Bluesky",
        marks=("uri=at:// record", "post.uri=at:// post.record"),
        lists=("posts", "feed"),
        text=_texts_under(_FEED, {"record.text": _plain}),
        id=_under(_FEED, "uri"),
        date=("reason.indexedAt", *_under(_FEED, "record.createdAt")),
        author=("reason.by.handle", *_under(_FEED, "author.handle")),
        columns={"likeCount": _under(_FEED, "likeCount")},
        context=("embed", "reply"),
    ),
    Layout(
        "Reddit",
        marks=("body created_utc link_id", *(f"title created_utc {each}" for each in ("selftext", "subreddit", "id"))),
        lists=["data.children.data"],
        lead={"title": _escaped},
        text=dict.fromkeys(("body", "selftext", "text"), _escaped),
        id=["id"],
        date=["created_utc"],
        author=["author"],
        placeholder=re.compile(r"\[(?:deleted|removed|deleted by user| Removed by (?:Reddit|moderator) )\]"),
        context=("body_html", "selftext_html", "crosspost_parent_list"),
    ),
    Layout(
        "Meta (messages)",
        marks=["sender_name timestamp_ms"],
        lists=["messages"],
        text={"content": _bytewise},
        date=["timestamp_ms"],
        author=["sender_name"],
        decode_name=_bytewise,
        no_post=("call_duration", "is_unsent=True", "type=Call", "type=Subscribe", "type=Unsubscribe"),
        placeholder=re.compile(r".{1,60} (?:has?t einen Anhang gesendet|sent an attachment)\.|Liked a message"),
        context=("sender_name", "reactions", "share"),
    ),
    Layout(
        "Meta (posts)",
        marks=("timestamp data.post", "timestamp data.update_timestamp", "timestamp data.comment.comment"),
        lists=("status_updates", "status_updates_v2", "comments_v2", "group_posts_v2"),
        text={"data.post": _bytewise, "data.comment.comment": _bytewise},
        date=["timestamp"],
        context=("title", "attachments", "tags"),
    ),
    Layout(
        "Facebook (Graph API)",
        marks=("created_time ^paging", "created_time id message", "created_time id story"),
        lists=["data"],
        text={"message": _plain},
        id=["id"],
        date=["created_time"],
        author=["from.name"],
        replies="comments.data",
        context=("story", "attachments", "source"),
    ),
)


def recognised(head: list[Any]) -> Layout | None:
    """The layout of a file that starts with these values, if it is a known one."""
    return next((layout for layout in LAYOUTS if layout.fits(head)), None)
