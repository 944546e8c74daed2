import pytest


@pytest.fixture
def run(invoke):
    """Run a command, and give the rows of the TSV that it prints."""

    def run(*arguments):
        header, *rows = (line.split("\t") for line in invoke(*arguments).stdout.splitlines() or [""])
        return [dict(zip(header, row, strict=True)) for row in rows]

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write
