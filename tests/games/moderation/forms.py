"""A form as a browser holds it: opened once, and sent with everything that its page had."""

from html.parser import HTMLParser


class Form(HTMLParser):
    def __init__(self, client, url, page=None):
        """`page` is an answer that showed the form again."""
        super().__init__()
        self.client, self.url, self.values, self._select = client, url, {}, None
        self.text = (page or client.get(url)).text
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        is_unticked = has.get("type") in ("checkbox", "radio") and "checked" not in has
        if tag == "input" and "name" in has and has.get("type") != "submit" and not is_unticked:
            self.values[has["name"]] = has.get("value", "on" if "checked" in has else "")
        elif tag == "select":
            self._select = has["name"]
        elif tag == "option" and "selected" in has:
            self.values[self._select] = has["value"]

    def send(self, **typed):
        """A value of None takes the tick off a box."""
        values = self.values | typed
        return self.client.post(self.url, {k: v for k, v in values.items() if v is not None})
