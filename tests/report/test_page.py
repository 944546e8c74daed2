"""The report in a real browser."""

import csv
import shutil
import tomllib
from dataclasses import replace
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument
from typer.testing import CliRunner

from kippwort.cli.app import app
from kippwort.formats import read_table
from kippwort.report.page import render_page
from kippwort.study.passages import Finding, Passage

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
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
    return render_page(study(records, watchlist=["Feuerwehr"]), None, "posts.csv", "en")


def names(page):
    return page.locator("#ranking tbody th")


def test_ranking_words_and_marked_quotations(show, html):
    page = show(html)
    expect(names(page)).to_have_text(["Minister", "Regierung", "Trainer", "Feuerwehr ★", "er"])
    expect(page.locator("#ranking tbody tr").first.locator("td")).to_have_text(["30", "50", "60%", "2.0"])
    expect(page.locator("#detail")).to_contain_text("95% interval: 46% to 72%")
    expect(page.locator(".chips button")).to_have_text(["dreist20", "korrupt10"])
    expect(page.locator("#detail blockquote").first.locator("mark")).to_have_text(["Minister", "korrupt"])
    page.get_by_role("button", name="korrupt").click()
    expect(page.locator("#detail blockquote")).to_have_text(["Der Minister ist korrupt"])


def test_search_sorting_and_filters(show, html):
    page = show(html)
    page.get_by_role("button", name="Share").click()
    expect(names(page)).to_have_text(
        ["Minister", "Regierung", "Trainer", "Feuerwehr ★", "er"]
    )  # Two of two is too few.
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
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator(".chips button")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".chips button")).to_have_attribute("aria-pressed", "true")
    page.evaluate(
        "window.cancelled = []; onkeydown = (event) => { if (event.defaultPrevented) cancelled.push(event.key) }; 0"
    )
    for key in ("PageDown", "Control+c", "Shift+Tab"):
        page.keyboard.press(key)
    assert page.evaluate("cancelled") == []


def test_markup_stays_text_and_fits_a_phone(show, study, record):
    texts = [f"{MARKUP} {'W' * 150} [Minister] lügt", f"[er={MARKUP}] lügt"]
    records = [record(text, MARKUP, source=f"{MARKUP}{n}") for n, text in enumerate(texts)]
    page = show(render_page(study(records), MARKUP, MARKUP, "de"))
    page.set_viewport_size({"width": 360, "height": 700})
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == (MARKUP, 0, 2)
    expect(page.locator("#hostile blockquote").first).to_contain_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_texts_without_any_actor(show, study):
    page = show(render_page(study(["Der Bus kommt"]), None, "posts.txt", "en"))
    expect(page.locator("#ranking")).to_have_text("Nobody is cast this way in these texts.")
    expect(page.locator("#trend")).to_be_hidden()


