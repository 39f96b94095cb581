"""What a judge has deleted leaves the data folder."""

import httpx
import pytest

from tests.installation import Installation, wait_for
from tests.remote_judge import SAMPLE, RemoteJudge

pytestmark = pytest.mark.installation
SECRET = "zyzzyvaquokka"
SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get(auth_token__key={!r}))
print(client.cookies["sessionid"].value)
"""


def files_with_secret(site):
    return [
        path.name for path in site.data.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()
    ]


def test_a_withdrawal_leaves_no_text_and_a_clean_stop_no_log(tmp_path):
    with Installation(tmp_path).serving() as site:
        other, judge = RemoteJudge(site.url), RemoteJudge(site.url)
        texts = {other: SAMPLE, judge: SAMPLE.replace(" the ", f" the {SECRET} ")}
        for who, text in texts.items():
            for phrase in who.await_status(who.upload(text.encode()))["phrases"]:
                who.save(phrase["id"], "accept", comment=text[-900:]).raise_for_status()
        assert files_with_secret(site)

        cookies = {"sessionid": site.shell(SIGN_IN.format(judge.token))}
        with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False) as browser:
            token = browser.get("/studies/main/withdraw/").cookies["csrftoken"]
            browser.post("/studies/main/withdraw/", data={"confirm": "on", "csrfmiddlewaretoken": token})
        wait_for(lambda: not files_with_secret(site), seconds=30)

        site.server.terminate()
        site.server.wait()
        assert [path.name for path in site.data.glob("keyjury.sqlite3*")] == ["keyjury.sqlite3"]
