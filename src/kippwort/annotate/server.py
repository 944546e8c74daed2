"""The local web server of a task. Only this machine can reach it, and only by the address that it prints."""

import gc
import os
import secrets
import socket
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, abort, request, send_from_directory
from threadpoolctl import threadpool_limits
from waitress.server import create_server

from kippwort.annotate.reservations import Reservations
from kippwort.annotate.results import disagreements, figures
from kippwort.annotate.tasks.base import Task
from kippwort.errors import InputError, KippwortError
from kippwort.progress import console, printable

HOST = "127.0.0.1"

_PAGE = Path(__file__).with_name("page")
_LONGEST_REQUEST = 1 << 16
_MOST_LISTED = 500
_SECONDS_BETWEEN_LOOKS = 2
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Desk:
    """Answers the page's requests. With `split`, an item that anyone has judged or is judging goes to nobody else."""

    def __init__(self, task: Task, split: bool = False) -> None:
        self.task = task
        self.store = task.store
        self.split = split
        self.changed = threading.Event()
        self.reservations = Reservations()
        self._choosing = threading.Lock()

    def about(self) -> dict[str, Any]:
        """What the page needs before anyone has given a name."""
        task = self.task
        return {
            "title": task.title,
            "guide": task.guide,
            "file": self.store.path.name,
            "task": self.store.name,
            "orders": list(task.orders.items()),
            "annotators": self.store.annotators(),
        }

    def show(self) -> dict[str, Any]:
        """The item that is asked for, or else the annotator's next one."""
        return self._view(self._annotator(), self._item() if _sent().get("item") is not None else None)

    def judge(self) -> dict[str, Any]:
        """Record an answer, and only then give the next item."""
        annotator, item, given = self._annotator(), self._item(), _sent_value("answer", dict)
        if not all(isinstance(value, str) for value in given.values()):
            abort(400)
        overruled = self.store.record(annotator, item, self.task.read_answer(item, given))
        view = self._view(annotator)
        if overruled:
            was = self.task.describe(item, overruled.answer)
            view["notice"] = f"This replaced your earlier answer ({was}). Undo brings it back."
        self.changed.set()
        return view

    def undo(self) -> dict[str, Any]:
        """Withdraw a judgement and show its item again."""
        annotator = self._annotator()
        view = self._view(annotator, self.store.undo(annotator, _sent_value("judgement", int)))
        self.changed.set()
        return view

    def hint(self) -> dict[str, Any]:
        """The hint once the model has caught up. The page asks for it in a pause, and does not wait for it."""
        self.task.learn()
        return {"hint": self.task.hint()}

    def results(self) -> dict[str, Any]:
        """The figures, the disagreements, and what this annotator skipped."""
        annotator, standing = self._annotator(), self.store.standing()
        disputed = disagreements(self.task, standing)
        skipped = [each.item for each in standing if each.annotator == annotator and not each.answer]
        return {
            "figures": [figure._asdict() for figure in figures(self.task, standing)],
            "disputed": len(disputed),
            "disagreements": [each._asdict() for each in disputed[:_MOST_LISTED]],
            "skipped": [{"item": item, "identity": self.task.identity(item)} for item in skipped[:_MOST_LISTED]],
            "last": self._last(annotator),
        }

    def _annotator(self) -> str:
        return self.store.known_as(_sent_value("annotator", str))

    def _item(self) -> int:
        item: int = _sent_value("item", int)
        if not 0 <= item < len(self.task.items):
            raise InputError(f"the task has no item {item}")
        return item

    def _view(self, annotator: str, item: int | None = None) -> dict[str, Any]:
        task = self.task
        with self._choosing:
            done, withdrawn = self.store.judged(None if self.split else annotator), self.store.withdrawn(annotator)
            taken = done | self.reservations.of_others(annotator) if self.split else done
            if item is None:
                item = self._next(taken, withdrawn)
            self.reservations.hold(annotator, withdrawn if item is None else [item, *withdrawn])
        view = {"annotator": annotator, "done": len(done), "total": len(task.items), "hint": task.hint(), "item": item}
        if item is not None:
            earlier = self.store.latest(annotator, item)
            fields = [asdict(field) for field in task.fields(item)]
            view["order"] = task.order_of(item)
            view |= {"card": task.card(item), "fields": fields, "earlier": earlier.answer if earlier else {}}
        return view | {"last": self._last(annotator)}

    def _next(self, taken: set[int], withdrawn: list[int]) -> int | None:
        """What was undone comes back first, wherever the model has put it since."""
        task = self.task
        if (first := next(task.waiting(taken, str(_sent().get("order", ""))), None)) is None:
            return None
        again = (item for item in withdrawn if item not in taken and task.order_of(item) == task.order_of(first))
        return next(again, first)

    def _last(self, annotator: str) -> dict[str, Any] | None:
        if (last := self.store.latest(annotator)) is None:
            return None
        answer = self.task.describe(last.item, last.answer)
        return {"id": last.id, "identity": self.task.identity(last.item), "answer": answer, "given": last.answer}


