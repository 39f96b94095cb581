import pytest

from studyapp.web.gateway import behind_proxy


@pytest.mark.parametrize(
    ("trusted", "forwarded", "seen"),
    [
        ("10.0.0.1", "198.51.100.9, 192.0.2.1", ("192.0.2.1", "https")),
        ("*", "192.0.2.1:4711", ("192.0.2.1", "https")),
        ("*", "[2001:db8::1]:4711", ("2001:db8::1", "https")),
        ("*", "2001:db8::1", ("2001:db8::1", "https")),
        ("*", "", ("10.0.0.1", "https")),
        ("10.0.0.2", "192.0.2.1", ("10.0.0.1", "http")),
        ("", "192.0.2.1", ("10.0.0.1", "http")),
    ],
)
def test_only_the_trusted_proxy_is_believed(settings, trusted, forwarded, seen):
    settings.TRUSTED_PROXY = trusted
    request = {"REMOTE_ADDR": "10.0.0.1", "wsgi.url_scheme": "http"}
    request |= {"HTTP_X_FORWARDED_FOR": forwarded, "HTTP_X_FORWARDED_PROTO": "https"}
    application = behind_proxy(lambda environ, start: (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]))
    assert application(request, None) == seen
