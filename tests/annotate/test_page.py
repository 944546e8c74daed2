"""Every task in Chromium, against the command's own server."""

import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture
def serve():
    running = []

    def start(task, port=0):
        command = [sys.executable, "-m", "kippwort", "annotate", "serve", task.store.path, "--port", str(port)]
        running.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return process.stdout.readline().strip(), process

    yield start
    for process in running:
        process.kill()
        process.communicate()


@pytest.fixture
def visit(browser):
    context, errors = browser.new_context(), []

    def open_as(address, name="Anna"):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url.startswith(address) or errors.append(request.url))
        page.goto(address)
        page.get_by_label("Who is judging?").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#card")).to_be_visible()
        return page

    yield open_as
    context.close()
    assert errors == []


def press(page, keys, done):
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#count")).to_contain_text(f"{done} of")


def answers(task):
    return [(each.annotator, each.item, each.answer) for each in task.store.standing()]


def test_shifters(shifters, serve, visit):
    page = visit(serve(shifters)[0])
    expect(page.locator("#card")).to_contain_text("weniger schlimm machen")
    press(page, "n", 1)
    expect(page.locator("#card h2")).to_have_text("lindern")
    page.get_by_label("More for scope").select_option("auf")
    press(page, "1 2 1 7 8 y", 2)
    detailed = {"shifter": "yes", "scope": "object,auf", "direction": "negative"}
    assert answers(shifters) == [("Anna", 0, {"shifter": "no"}), ("Anna", 1, detailed)]
    expect(page.locator("#hint")).to_contain_text("1 found, about 3 unfound")
    page.get_by_role("button", name="Judge").click()
    expect(page.locator("#card h2")).to_have_text("mildern")


def test_switching_between_the_sample_and_the_model(make_shifters, serve, visit):
    task = make_shifters(sample=1)
    page = visit(serve(task)[0])
    expect(page.locator("#card h2")).to_have_text(task.text(task.store.settings["sample"][0]))
    page.get_by_role("button", name="Most likely first", pressed=False).click()
    expect(page.locator("#card h2")).to_have_text("backen")
    page.get_by_role("button", name="Random sample of 1", pressed=False).click()
    expect(page.get_by_role("button", name="Random sample of 1", pressed=True)).to_be_visible()
    press(page, "n", 1)
    expect(page.get_by_role("button", name="Most likely first", pressed=True)).to_be_visible()


def test_ratings_with_undo_reload_and_a_second_annotator(ratings, serve, visit):
    address, _ = serve(ratings)
    anna = visit(address)
    press(anna, "4", 1)
    anna.reload()
    expect(anna.locator("#card h2")).to_have_text("stur")
    press(anna, "u", 0)
    expect(anna.locator("#card h2")).to_have_text("müde")
    press(anna, "0", 1)
    press(anna, "s", 2)
    ben = visit(address, "Ben")
    ben.get_by_role("button", name="Strongly negative").dblclick(delay=80)
    expect(ben.locator("#count")).to_have_text("1 of 6")
    assert answers(ratings) == [("Anna", 0, {"rating": "0"}), ("Anna", 1, {}), ("Ben", 0, {"rating": "3"})]
    anna.keyboard.press("r")
    expect(anna.get_by_role("row", name="müde Neutral Strongly negative")).to_be_visible()
    anna.get_by_role("button", name="stur").click()
    expect(anna.locator("#card h2")).to_have_text("stur")


def test_two_tabs_and_a_killed_server_lose_nothing(ratings, serve, visit):
    address, server = serve(ratings)
    one, other = visit(address), visit(address, "anna")
    press(one, "1", 1)
    other.keyboard.press("2")
    expect(other.get_by_role("status")).to_contain_text("replaced your earlier answer (Just a bit negative)")
    press(one, "3", 2)
    server.kill()
    server.wait()
    one.keyboard.press("4")
    expect(one.get_by_role("alert")).to_contain_text("Not saved")
    expect(one.locator("#card h2")).to_have_text("frech")
    serve(ratings, urlsplit(address).port)
    press(one, "4", 3)
    assert [answer["rating"] for *_, answer in answers(ratings)] == ["2", "3", "4"]


def test_best_worst(best_worst, serve, visit):
    page = visit(serve(best_worst)[0])
    expect(page.locator("#card li")).to_have_text(best_worst.items[0]["words"])
    press(page, "1 u 3 3 2", 1)
    assert answers(best_worst) == [("Anna", 0, {"most": "3", "least": "2"})]


def test_misplacements(misplacements, serve, visit):
    page = visit(serve(misplacements)[0])
    expect(page.locator("#card li")).to_have_count(6)
    for done, keys in enumerate(["ArrowRight", "2 ArrowDown", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowRight"], 1):
        press(page, keys, done)
    expect(page.locator("#card li")).to_have_text([misplacements.text(item) for item in range(1, 12)])
    expect(page.locator("#card li[aria-current=true]")).to_have_text(misplacements.text(6))
    given = [answer for *_, answer in answers(misplacements)]
    assert given[:3] == [{"place": "fits"}, {"place": "down", "error": "irony"}, {"place": "up"}]


def test_checking_shows_markup_as_text(check, serve, visit):
    page, marked = visit(serve(check)[0]), set()
    for item, key in enumerate("yn1"):
        expect(page.locator(".passage")).to_have_text(check.text(item))
        expect(page.locator("#card img, #card b")).to_have_count(0)
        marked.update(page.locator("mark.negative").all_inner_texts())
        press(page, key, item + 1)
    assert marked == {"Lügner", "Versager", "Betrügerin"}
    expect(page.locator("#card h2")).to_have_text("All done")
    page.keyboard.press("r")
    expect(page.get_by_role("row", name="precision 0.33 0.06 to 0.79 3")).to_be_visible()