def _sent() -> dict[str, Any]:
    sent = request.get_json()
    return sent if isinstance(sent, dict) else abort(400)


def _sent_value(name: str, kind: type) -> Any:
    value = _sent().get(name)
    is_too_large = isinstance(value, int) and abs(value) >= 2**63  # For SQLite.
    return value if type(value) is kind and not is_too_large else abort(400)


def make_app(desk: Desk) -> Flask:
    """The page and its requests, all under the task's secret path."""
    app = Flask(__name__, static_folder=None)
    # The host check stops a site that points its own name at this machine.
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=_LONGEST_REQUEST)
    routes = Blueprint("task", __name__, url_prefix="/<secret>")

    @routes.url_value_preprocessor
    def admit(_: str | None, values: dict[str, Any] | None) -> None:
        secret = (values or {}).pop("secret", "")
        if not secrets.compare_digest(secret.encode(), desk.store.secret.encode()):
            abort(404)
        if request.origin not in (None, request.host_url.removesuffix("/")):
            abort(403)

    @routes.get("/", defaults={"name": "index.html"})
    @routes.get("/<name>")
    def page(name: str) -> Response:
        # Windows' registry often calls scripts plain text, which browsers refuse to run.
        return send_from_directory(_PAGE, name, mimetype="text/javascript" if name.endswith(".js") else None)

    for answer in (desk.about, desk.show, desk.judge, desk.undo, desk.hint, desk.results):
        routes.post(f"/{answer.__name__}")(answer)
    app.register_blueprint(routes)

    @app.errorhandler(KippwortError)
    def refuse(error: KippwortError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 422

    @app.errorhandler(404)
    def direct(_: Exception) -> tuple[str, int]:
        return "Open the whole address that kippwort annotate serve printed.", 404

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _keep_learning(desk: Desk) -> None:
    while True:
        # The timeout catches judgements that another process imports.
        desk.changed.wait(_SECONDS_BETWEEN_LOOKS)
        desk.changed.clear()
        try:
            desk.task.learn()
        except KippwortError as error:
            console.print(f"Could not retrain: {printable(str(error))}")


def serve(task: Task, port: int, split: bool, announce: Callable[[str], object]) -> None:
    """Serve on loopback until the process is interrupted, with the model retraining aside."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"cannot listen on port {port}: {reason}. Choose another with --port.") from error
    desk = Desk(task, split)
    task.learn()
    # Retraining must not delay a request: not by taking every core, nor the interpreter's lock for long, nor by
    # setting off a garbage collection that goes through all items.
    threadpool_limits(1)
    sys.setswitchinterval(0.0005)
    gc.freeze()
    server = create_server(make_app(desk), sockets=[listener], max_request_body_size=_LONGEST_REQUEST, threads=8)
    threading.Thread(target=_keep_learning, args=(desk,), daemon=True).start()
    console.print("Open this address in a browser. Every judgement is saved at once; Ctrl+C stops the server.")
    announce(f"http://{HOST}:{listener.getsockname()[1]}/{task.store.secret}/")
    server.run()
