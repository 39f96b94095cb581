"""The models that can be chosen by name: our own, and those that other packages add."""

from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from inspect import isfunction
from typing import NamedTuple

from extractor import extras
from extractor.errors import ModelError
from extractor.functions import model_class

PLUGIN_GROUP = "keyjury.models"


class ModelInfo(NamedTuple):
    name: str
    summary: str
    needs: str = ""
    ready: bool = True  # its bare name is enough to use it


_RUNTIME = "" if find_spec("onnxruntime") else "the `embeddings` extra, and "
_DOWNLOAD = f"{_RUNTIME}one download (90 MB), or a folder"
_NEURAL = "the `neural` extra, and a folder from `keyjury train`"
_CHAT = "a chat endpoint; sends the text there"
_SERVICE = "its URL; sends the text there"
_FAMILIES = {"pke": "pke:<Class>", "hf": "hf:<name>"}


def _from_extra(extra: str, summary: str, needs: str = "") -> ModelInfo:
    name, installed = _FAMILIES.get(extra, extra), extras.is_installed(extra)
    lacking = "" if installed else f"the `{extra}` extra"
    return ModelInfo(
        name, summary, ", and ".join(filter(None, [lacking, needs])), installed and name == extra
    )


# Each model under its class in extractor.models, which is imported only when the model is chosen.
_BUILT_IN = {
    "jury:Jury": ModelInfo("jury", "a learned ranker, which can also learn from your judges"),
    "by_language:ByLanguage": ModelInfo("by-language", "the default model of each document's language"),
    "firstphrases:FirstPhrases": ModelInfo("firstphrases", "the earliest phrases first"),
    "textrank:TextRank": ModelInfo("textrank", "PageRank over adjacent words"),
    "tfidf:TfIdf": ModelInfo("tfidf", "frequent here and rare in other documents"),
    "positionrank:PositionRank": ModelInfo("positionrank", "PageRank that favours early words"),
    "mprank:MultipartiteRank": ModelInfo("mprank", "PageRank over phrases grouped into topics"),
    "embedrank:EmbedRank": ModelInfo("embedrank", "phrases nearest in meaning to the document", _DOWNLOAD),
    "kea:Kea": ModelInfo("kea", "naive Bayes on TF×IDF and first position"),
    "baselines.yake_adapter:Yake": _from_extra("yake", "YAKE: statistics of the document's own words"),
    "baselines.keybert_adapter:KeyBert": _from_extra(
        "keybert", "KeyBERT: words nearest in meaning to the document", "one download (90 MB)"
    ),
    "baselines.hf:HuggingFace": _from_extra(
        "hf", "a Hugging Face generator or token classifier", "its name on the hub, or a folder"
    ),
    "neural.rnn:CopyRNN": ModelInfo("copyrnn", "generates phrases, absent ones too", _NEURAL, ready=False),
    "neural.rnn:CorrRNN": ModelInfo("corrrnn", "CopyRNN with coverage and review", _NEURAL, ready=False),
    "llm:LanguageModel": ModelInfo("llm", "asks a language model", _CHAT, ready=False),
    "http:HttpService": ModelInfo("http", "asks your own service", _SERVICE, ready=False),
    "pke_adapter:Pke": ModelInfo("pke:<Class>", "pke's own models, such as pke:YAKE", ready=False),
}


def available() -> list[ModelInfo]:
    """List the built-in models, then those of installed plug-ins."""
    return [*_BUILT_IN.values(), *map(_plugin_info, _plugins().values())]


def find(name: str) -> type | None:
    """Import the class of the model with this name, if there is one."""
    family, colon, member = name.partition(":")
    listed = _FAMILIES.get(family, name) if colon else name
    for target, info in _BUILT_IN.items():
        if info.name == listed:
            model = EntryPoint(name, f"extractor.models.{target}", PLUGIN_GROUP).load()
            return model.named(member) if family == "hf" else model
    plugin = _plugins().get(name)
    return _import_plugin(plugin) if plugin else None


def names() -> list[str]:
    return [*(info.name for info in _BUILT_IN.values()), *_plugins()]


def plugin_versions(name: str) -> dict[str, str]:
    plugin = None if _is_built_in(name) else _plugins().get(name)  # the search reads every package's metadata
    return {plugin.dist.name: plugin.dist.version} if plugin and plugin.dist else {}


def _plugins() -> dict[str, EntryPoint]:
    """A plug-in cannot take a built-in name, which would change what published results mean."""
    return {point.name: point for point in entry_points(group=PLUGIN_GROUP) if not _is_built_in(point.name)}


def _is_built_in(name: str) -> bool:
    return any(info.name == name for info in _BUILT_IN.values())


def _import_plugin(plugin: EntryPoint) -> type:
    try:
        model = plugin.load()
    except Exception as error:  # a third party's import can fail in any way
        raise ModelError(
            f"The plug-in {plugin.name} ({plugin.value}) cannot be imported: {error}. Repair or uninstall it."
        ) from error
    if isfunction(model):
        return model_class(model)
    if not (isinstance(model, type) and hasattr(model, "rank")):
        raise ModelError(
            f"The plug-in {plugin.name} ({plugin.value}) must be a class with a `rank` method, or a function."
        )
    return model


def _plugin_info(plugin: EntryPoint) -> ModelInfo:
    try:
        model = _import_plugin(plugin)
    except ModelError as error:
        return ModelInfo(plugin.name, "a broken plug-in", str(error), ready=False)
    summary = (model.__doc__ or "a plug-in").strip().partition("\n")[0]
    return ModelInfo(plugin.name, summary, getattr(model, "needs", ""))
