import pytest

from formats import mail


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
