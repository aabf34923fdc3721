"""No test meets what another has left on a phone."""

from tests.support.records import Script


def test_a_phone_comes_back_wiped(api, phones):
    table = api.open(Script())
    used = phones.referee(table, size=(320, 454))
    used.evaluate("localStorage.sound = true")
    used.context.set_offline(True)
    phones.take_back()
    again = phones.new(size=(375, 553))
    assert again.context is used.context
    assert used.is_closed()
    assert again.context.cookies() == []
    again.goto(table.path)
    assert again.evaluate("[localStorage.sound, innerWidth, innerHeight]") == [None, 375, 553]


def test_a_phone_with_playwrights_clock_is_not_handed_out_again(phones):
    used = phones.new()
    used.clock.install()
    phones.take_back()
    assert phones.new().context is not used.context
