"""The report in a real browser."""

import csv
import tomllib
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from kippwort.cli.app import app
from kippwort.formats import read_table
from kippwort.report.overview import Overview
from kippwort.report.page import render_page

MARKUP = '</script><script>document.title="x"</script><img src="missing.png" onerror="document.title=1"><!-- {{ 7*7 }}'


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, which must then raise no error and ask for nothing but itself."""
    page, trouble, path = browser.new_page(), [], tmp_path / "shown.html"
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))

    def show(html):
        path.write_bytes(html)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert not trouble


@pytest.fixture(scope="module")
def html(study, record):
    records = [
        *(record(f"😀 Der [Minister] lügt zum {n}. Mal: dreist", source="Blog", date="5.1.2024") for n in range(20)),
        *[record("Der [Minister] ist korrupt", source="Forum", date="5.11.2024")] * 10,
        *[record("Der Minister kam", source="Forum", date="5.11.2024")] * 20,
        *[record("Der [Trainer] ist feige", source="Forum", date="5.6.2024")] * 2,
        *[record("Die [Regierung] ist faul", source="Blog", date="5.6.2024")] * 5,
        *[record("Die Regierung tagt", source="Blog", date="5.6.2024")] * 200,
        *[record("[Er=er] ist dumm", source="Blog", date="5.6.2024")] * 40,
    ]
    return render_page(Overview(study(records, watchlist=["Feuerwehr"])).to_dict(), None, "posts.csv", "en")


def names(page):
    return page.locator("#ranking tbody th")


def test_ranking_words_and_marked_quotations(show, html):
    page = show(html)
    expect(names(page)).to_have_text(["Minister", "Regierung", "Trainer", "Feuerwehr ★"])
    expect(page.locator("#ranking tbody tr").first.locator("td")).to_have_text(["30", "50", "60%", "2.0"])
    expect(page.locator("#detail")).to_contain_text("95% interval: 46% to 72%")
    expect(page.locator(".chips button")).to_have_text(["dreist20", "korrupt10"])
    expect(page.locator("#detail blockquote").first.locator("mark")).to_have_text(["Minister", "dreist"])
    page.get_by_role("button", name="korrupt").click()
    expect(page.locator("#detail blockquote")).to_have_text(["Der Minister ist korrupt"])


def test_search_sorting_and_filters(show, html):
    page = show(html)
    page.get_by_role("button", name="Share").click()
    expect(names(page)).to_have_text(["Minister", "Regierung", "Trainer", "Feuerwehr ★"])  # Two of two is too few.
    page.get_by_label("Search").fill("FEIGE")
    expect(names(page)).to_have_text(["Trainer"])
    page.get_by_role("button", name="Reset").click()
    page.select_option("[name=group]", label="Forum")
    expect(page.locator("#detail")).to_contain_text("in 10 of the 30 texts")
    page.select_option("[name=to]", label="Jun 2024")
    expect(names(page).filter(has_not_text="★")).to_have_text(["Trainer"])
    page.get_by_role("button", name="Reset").click()
    page.select_option("[name=kind]", "unspecific")
    expect(names(page)).to_have_text(["er"])


def test_trend_and_groups_give_their_figures(show, html):
    page = show(html)
    page.locator("#trend summary").click()
    expect(page.locator("#trend tbody td:nth-child(2)")).to_have_text(["20 of 20", "47 of 247", "10 of 30"])
    expect(page.locator(".matrix tbody tr").first.locator("td")).to_have_text(["20 / 20", "10 / 30"])


def test_the_keyboard_reaches_an_actor_and_returns(show, html):
    page = show(html)
    page.get_by_role("button", name="Minister").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#detail h2")).to_have_text("Regierung")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Regierung")).to_be_focused()


def test_markup_stays_text_and_fits_a_phone(show, study, record):
    texts = [f"{MARKUP} {'W' * 150} [Minister] lügt", f"[er={MARKUP}] lügt"]
    records = [record(text, MARKUP, source=f"{MARKUP}{n}") for n, text in enumerate(texts)]
    page = show(render_page(Overview(study(records)).to_dict(), MARKUP, MARKUP, "de"))
    page.set_viewport_size({"width": 360, "height": 700})
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == (MARKUP, 0, 2)
    expect(page.locator("#hostile blockquote").first).to_contain_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_texts_without_any_actor(show, study):
    page = show(render_page(Overview(study(["Der Bus kommt"])).to_dict(), None, "posts.txt", "en"))
    expect(page.locator("#ranking")).to_have_text("No actor fits these filters.")
    expect(page.locator("#trend")).to_be_hidden()


def test_a_windows_export_needs_no_options(show, tmp_path):
    with read_table(files("kippwort") / "sample.csv") as table:
        rows = [(".".join(row.text("date").split("-")[::-1]), row.text("source"), row.text("text")) for row in table]
    with (posts := tmp_path / "tweets.csv").open("w", encoding="cp1252", errors="ignore", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Export"], [], ["Datum", "Quelle", "Tweet"], *rows])
    CliRunner().invoke(app, ["report", str(posts), "-o", str(tmp_path / "report.html")], catch_exceptions=False)
    page = show((tmp_path / "report.html").read_bytes())
    expect(names(page).first).to_have_text("Bürgermeister")
    expect(page.locator("#scope")).to_contain_text("80 texts · 6 Jan 2025")
    expect(page.locator(".matrix thead")).to_contain_text("Leserbriefe")


def test_both_languages_have_the_same_keys():
    english, german = (
        tomllib.loads((files("kippwort.report") / "assets" / f"{each}.toml").read_text("utf-8"))
        for each in ("en", "de")
    )
    assert {key: isinstance(each, str) or len(each) for key, each in english.items()} == {
        key: isinstance(each, str) or len(each) for key, each in german.items()
    }
