import os
from contextlib import suppress

import pytest
from filelock import FileLock, Timeout

from extractor.drafts import drafted
from extractor.models.neural.rnn import CopyRNN, CorrRNN
from tests.extractor.models.neural.task import examples


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.neural)


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Networks this small lose time on threads, above all on a busy machine."""
    pytest.importorskip("torch").set_num_threads(1)


@pytest.fixture(scope="session")
def trained(one_thread, tmp_path_factory):
    """The folder of each model, trained from nothing on the made-up task. All workers read the same two."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folders = {model: common / f"trained-{model.name}" for model in (CopyRNN, CorrRNN)}
    for patience in (0, -1):  # first the models that no other worker is training; then wait for the rest
        for model, folder in folders.items():
            with suppress(Timeout), FileLock(f"{folder}.lock", timeout=patience):
                if not folder.exists():
                    with drafted(folder) as draft:
                        draft.mkdir()
                        model(epochs=5, device="cpu").train(examples(900), draft, lambda message: None)
    return folders
