from playwright.sync_api import expect

from tests.browser.steps import dialog, notice, press
from tests.support.records import Script
from tests.support.servers import HOST_KEY


def test_the_next_referee_takes_over_with_the_holders_consent(api, phones):
    table = api.open(Script().deal())
    ada, ben = phones.referee(table), phones.follower(table)
    press(ben, "I am Ben: referee on this phone")
    expect(notice(ben)).to_contain_text("Waiting for the other phone")
    expect(ben.locator("#start")).to_have_count(0)
    press(ada, "Hand it over")
    press(ben, "Start the deal")
    expect(ada.locator("#hero")).to_be_visible()
    expect(ada.locator("[data-tap]")).to_have_count(0)
    expect(dialog(ada)).to_contain_text("Who are you?")
    assert api.tables.find(table.code).snapshot.with_phones == [1]


def test_a_big_screen_is_offered_no_seat(api, phones):
    table = api.open(Script().deal())
    expect(phones.follower(table).locator("#offer")).to_be_visible()
    tv = phones.follower(table, size=(1280, 720))
    tv.mouse.click(600, 300)
    expect(tv.locator("#more")).to_be_visible()
    expect(tv.locator("#offer")).to_be_hidden()


def test_asking_with_no_connection_leaves_the_board_and_says_why(api, phones):
    ben = phones.follower(api.open(Script().deal()))
    ben.context.set_offline(True)
    press(ben, "I am Ben: referee on this phone")
    expect(notice(ben)).to_contain_text("That needs the server")


def test_the_first_of_two_who_ask_is_not_told_that_they_were_refused(api, phones):
    table = api.open(Script().deal())
    ben = phones.follower(table)
    press(ben, "I am Ben: referee on this phone")
    expect(notice(ben)).to_contain_text("Waiting for the other phone")
    api.call("POST", f"{table.path}/whistle", {"player": 2})
    expect(notice(ben)).to_have_text("Another phone has asked since.")


def test_the_holder_may_keep_the_whistle(api, phones):
    table = api.open(Script())
    ada, emil = phones.referee(table), phones.follower(table)
    press(emil, "More", "Keep the score on this phone", "Emil")
    expect(notice(ada)).to_contain_text(
        "Emil asks to keep the score"
    )  # The offer of sound has a No too.
    press(ada, "No", "Start the deal")
    expect(notice(emil)).to_have_text("The other phone did not hand over.")
    notice(emil).get_by_label("Close").tap()
    expect(notice(emil)).to_have_count(0)
    expect(emil.locator("[data-tap]")).to_have_count(0)


def test_whoever_asks_may_withdraw(api, phones):
    table = api.open(Script().deal())
    ada, ben = phones.referee(table), phones.follower(table)
    press(ben, "I am Ben: referee on this phone")
    expect(notice(ada)).to_contain_text("Ben asks to keep the score")
    press(ben, "Withdraw")
    expect(notice(ada)).to_have_count(0)
    assert table.state()["whistle_request"] is None


def test_the_host_takes_a_table_back_and_deletes_it(api, phones):
    table = api.open(Script())
    old, laptop = phones.referee(table), phones.new(size=(1280, 720))
    laptop.goto(f"/host/{HOST_KEY}")
    press(laptop, "All tables", "Take over the scoring", "Referee on this device")
    expect(laptop.locator("#start")).to_be_visible()
    expect(old.locator("#start")).to_have_count(0)
    laptop.goto("/host/tables")
    press(laptop, "Delete", "Delete for good")
    expect(old.locator("main")).to_contain_text("There is no table with this code.")
