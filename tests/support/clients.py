"""Scripts and browsers for the Flask app, without a socket between them."""

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from tests.support.servers import Api

HTML = "text/html,application/xhtml+xml,*/*;q=0.8"


class Direct(Api):
    """An Api that calls the app itself. Like a script, it keeps no cookies."""

    def __init__(self, app):
        self.app = app
        self.client = app.test_client(use_cookies=False)

    def call(self, method, path, body=None, key=None):
        headers = {"Accept": "application/json"}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        response = self.client.open(path, method=method, json=body, headers=headers)
        return response.status_code, response.json


class Browser:
    """Keeps cookies, follows redirects, and sends the forms of the page that it is on."""

    def __init__(self, app, language="en"):
        self.client = app.test_client()
        self.client.environ_base |= {"HTTP_ACCEPT": HTML, "HTTP_ACCEPT_LANGUAGE": language}

    def go(self, path, method="GET", **request):
        self.response = self.client.open(path, method=method, follow_redirects=True, **request)
        self.status, self.path = self.response.status_code, self.response.request.path
        self.page = BeautifulSoup(self.response.text, "html.parser")
        return self

    def post(self, path, fields=None, **request):
        return self.go(path, "POST", data=fields or "", **{**_as_form(fields), **request})

    def form(self, action):
        """The fields that the form with this action would send as it stands."""
        fields = MultiDict()
        for field in self.page.find("form", action=action).select("input[name], select[name]"):
            if field.name == "select":
                fields.add(field["name"], field.select_one("[selected]")["value"])
            elif field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
                fields.add(field["name"], field.get("value", ""))
        return fields

    def submit(self, action, typed=()):
        return self.post(action, self.filled(action, typed))

    def filled(self, action, typed=()):
        fields = self.form(action)
        for name, value in dict(typed).items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return fields

    def tap(self):
        """Anything, at the table that it holds and is on."""
        action = {"id": "tap", "type": "penalty", "player": 0, "reason": "other"}
        assert self.client.post(f"{self.path}/actions", json=action).status_code == 200
        return self

    def hold(self, seat):
        self.client.set_cookie("key", seat.key, path=seat.path)
        return self

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())

    @property
    def role(self):
        return self.page.select_one("#board")["data-role"]

    def error_beside(self, selector):
        return self.page.find(id=self.page.select_one(selector)["aria-describedby"]).text


def _as_form(fields):
    return {} if fields else {"content_type": "application/x-www-form-urlencoded"}
