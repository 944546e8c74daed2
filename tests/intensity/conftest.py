import pytest
from typer.testing import CliRunner

from kippwort.cli.app import app


@pytest.fixture
def run():
    """Run a command, and give the rows of the TSV that it prints."""

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        header, *rows = (line.split("\t") for line in result.stdout.splitlines() or [""])
        return [dict(zip(header, row, strict=True)) for row in rows]

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write
