"""WebKit reloads the answer to a form by posting it again, to the address that the page has now."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.servers import FakeTime, serving
from tests.test_webkit import webkit  # noqa: F401


@pytest.mark.exhaustive
def test_reloading_a_refused_set_up_shows_the_form(webkit, tmp_path):  # noqa: F811
    with serving(tmp_path, FakeTime(running=True)) as api:
        webkit.get(f"http://127.0.0.1:{api.port}/new/olmen")
        webkit.execute_script("document.querySelector('.setup').submit()")
        WebDriverWait(webkit, 20, 0.05).until(
            lambda _: (
                webkit.current_url.endswith("/new/olmen")
                and webkit.find_elements(By.CSS_SELECTOR, ".error")
            )
        )
        webkit.refresh()
        assert webkit.find_elements(By.ID, "player-0")
