"""Getting tags and dependencies for repaired words out of a spaCy pipeline."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import NumpyOps

from kippwort.build.syntax.encoder import Encoder, Matrix, Spelling
from kippwort.build.syntax.words import Word
from kippwort.errors import ResourceError

_NEEDED = ("tagger", "morphologizer", "parser")
_UNUSED = ["ner", "lemmatizer", "senter", "attribute_ruler"]
_NO_SPACE_BEFORE = frozenset({".", ",", "!", "?", ":", ";", ")", "..."})
# The parser has seen no handles. Any surname gives them the syntax of a name.
_HANDLE_STAND_IN = "Schmidt"


class Annotation(NamedTuple):
    """The parser's answer for one sentence: STTS tags, UD features, and TIGER labels with the index of each head."""

    tags: Sequence[str]
    features: Sequence[str]
    heads: Sequence[int]
    labels: Sequence[str]


def can_parse(nlp: Language) -> bool:
    """Whether a pipeline has the trained German components that kippwort reads."""
    has_parts = nlp.lang == "de" and all(name in nlp.component_names for name in _NEEDED)
    return has_parts and "sb" in _component(nlp, "parser").labels


def _no_tokenizer() -> Callable[[Language], None]:
    """kippwort has its own, and compiling spaCy's takes a tenth of a second."""
    return lambda nlp: None


registry.tokenizers.register("kippwort.NoTokenizer.v1", func=_no_tokenizer)


def load_pipeline(folder: Path) -> Language:
    """The pipeline in a folder, without the parts that kippwort does not use."""
    try:
        # Half of the loading time goes to the table of strings, which only turns hashes back into words.
        no_tokenizer = {"nlp": {"tokenizer": {"@tokenizers": "kippwort.NoTokenizer.v1"}}}
        nlp = spacy.load(folder, exclude=[*_UNUSED, "strings", "tokenizer"], config=no_tokenizer)
    except (OSError, ValueError, EOFError) as error:
        raise ResourceError(f"cannot load the parser in {folder}: {error}") from error
    if not can_parse(nlp):
        raise ResourceError(f"{folder} is not a German pipeline with a tagger, a morphologizer and a TIGER parser")
    for label in _component(nlp, "tagger").labels:
        nlp.vocab.strings.add(label)
    for layer in _component(nlp, "parser").model.walk():
        layer.ops = NumpyOps(use_blis=False)
    return nlp


class Annotator:
    """Annotates with any German pipeline. spaCy's CPU pipelines take a shorter way to the same result."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._encoder = Encoder(_component(nlp, "tok2vec").model, nlp.vocab) if _has_plain_encoder(nlp) else None
        self._parser = _component(nlp, "parser")
        self._labels = {nlp.vocab.strings[label]: label for label in self._parser.labels}

    def annotate(self, sentences: list[list[Word]]) -> list[Annotation]:
        """One annotation per sentence. None may be empty."""
        spellings = [_spellings(words) for words in sentences]
        if self._encoder is None:
            return self.annotate_plainly(spellings)
        encoded = self._encoder.encode(spellings)
        tags, features = self._classify("tagger", encoded), self._classify("morphologizer", encoded)
        spans = [slice(*ends) for ends in pairwise(accumulate(map(len, sentences), initial=0))]
        # The parser reads only the tensor, and blank words keep the vocabulary from growing.
        docs = [Doc(self._nlp.vocab, words=["_"] * len(words)) for words in sentences]
        for doc, span in zip(docs, spans, strict=True):
            doc.tensor = encoded[span]  # type: ignore[assignment]
        self._parser.set_annotations(docs, self._parser.predict(docs))
        offsets, labels = np.vstack([doc.to_array([HEAD, DEP]) for doc in docs]).T
        heads = (offsets.astype(np.int64) + np.concatenate([np.arange(len(doc)) for doc in docs])).tolist()
        names = [self._labels.get(label, "dep") for label in labels.tolist()]
        return [Annotation(tags[span], features[span], heads[span], names[span]) for span in spans]

    def annotate_plainly(self, sentences: list[list[Spelling]]) -> list[Annotation]:
        """The same through spaCy's own components, which suits every architecture."""
        docs = [Doc(self._nlp.vocab, [form for form, _ in each], [space for _, space in each]) for each in sentences]
        for name, component in self._nlp.components:
            if name in _NEEDED or hasattr(component, "listener_map"):
                docs = list(component.pipe(docs))  # type: ignore[attr-defined]
        return [Annotation(*zip(*((t.tag_, str(t.morph), t.head.i, t.dep_) for t in doc), strict=True)) for doc in docs]

    def _classify(self, name: str, rows: Matrix) -> list[str]:
        component = _component(self._nlp, name)
        softmax, labels = component.model.get_ref("softmax"), component.labels
        scores = rows @ softmax.get_param("W").T
        scores += softmax.get_param("b")
        return [labels[best] for best in scores.argmax(axis=1).tolist()]


def _component(nlp: Language, name: str) -> Any:
    return dict(nlp.components)[name]


def _has_plain_encoder(nlp: Language) -> bool:
    if "tok2vec" not in nlp.component_names or nlp.vocab.vectors.mode != "default":
        return False
    model = nlp.get_pipe_config("tok2vec")["model"]
    embed, encode = model.get("embed", {}), model.get("encode", {})
    return (
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and set(embed["attrs"]) <= {"NORM", "LOWER", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and set(_NEEDED) <= set(_component(nlp, "tok2vec").listening_components)
    )


def _spellings(words: list[Word]) -> list[Spelling]:
    spaces = [after.form not in _NO_SPACE_BEFORE and word.form != "(" for word, after in pairwise(words)]
    forms = [_HANDLE_STAND_IN if word.kind == "handle" else word.form for word in words]
    return list(zip(forms, [*spaces, True], strict=True))
