"""What a window remembers, held to a model over random sequences of what users do.

A link or a card opens what it shows. The last value that the user chose is the one that is kept.
Their own points are not replaced without Undo. One window knows nothing of another.
"""

import json
from random import Random
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from explorer.ui.navigation import PAGES
from explorer.ui.pages.lessons.entries import ENTRIES
from tests.browser.screen import Screen, eventually

CARDS = [entry.link for entries in ENTRIES.values() for entry in entries]
# The two tabs of Shrinkage that share λ, and one that has its own.
SHARING, APART = ("maps", "prior"), "flaw"


def written(link):
    path, _, settings = link[1:].partition("?")
    return dict(parse_qsl(PAGES[path].link(PAGES[path].open(settings)[0])))


def navigate(screen, name):
    screen.page.locator(f'.nb-navigation a[data-page="{name}"]').click()


def open_card(screen, link):
    navigate(screen, "lessons")
    screen.page.locator(f'a.card[href=".{link}"]').click()
    screen.shows(**written(link))
    screen.settle()


class Window:
    """A window on Shrinkage, and the λ that each of its tabs must show."""

    def __init__(self, screen):
        self.screen, self.tab, self.chosen = screen, "maps", {}
        self.examples = {tab: written(f"/shrinkage?tab={tab}")["lam"] for tab in (*SHARING, APART)}

    def set(self, lam):
        self.chosen |= dict.fromkeys(SHARING if self.tab in SHARING else [APART], lam)

    def choose(self, random):
        # A value that is some tab's example is as much a choice as any other.
        lam = random.choice(["0.7", "2.5", "6", *self.examples.values()])
        if lam != self.screen.link["lam"]:
            self.screen.type("lam", lam)
            self.set(lam)

    def switch(self, random):
        self.tab = random.choice([*SHARING, *SHARING, APART])
        self.screen.page.locator(f'[data-tabs] [data-text="{self.tab}"]').click()

    def reset(self, random):
        self.screen.button("Reset").click()
        self.set(None)

    def reload(self, random):
        self.screen.page.reload()
        self.screen.settle()

    def leave_and_return(self, random):
        navigate(self.screen, "")
        expect(self.screen.page.locator(".page.home")).to_be_visible()
        self.screen.page.go_back()

    def card(self, random):
        link = random.choice([card for card in CARDS if card.startswith("/shrinkage")])
        settings = written(link)
        if settings["tab"] in self.examples and settings != self.screen.link:
            open_card(self.screen, link)
            self.tab = settings["tab"]
            self.set(None if settings["lam"] == self.examples[self.tab] else settings["lam"])

    def check(self):
        lam = self.chosen.get(self.tab) or self.examples[self.tab]
        self.screen.shows(tab=self.tab, lam=lam)
        expect(self.screen.page.locator('[type=text][data-name="lam"]')).to_have_value(lam)


@pytest.fixture
def second_window():
    opened = []

    def second_window(screen, url):
        opened.append(other := Screen(screen.page.context.new_page()))
        other.open(url)
        return other

    yield second_window
    for other in opened:
        other.page.close()
        assert other.troubles == []


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 8))]
)
def test_the_last_value_chosen_is_kept_in_each_of_two_windows(visit, second_window, seed):
    screen, random = visit("/shrinkage"), Random(seed)
    windows = [Window(screen), Window(second_window(screen, screen.page.url))]
    moves = {"choose": 5, "switch": 8, "reset": 3, "reload": 1, "leave_and_return": 1, "card": 2}
    for move in random.choices([*moves], [*moves.values()], k=50):
        window = random.choice(windows)
        window.screen.page.bring_to_front()
        print(windows.index(window), window.tab, move)
        getattr(window, move)(random)
        window.check()


def test_each_card_opens_what_it_shows_whatever_was_opened_before(visit):
    screen = visit("/lessons")
    for page in ("/descent", "/overfit", "/proof", "/recovery", "/squares"):
        for link in [*[card for card in CARDS if card.startswith(f"{page}?")][:1], page]:
            if link in CARDS:
                open_card(screen, link)


