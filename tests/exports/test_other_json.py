import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kippwort.errors import InputError
from kippwort.formats import ERROR, json_stream

POST = "Der Wirt hat uns belogen."


def test_options_take_dotted_paths(read):
    posts = [{"Record": {"body": [{"de": POST}], "key": "a7", "at": "2023-11-02"}, "title": "Ein Titel aus Wörtern"}]
    options = {
        "text": "record.body.0.de",
        "id": "record.key",
        "required": ["record.at"],
        "posts": "forum.threads.posts",
    }
    (found,) = read({"forum": {"threads": [{"posts": posts}, {"posts": []}]}, "ads": [{"text": "Kauf"}]}, **options)
    assert (found.text, found.id, found.meta["record.at"]) == (POST, "a7", "2023-11-02")


def test_the_only_prose_is_taken_if_its_name_agrees(read):
    post = {"user_agent": "Ein Browser mit langem Namen", "user": {"description": "Ich bin ganz neu hier."}}
    assert read([{**post, "record": {"text": POST}}])[0].text == POST
    with pytest.raises(InputError, match=rf"not certain.*--text:\n  record\.blurb: {POST}\n"):
        read([{**post, "record": {"blurb": POST}}])


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ([{"data": {"a": POST, "b": POST}}], {}, r"data\.a: Der Wirt.*\n  data\.b: Der Wirt"),
        ([{"text": {"de": POST, "en": "The host lied."}}], {}, r"text\.de: Der Wirt"),
        ([{"record": {"text": POST}}], {"text": "record"}, r"holds objects.*\n  record\.text"),
        ([{"record": {"text": POST}}], {"text": "record.txt"}, r"Its fields are: record\.text"),
        ([{"id": 1, "user_agent": "Ein Browser mit langem Namen"}], {}, "not certain"),
        ([{"id": 1, "replies": [{"text": POST}]}] * 2, {}, "--posts.*replies"),
        ({"a": [{"text": POST}], "b": [{"text": POST}]}, {}, r"a, b\. Name one with --posts"),
        ({"a": [{"text": POST}]}, {"posts": "c"}, "no list 'c'. Its lists are: a"),
        ([{"id": 1, "text": ""}, {"id": 2, "text": None}], {}, "holds no text"),
        ("[" * 2000 + "]" * 2000, {}, "nested more than"),
        ('{"a":' * 2000 + "1" + "}" * 2000, {}, "nested more than"),
        ('[{"text": "a",\n"b": oh}]', {}, "not valid JSON: line 2"),
    ],
    ids=range(12),
)
def test_an_uncertain_text_is_an_error_that_helps(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def test_one_object_or_deep_row_costs_no_other(read):
    deep = '{"text": "a", "b": ' + "[" * 500 + "]" * 500 + "}"
    good, nested, too_deep = read(f'{{"text": "gut"}}\n{{"text": {{"a": 1}}}}\n{deep}', "posts.jsonl")
    assert (good.text, nested.text) == ("gut", "")
    assert "holds an object" in nested.meta[ERROR] and "nested more" in too_deep.meta[ERROR]


def test_json_is_as_lenient_as_json_lines(read):
    line = '{"id": 99999999999999999999, "text": "a\tb \\ud83d\\u2026", "score": NaN}'
    (found,) = read(f"[{line}]")
    assert (found.id, found.text, found.meta) == (10**20 - 1, "a\tb \ud83d…", {"score": None})
    assert read(line, "posts.jsonl") == [found]


def test_pandas_values_have_no_header(read):
    assert [each.text for each in read([[1, POST], [2, POST]])] == [POST, POST]


def test_a_forum_is_not_taken_for_a_platform(read):
    post = {"id": 1, "text": "RT @eva: &amp;", "author_id": 4, "author": "ida"}
    assert read({"data": [post], "meta": {"page": 1}})[0].text == post["text"]
    assert not read.messages


_VALUES = st.recursive(
    st.none() | st.integers(-(10**20), 10**20) | st.text('ab\\x41"ä\n😀', max_size=90),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text("ab", max_size=3), inner, max_size=5),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(_VALUES, max_size=3), st.sampled_from([None, 1]))
def test_streaming_gives_what_the_decoder_gives(monkeypatch, values, indent):
    monkeypatch.setattr(json_stream, "_BUFFER", 24)
    text = io.StringIO("\n".join(json.dumps(each, indent=indent) for each in values))
    assert list(map(json_stream.whole, json_stream.JsonStream(text, "it"))) == values
