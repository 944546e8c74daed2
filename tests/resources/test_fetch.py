import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from typer.testing import CliRunner

from kippwort.cli.app import app
from kippwort.errors import InputError, ResourceError
from kippwort.resources.fetch import at_hand, fetch
from kippwort.resources.index import Resource, resource_index

CONTENT = b"lindern SHIFTER\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file behind the resource `test/list.txt`, on a server of our own."""
    (site := tmp_path / "site").mkdir()
    (site / "list.txt").write_bytes(CONTENT)
    monkeypatch.setenv("KIPPWORT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("KIPPWORT_MIRROR", str(tmp_path / "mirror"))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/list.txt"
        resource = Resource("test/list.txt", "a list", "CC0", "us", url, hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(resource_index(), resource.name, resource)
        yield site / "list.txt"
        server.shutdown()


def test_a_download_happens_once(served):
    assert fetch("test/list.txt").read_bytes() == CONTENT
    served.unlink()
    assert fetch("test/list.txt").read_bytes() == CONTENT


def test_a_wrong_download_is_not_kept(served):
    served.write_bytes(b"other")
    with pytest.raises(ResourceError, match=r"SHA-256 is wrong.*KIPPWORT_MIRROR"):
        fetch("test/list.txt")
    assert at_hand("test/list.txt") is None


def test_the_mirror_comes_first_and_is_checked(served, tmp_path):
    (copy := tmp_path / "mirror/test/list.txt").parent.mkdir(parents=True)
    copy.write_bytes(CONTENT)
    assert fetch("test/list.txt") == copy
    copy.write_bytes(b"other")
    with pytest.raises(ResourceError, match="damaged"):
        fetch("test/list.txt")


def test_what_cannot_be_fetched_says_how_to_get_it(served):
    with pytest.raises(ResourceError, match=r"luIndex\.xml.*KIPPWORT_MIRROR"):
        fetch("framenet/lexical_units.tsv")
    with pytest.raises(InputError, match="no resource called"):
        fetch("../secret")


def test_the_command_lists_and_fetches(served):
    def status():
        lines = CliRunner().invoke(app, ["resources", "--format", "tsv"]).stdout.splitlines()
        return dict(line.split("\t")[:2] for line in lines)["test/list.txt"]

    assert status() == "fetched when needed"
    assert CliRunner().invoke(app, ["resources", "fetch", "test/list.txt"]).stdout.strip().endswith("list.txt")
    assert status() == "here"


def test_every_entry_has_a_licence_a_credit_and_a_source():
    for each in resource_index().values():
        assert all((each.what, each.licence, each.credit, each.url or each.how or each.conda)), each.name
        assert not each.url or len(each.sha256) == 64, each.name
