import pytest
from learner.anki_stand_in import AnkiStandIn
from messaging.client import Host


@pytest.fixture
def host(home):
    with Host() as host:
        yield host


@pytest.fixture
def anki(host):
    with AnkiStandIn() as stand_in:
        host.ask("anki-settings", settings={"port": stand_in.port})
        yield stand_in