def test_the_navigation_returns_to_a_page_as_it_was_left_and_back_follows_the_address(visit):
    screen = visit("/?method=ridge")
    screen.type("t", "1.5")
    navigate(screen, "lessons")
    screen.page.reload()
    navigate(screen, "")
    screen.shows(method="ridge", t="1.5")
    screen.type("t", "2")
    screen.shows(t="2")
    screen.page.evaluate("history.go(-2)")
    expect(screen.page.locator('[type=text][data-name="t"]')).to_have_value("1.5")


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.thorough)])
def test_undo_brings_back_the_user_s_points_whatever_replaced_them(visit, seed):
    screen, random = visit("/squares"), Random(seed)
    expect(screen.button("Undo")).to_have_count(0)

    def moves_on(change):
        before = screen.link.get("y")
        change()

        def changed():
            assert screen.link.get("y") not in (None, before)

        eventually(changed)
        return screen.link["y"]

    def other_tab_and_back():
        for tab in ("cloud", "line"):
            screen.page.locator(f'[data-tabs] [data-text="{tab}"]').click()
            screen.shows(tab=tab)

    replacements = [
        screen.button("New points").click,
        screen.button("Reset").click,
        lambda: open_card(screen, "/squares"),
    ]
    for replace in random.sample(replacements * 2, 6):
        point = screen.page.get_by_test_id(f"point-{random.randrange(5)}-handle")
        own = moves_on(lambda point=point: point.press("Shift+ArrowUp"))
        moves_on(replace)
        random.choice([other_tab_and_back, screen.page.reload, screen.settle])()
        screen.button("Undo").click()
        screen.shows(y=own)


def test_an_open_file_outlasts_a_reload_elsewhere_and_a_card(visit, tmp_path):
    rows = (f"{n},{n * n % 7},{3 * n + n % 4}" for n in range(1, 30))
    (table := tmp_path / "mine.csv").write_text("\n".join(["a,b,y", *rows]), encoding="utf-8")
    screen = visit("/data")
    screen.page.locator('input[data-name="file"]').first.set_input_files(table)
    screen.shows(file="mine.csv")
    navigate(screen, "")
    screen.page.reload()
    navigate(screen, "data")
    screen.shows(file="mine.csv")
    navigate(screen, "lessons")
    screen.page.locator('a.card[href*="data=prostate"]').first.click()
    screen.shows(data="prostate")
    expect(screen.page.locator(".page.data")).to_contain_text("mine.csv")


def scenes(screen):
    talk = json.loads(screen.page.evaluate("localStorage.getItem('normball-talk')"))
    return [(scene.get("title"), scene.get("caption", "")) for scene in talk["scenes"]]


@pytest.fixture
def two_tabs(visit, second_window):
    first = visit("/proof")
    talk = {"format": "normball-talk", "version": 2, "title": "T"}
    talk["scenes"] = [{"title": title} for title in "ABCD"]
    first.page.evaluate("(talk) => localStorage.setItem('normball-talk', talk)", json.dumps(talk))
    url = first.page.url.partition("proof")[0] + "talks?talk=yours"
    first.open(url)
    return first, second_window(first, url)


def select(screen, title):
    screen.page.locator(".outline button", has_text=f". {title}").click()
    expect(screen.page.get_by_label("Title", exact=True)).to_have_value(title)
    expect(screen.page.get_by_label("Caption")).to_be_editable()


def holds(screen, expected):
    def check():
        assert scenes(screen) == expected

    eventually(check)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.thorough)])
def test_undo_in_one_tab_takes_back_its_own_edits_alone(two_tabs, seed):
    """Each tab captions, deletes and undoes among its own two scenes."""
    random = Random(seed)
    histories = [[dict.fromkeys("AC", "")], [dict.fromkeys("BD", "")]]
    for turn in range(24):
        screen, history = random.choice(list(zip(two_tabs, histories, strict=True)))
        screen.page.bring_to_front()
        own = dict(history[-1])
        if len(history) > 1 and (not own or random.random() < 0.4):
            screen.button("Undo").click()
            history.pop()
        else:
            select(screen, title := random.choice([*own]))
            if len(own) > 1 and random.random() < 0.3:
                screen.button("Delete").click()
                del own[title]
            else:
                screen.page.get_by_label("Caption").fill(words := f"turn {turn}")
                own[title] = words
            history.append(own)
        both = histories[0][-1] | histories[1][-1]

        def check(screen=screen, both=both):
            assert sorted(scenes(screen)) == sorted(both.items())

        eventually(check)
        for each in two_tabs:
            expect(each.page.locator(".outline .choice button")).to_have_count(len(both))


def test_typing_stays_with_its_scene_while_another_tab_deletes_scenes(two_tabs):
    typist, other = two_tabs
    select(typist, "B")
    typist.page.get_by_label("Caption").press_sequentially("one")
    holds(other, [("A", ""), ("B", "one"), ("C", ""), ("D", "")])
    other.button("Delete").click()
    expect(typist.page.locator(".outline .choice button")).to_have_count(3)
    typist.page.keyboard.type(" two")
    holds(other, [("B", "one two"), ("C", ""), ("D", "")])
    expect(other.page.get_by_label("Caption")).to_have_value("one two")
    other.button("Delete").click()
    expect(typist.page.get_by_test_id("notes")).to_contain_text("deleted in another tab")
    typist.page.keyboard.type(" three")
    select(typist, "D")
    holds(other, [("C", ""), ("D", "")])
    other.button("Undo").click()
    holds(other, [("B", "one two"), ("C", ""), ("D", "")])
