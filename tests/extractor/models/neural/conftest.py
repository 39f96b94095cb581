import pytest

from extractor.models.neural.rnn import CopyRNN, CorrRNN
from tests.extractor.models.neural.task import examples


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Networks this small lose time on threads, above all on a busy machine."""
    pytest.importorskip("torch").set_num_threads(1)


@pytest.fixture(scope="session")
def trained(one_thread, tmp_path_factory):
    """The folder of each model, trained from nothing on the made-up task."""
    folders = {}
    for model in (CopyRNN, CorrRNN):
        folders[model] = tmp_path_factory.mktemp(model.name)
        model(epochs=5, device="cpu").train(examples(900), folders[model], lambda message: None)
    return folders
