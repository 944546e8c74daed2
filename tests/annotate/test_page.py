"""Every task in Chromium, against the command's own server."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

on_a_phone = pytest.mark.parametrize(
    "visit", [{"viewport": {"width": 360, "height": 600}, "has_touch": True, "is_mobile": True}], indirect=True
)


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
def visit(browser, request):
    context, errors = browser.new_context(**getattr(request, "param", {})), []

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
    page.locator("#card h2").evaluate("heading => heading.remove()")  # It may show the right verb already.
    page.get_by_role("button", name="Judge").click()
    expect(page.locator("#card h2")).to_have_text("mildern")
    (others := page.get_by_label("More for scope")).focus()
    press(page, "ArrowDown ArrowDown ArrowDown", 2)
    expect(others).to_be_focused()
    third = others.locator("option").nth(3).get_attribute("value")
    press(page, "Enter y", 3)
    assert answers(shifters)[-1][2] == {"shifter": "yes", "scope": third}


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
    anna.get_by_role("button", name="müde").click()
    expect(anna.locator("#card h2")).to_have_text("müde")
    anna.keyboard.press("0")
    expect(anna.locator("#last")).to_have_text("Saved: müde → Neutral")
    expect(anna.get_by_role("heading", name="Disagreements (1)")).to_be_visible()
    anna.keyboard.press("u")
    expect(anna.locator("#card h2")).to_be_visible()
    expect(anna.locator("#card h2")).to_have_text("müde")
    assert len(answers(ratings)) == 3


def test_quick_undos_all_count_and_space_repeats_no_click(ratings, serve, visit):
    page = visit(serve(ratings)[0])
    page.get_by_role("button", name="Skip").click()
    press(page, "", 1)
    press(page, "Space Enter 1", 2)
    for done in (3, 4):
        press(page, "2", done)
    assert [answer.get("rating") for *_, answer in answers(ratings)] == [None, "1", "2", "2"]
    page.get_by_role("button", name="Undo").click(click_count=3)
    press(page, "", 1)
    expect(page.locator("#card h2")).to_have_text("stur")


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
    page.keyboard.press("1")
    page.get_by_role("button", name="Undo").click()
    press(page, "4 u 3 3 2", 1)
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


@on_a_phone
@pytest.mark.parametrize("kind", ["shifters", "misplacements", "check"])
def test_on_a_phone_the_item_the_buttons_and_a_failure_are_in_view(request, serve, visit, kind):
    task = request.getfixturevalue(kind)
    address, server = serve(task)
    page = visit(address)
    server.kill()
    server.wait()
    page.locator(".required button").first.tap()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    for part in page.locator("#error, #undo, .required button, #card :is(h2, mark.actor, [aria-current=true])").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def marks(task):
    """The findings with their spans as words."""
    (judgement,) = task.store.standing()

    def words(value):
        if not value or isinstance(value, str):
            return value
        return task.text(0)[slice(*value)] if isinstance(value[0], int) else list(map(words, value))

    return [[words(value) for value in each.values()] for each in json.loads(judgement.answer["findings"])]


MARKED = [
    ["target", "writer", "Ihr", ["Ihr", "Lang"], "Lang", None, ["Murks"]],
    ["target", "reported", "Anna Berg", ["Anna Berg"], "Anna Berg", "Union", ["völlig naiv"]],
]


def word(page, text):
    return page.locator(".word").get_by_text(text, exact=True)


def test_marking_by_mouse_with_corrections_and_a_reload(portrayals, serve, visit):
    page = visit(serve(portrayals)[0])
    expect(page.locator(".passage")).to_have_text(portrayals.text(0))
    for text, keys in (("Herr", "p x"), ("Ihr", "t"), ("Gesetz", "e"), ("Murks", "e"), ("Lang", "n"), ("Die", "m u")):
        word(page, text).click()
        press(page, keys, 0)
    page.get_by_role("button", name="Remove Evidence: Gesetz").click()
    page.reload()
    word(page, "Anna").drag_to(word(page, "Berg"))
    press(page, "v n", 0)
    for _ in range(2):
        page.get_by_title("Change the role").last.click()
    word(page, "naiv").click()
    word(page, "völlig").click(modifiers=["Shift"])
    page.get_by_role("button", name="Evidence", exact=False).first.click()
    word(page, "Union").click()
    press(page, "q Enter", 1)
    assert marks(portrayals) == MARKED


def test_marking_by_keyboard_and_undoing_a_saved_text(portrayals, serve, visit):
    page = visit(serve(portrayals)[0])
    press(page, "Enter", 1)
    assert marks(portrayals) == []
    press(page, "u", 0)
    right, left = "ArrowRight ", "ArrowLeft "
    press(page, f"{right * 4} t {left} n End Shift+ArrowLeft Escape {left} Shift+ArrowLeft t n", 0)
    press(page, f"End Shift+ArrowLeft e {left * 4} q f {left * 2} e Enter", 1)
    assert marks(portrayals) == MARKED
    press(page, "u", 0)
    expect(page.locator("#findings > li")).to_have_count(2)


@on_a_phone
def test_marking_by_finger(portrayals, serve, visit):
    page = visit(serve(portrayals)[0])
    steps = "Ihr Target Murks Evidence Lang Name Anna Berg Target Name naiv völlig Evidence Union Speaker"
    for step in steps.split():
        is_word = step in portrayals.text(0)
        control = word(page, step) if is_word else page.locator(".tools").get_by_role("button", name=step)
        expect(control).to_be_in_viewport(ratio=0.99)
        control.tap()
    page.get_by_role("button", name="Save 2").tap()
    press(page, "", 1)
    assert marks(portrayals) == MARKED
