import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kippwort import InputError
from kippwort.annotate.learner import Learner
from kippwort.annotate.reservations import SECONDS_HELD, Reservations
from kippwort.annotate.server import Desk, make_app, serve


def client(task, split=False):
    """Requests go straight into the application, with no network."""
    inner = make_app(Desk(task, split)).test_client()
    return lambda action, **options: inner.post(f"/{task.store.secret}/{action}", **options)


JUDGEMENT = {"annotator": "Anna", "item": 0, "answer": {"rating": "2"}}


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"headers": {"Host": "other.invalid"}}, 400),
        ({"headers": {"Origin": "http://other.invalid"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"content_type": "text/plain"}, 415),
        ({"json": [1]}, 400),
        ({"json": JUDGEMENT | {"item": True}}, 400),
        ({"json": JUDGEMENT | {"answer": {"rating": 2}}}, 400),
        ({"json": JUDGEMENT | {"item": -1}}, 422),
        ({"json": JUDGEMENT | {"answer": {"rating": "7"}}}, 422),
        ({"json": JUDGEMENT | {"annotator": " "}}, 422),
        ({"json": JUDGEMENT | {"annotator": "x" * 100_000}}, 413),
    ],
)
def test_other_sites_and_bad_requests_record_nothing(ratings, options, status):
    assert client(ratings)("judge", **{"json": JUDGEMENT} | options).status_code == status
    assert ratings.store.standing() == []


def test_nothing_is_served_without_the_secret(ratings):
    inner = make_app(Desk(ratings)).test_client()
    assert {inner.post(f"/{secret}/show", json=JUDGEMENT).status_code for secret in ("wrong", "ü")} == {404}
    assert inner.get("/").status_code == 404
    with inner.get(f"/{ratings.store.secret}/") as page:
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(("split", "bens_first"), [(False, 0), (True, 2)])
def test_annotators_share_or_split_the_items(ratings, split, bens_first):
    post = client(ratings, split)
    assert post("judge", json=JUDGEMENT).json["item"] == 1
    assert post("show", json={"annotator": "Ben"}).json["item"] == bens_first


def test_people_who_split_a_task_at_once_never_share_an_item(misplacements):
    app, secret = make_app(Desk(misplacements, split=True)), misplacements.store.secret

    def work(name):
        post = app.test_client().post
        view = post(f"/{secret}/show", json={"annotator": name}).json
        while (item := view["item"]) is not None:
            view = post(f"/{secret}/judge", json={"annotator": name, "item": item, "answer": {"place": "fits"}}).json

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, ["Anna", "Ben", "Cem", "Dana"]))
    assert sorted(each.item for each in misplacements.store.standing()) == list(range(12))


def test_an_item_stays_reserved_through_reload_and_undo_until_its_holder_is_long_gone(ratings):
    desk, now = Desk(ratings, split=True), [0]
    desk.reservations = Reservations(lambda: now[0])
    inner = make_app(desk).test_client()

    def post(action, name, **sent):
        return inner.post(f"/{ratings.store.secret}/{action}", json={"annotator": name, **sent}).json

    assert [post("show", name)["item"] for name in ("Anna", "anna", "Ben", "Anna")] == [0, 0, 1, 0]
    post("judge", "Anna", item=0, answer={"rating": "1"})
    view = post("judge", "Anna", item=2, answer={"rating": "1"})
    for _ in range(2):
        view = post("undo", "Anna", judgement=view["last"]["id"])
    assert (view["item"], post("show", "Cem")["item"]) == (0, 3)
    now[0] = SECONDS_HELD
    assert post("show", "Dana")["item"] == 0


def test_undone_verbs_come_back_in_their_order(shifters):
    inner = client(shifters)

    def post(action, **sent):
        view = inner(action, json={"annotator": "Anna", **sent}).json
        shifters.learn()
        return view

    def answer_three(view, verdicts):
        seen = []
        for verdict in verdicts:
            seen.append(view["card"]["heading"])
            view = post("judge", item=view["item"], answer={"shifter": verdict})
        return view, seen

    view, first = answer_three(post("show"), ["no", "yes", "no"])
    for _ in first:
        view = post("undo", judgement=view["last"]["id"])
    assert answer_three(view, ["yes", "no", "no"])[1] == first


def test_the_next_item_does_not_wait_for_retraining(shifters, judge, monkeypatch):
    shifters.learn()
    started, released, fit = threading.Event(), threading.Event(), Learner.fit

    def held_fit(self, labels):
        started.set()
        assert released.wait(60)
        return fit(self, labels)

    monkeypatch.setattr(Learner, "fit", held_fit)
    judge(shifters, "Anna", {"backen": "no"})
    (retraining := threading.Thread(target=shifters.learn)).start()
    started.wait()
    reply = client(shifters)("judge", json={"annotator": "Anna", "item": 1, "answer": {"shifter": "yes"}})
    assert retraining.is_alive()
    assert reply.json["card"]["heading"] == "kochen"
    released.set()
    retraining.join()


def test_a_port_in_use_is_named(ratings):
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(InputError, match="Choose another with --port"):
        serve(ratings, ours.getsockname()[1], split=False, announce=pytest.fail)
