"""Takes the README's pictures of the real app: `python -m tests.tools.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.steps import press
from tests.support.phones import Phones, chromium
from tests.support.records import ROOT, Script, example, shuffled_deck, velg
from tests.support.servers import FakeTime, serving
from tests.support.velg_scenes import with_rules

PICTURES = ROOT / "docs" / "pictures"
PHONE = {"size": (375, 620), "device_scale_factor": 1.5, "reduced_motion": "reduce"}


def save(page, name, touched=True):
    if touched:
        page.evaluate("document.body.click()")  # Until it is touched, a referee's phone asks to be.
    page.wait_for_timeout(300)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.save(PICTURES / f"{name}.webp", quality=90)
    page.close()


def take_pictures(api, phones):
    olmen = api.open(Script().deal(31).deal(32).do("start_deal").cards(*shuffled_deck(33)[:12]))
    save(phones.referee(olmen, **PHONE), "referee")
    cem = phones.follower(olmen, **PHONE)
    press(cem, "I am…", "Cem")
    olmen.do("card", value=7)
    olmen.do("penalty", player=1, reason="grumbling")
    save(cem, "follower")
    between = api.open(Script().deal(31).deal(32).deal(33).deal(34))
    save(phones.follower(between, size=(1280, 720)), "big-screen", touched=False)
    rules = api.open(with_rules(velg(), "lower", "black", "odd"))
    save(phones.referee(rules, **PHONE), "rule-cards")
    story = phones.new(**PHONE)
    story.goto(f"{api.open(example('olmen-whole-evening')).path}/story")
    save(story, "story")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), FakeTime()) as api,
        chromium() as browser,
    ):
        take_pictures(api, Phones(browser, api.port))
