"""The route without micromamba, against a server on loopback."""

import hashlib
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kippwort import ResourceError
from kippwort.resources.index import resource_index
from kippwort.resources.pipelines import DEFAULT_PARSER, fetch_pipeline


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.setenv("KIPPWORT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    with zipfile.ZipFile(wheel := tmp_path / "model.whl", "w") as archive:
        archive.writestr("model/model-1.0/config.cfg", "[nlp]")
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *arguments):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        url, sha256 = f"http://127.0.0.1:{server.server_port}/model.whl", hashlib.sha256(wheel.read_bytes()).hexdigest()
        yield replace(resource_index()[DEFAULT_PARSER], url=url, sha256=sha256), requests
        server.shutdown()


def test_first_runs_at_once_download_once_and_ignore_what_a_killed_run_left(release, tmp_path):
    resource, requests = release
    (tmp_path / "cache/pipelines" / f"{resource.name}.partial" / "unpacked").mkdir(parents=True)
    with ThreadPoolExecutor(3) as pool:
        (folder,) = set(pool.map(fetch_pipeline, [resource] * 3))
    assert (folder / "config.cfg").read_text() == "[nlp]"
    assert requests == ["/model.whl"]


@pytest.mark.parametrize("field", ["sha256", "url"])
def test_a_failed_fetch_says_what_to_do_and_keeps_nothing(release, tmp_path, field):
    broken = replace(release[0], **{field: getattr(release[0], field) + "0"})
    with pytest.raises(ResourceError, match=r"(?s)Connect to the internet.*KIPPWORT_MIRROR"):
        fetch_pipeline(broken)
    assert not [path for path in (tmp_path / "cache/pipelines").iterdir() if path.is_dir()]