def test_a_windows_export_needs_no_options(show, tmp_path):
    with read_table(files("kippwort") / "sample.csv") as table:
        rows = [
            (".".join(row.text("date")[:10].split("-")[::-1]), row.text("source"), row.text("text")) for row in table
        ]
    with (posts := tmp_path / "tweets.csv").open("w", encoding="cp1252", errors="ignore", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Export"], [], ["Datum", "Quelle", "Tweet"], *rows])
    CliRunner().invoke(app, ["report", str(posts), "-o", str(tmp_path / "report.html")], catch_exceptions=False)
    page = show((tmp_path / "report.html").read_bytes())
    expect(names(page).first).to_have_text("Bürgermeister")
    # One post is empty, one is English, and one is only emoji, which this encoding loses.
    expect(page.locator("#scope")).to_contain_text(f"{len(rows) - 3} texts · 6 Jan 2025")
    expect(page.locator(".matrix thead")).to_contain_text("Leserbriefe")


def test_both_languages_have_the_same_keys():
    english, german = (
        tomllib.loads((files("kippwort.report") / "assets" / f"{each}.toml").read_text("utf-8"))
        for each in ("en", "de")
    )
    assert {key: isinstance(each, str) or len(each) for key, each in english.items()} == {
        key: isinstance(each, str) or len(each) for key, each in german.items()
    }


@pytest.fixture
def page_of(show, study):
    return lambda records, language="en", **design: show(render_page(study(records, **design), None, "posts", language))


def figures(page, section):
    return page.locator(f"{section} .shares tbody td:nth-child(2)")


def test_one_filter_drives_every_number(show, html):
    page = show(html)
    page.get_by_label("Search").fill("des Ministers")
    expect(page.locator("#headline")).to_contain_text("attack one of these actors: 30 of 297")
    expect(figures(page, "#groups")).to_have_text(["20 of 265", "10 of 32"])
    expect(page.locator("#trend .peak")).to_contain_text("Jan 2024 (20 of 20)")
    page.get_by_label("Search").fill("korrupt")
    expect(page.locator("#ranking tbody td").first).to_have_text("10")
    expect(page.locator("#hostile figure")).to_have_count(1)
    expect(page.locator("#hostile figcaption")).to_contain_text("× 10")
    page.select_option("[name=group]", label="Forum")
    page.reload()
    expect(page.get_by_label("Search")).to_have_value("korrupt")
    expect(figures(page, "#groups")).to_have_text(["10 of 32"])
    page.select_option("[name=stance]", label="Victim")
    expect(page.locator("#hostile figure")).to_have_count(0)


def test_search_finds_any_name_of_an_actor(page_of):
    page = page_of(
        ["Die [Grüne] lügt", "[Angela Merkel] lügt", "Die [DB] lügt", "Ein [Grünenhasser] lügt"],
        aliases={"DB": "Bahn", "Zugfirma": "Bahn"},
    )
    for search, name in (
        ("Grünen", "Grüne"),
        ("Frau Merkel", "Angela Merkel"),
        ("zugfirma", "Bahn"),
        ("hasser", "Grünenhasser"),
    ):
        page.get_by_label("Search").fill(search)
        expect(names(page)).to_have_text([name])


def test_confidence_and_the_download(page_of, record):
    page = page_of([record("Der [Minister] lügt", confidence=each, source=f"={each}") for each in (0.55, 0.7, 0.95)])
    page.select_option("[name=confidence]", "70")
    for section, column, expected in (
        ("#ranking", "actor", [("Minister", "2")]),
        ("#attacks", "attacker", [("'=0.7", "1"), ("'=0.95", "1")]),
    ):
        with page.expect_download() as download:
            page.locator(f"{section} .download").click()
        rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
        assert sorted((row[column], row["texts"]) for row in rows) == expected
        assert "≥ 70%" in rows[0]["filters"]


def test_the_matrix_opens_onto_quotations_by_group_and_speaker(page_of, record):
    page = page_of(
        [
            record("Die [SPD] lügt", party="AfD"),
            record("Die [SPD] versagt", party="FDP"),
            record("Merz nennt die [SPD] feige", party="FDP", speaker="Merz"),
        ]
    )
    page.locator(".matrix button").first.press("Enter")
    expect(page.locator("#pair h3, #pair blockquote")).to_have_text(["FDP → SPD", "Die SPD versagt"])
    page.keyboard.press("Escape")
    expect(page.locator(".matrix button").first).to_be_focused()
    page.select_option("[name=stance]", index=1)
    page.locator(".matrix button").click()
    expect(page.locator("#pair h3")).to_have_text("Friedrich Merz → SPD")


def test_no_actor_is_cut_and_the_watched_are_in_view(page_of, record):
    attacked = [f"So ist [@nutzer{n}]: korrupt" for n in range(600)] * 2
    page = page_of([*attacked, record("Der [Rentner] leidet", role="victim")], watchlist=["Robert Habeck"])
    expect(names(page).last).to_have_text("Robert Habeck ★")
    page.select_option("[name=stance]", label="Victim")
    expect(names(page).first).to_have_text("Rentner")


def test_weeks_and_texts_outside_the_trend(page_of, record):
    days = ["1970-01-01", *[""] * 30, *(f"2024-{month:02}-10" for month in (1, 2, 3) for _ in range(10))]
    page = page_of([record("Der [Minister] lügt" if day == "2024-02-10" else "Es regnet", date=day) for day in days])
    expect(page.locator("#trend")).to_contain_text("30 texts have no date and are missing here. 1 text is dated years")
    expect(page.locator("#trend .peak")).to_have_text("Peak: Week of 5 Feb 2024 (10 of 10)")


def test_german_names_for_our_own_columns(page_of, record):
    page = page_of([record("Der [Minister] lügt", folder=each) for each in "ab"], "de")
    expect(page.locator("#detail")).to_contain_text("Nach Ordner")


def test_corrected_shares_are_those_of_the_tables(page_of, record, table):
    records = [record(f"{n}: Die {'[SPD]' if n % 3 else 'SPD'} lügt", n) for n in range(10, 90)]
    finding = Finding("target", "writer", (8, 11), ((8, 11),), name=(8, 11))
    marked = [(each.id, Passage(each.text, findings=(finding,) * (each.id % 4 > 0))) for each in records[:30]]
    page, (row,) = page_of(records, marked=marked), table("actors", records, marked=marked)
    with page.expect_download() as download:
        page.locator("#ranking .download").click()
    (shown,) = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    shares = ("share", "share_low", "share_high")
    assert [float(shown[each]) for each in shares] == [row[each] for each in shares]
    assert shown["correction"] == row["correction"] == "corrected"
    expect(page.locator("#cite")).to_contain_text("prediction-powered inference")


def test_provenance(page_of, record):
    page = page_of(["Der [Minister] lügt"])
    expect(page.locator("#cite")).to_contain_text("(kippwort 1.0, reader small, lexicon abc)")
    expect(page.locator("#correction")).to_contain_text("uncorrected")
    expect(page.locator("#mixed")).to_have_count(0)
    expect(
        page_of(["Es regnet", replace(record("Es schneit"), provenance=None)], "de").locator("#mixed")
    ).to_be_visible()


@pytest.fixture
def twelve_groups(record):
    return [record("Die [Bundesregierung] lügt", source=f"Lokalzeitung{n:02}") for n in range(12) for _ in range(120)]


def test_twelve_groups_fit_on_a4(page_of, twelve_groups):
    page = page_of(twelve_groups)
    printed = " ".join(sheet.get_textpage().get_text_bounded() for sheet in PdfDocument(page.pdf(format="A4")))
    matrix = printed[printed.index("Who attacks whom") :]
    assert matrix.count("/ 120") == 12
    assert "Share Strength" in printed and "Bundesregierung 1,440 1,440 100% 2.0" in printed


def test_a_phone_shows_all_columns_and_keeps_names_in_view(page_of, twelve_groups):
    page = page_of(twelve_groups)
    page.set_viewport_size({"width": 390, "height": 800})
    strength, name = (page.locator(f"#ranking tbody {each}").bounding_box() for each in ("td:last-child", "span[lang]"))
    assert strength["x"] + strength["width"] <= 390 and name["height"] < 25
    page.locator(".matrix td").last.scroll_into_view_if_needed()
    assert page.locator(".matrix tbody th").bounding_box()["x"] > 0


@pytest.fixture
def firefox(tmp_path):
    """Playwright needs a build of its own, and Debian has no geckodriver, so Mozilla's client drives it."""
    from marionette_driver.marionette import Marionette

    offline = {"network.dns.disabled": True}
    browser = Marionette(bin=FIREFOX, port=0, headless=True, prefs=offline, gecko_log=str(tmp_path / "firefox.log"))
    browser.start_session()
    yield browser
    browser.cleanup()


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_in_firefox(firefox, html, tmp_path):
    from marionette_driver.keys import Keys

    (path := tmp_path / "report.html").write_bytes(html)
    firefox.navigate(path.as_uri())
    firefox.find_element("name", "search").send_keys("korrupt")
    firefox.refresh()
    assert "10 of 297" in firefox.find_element("id", "headline").text
    firefox.find_element("css selector", "#ranking tbody button").send_keys(Keys.ENTER)
    firefox.actions.sequence("key", "keyboard").send_keys(Keys.TAB).perform()
    assert firefox.get_active_element().text == "korrupt10"
    firefox.get_active_element().send_keys(Keys.ESCAPE)
    assert firefox.get_active_element().text == "Minister"
