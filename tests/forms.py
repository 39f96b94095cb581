"""A form as a page really shows it, to be sent now or after other things have happened."""

from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

import lxml.html
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client


@dataclass
class Form:
    client: Client
    address: str
    fields: dict

    def send(self, **changes):
        """A file is a pair of name and bytes, and None takes a tick away."""
        data = {name: value for name, value in (self.fields | changes).items() if value is not None}
        files = {name: SimpleUploadedFile(*value) for name, value in data.items() if isinstance(value, tuple)}
        return self.client.post(self.address, data | files, follow=True)

    def named(self, beginning):
        return [name for name in self.fields if name.startswith(beginning)]


def form_on(client, page, action=None):
    """The form on `page` that posts to `action`, by default to the page itself."""
    response = client.get(page, follow=True)
    here = response.redirect_chain[-1][0] if response.redirect_chain else page
    for form in lxml.html.fromstring(response.text).forms:
        for address in (urljoin(here, each) for each in [form.action, *form.xpath(".//@formaction")]):
            if form.method == "POST" and urlsplit(address).path == urlsplit(action or here).path:
                return Form(client, address, _fields(form))
    raise AssertionError(f"{here} has no form for {action}")


def _fields(form):
    fields = dict.fromkeys(form.inputs.keys())
    for name, value in form.form_values():
        fields[name] = [*(fields[name] or []), value]
    return fields | dict.fromkeys(form.xpath(".//input[@checked and @value='']/@name"), "")  # lxml says "on"
