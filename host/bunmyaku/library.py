"""Everything that a lookup consults, opened once."""

from functools import cached_property

from bunmyaku import paths
from bunmyaku.examples.chooser import ExampleChooser
from bunmyaku.installed import open_dictionary
from bunmyaku.learner.corrections import Corrections
from bunmyaku.learner.file import LearnerFile, identity_of
from bunmyaku.learner.words import SavedWords
from bunmyaku.lexicon.store import Lexicon
from bunmyaku.wsd.classifier import Classifier
from bunmyaku.wsd.methods import DEFAULT_METHOD, MethodOptions, make_classifier


class Library:
    def __init__(self, method: str | None = None, options: MethodOptions | None = None) -> None:
        self._dictionary_file = paths.dictionary_file()
        self._dictionary_identity = identity_of(self._dictionary_file)
        self.lexicon = Lexicon(open_dictionary())
        self.learner_file = LearnerFile(paths.learner_file())
        self.corrections = Corrections(self.learner_file, self.lexicon)
        self.saved_words = SavedWords(self.learner_file, self.lexicon)
        self._method = method or DEFAULT_METHOD
        self._options = options or MethodOptions()
        self._classifiers: dict[str, Classifier] = {}

    @cached_property
    def examples(self) -> ExampleChooser:
        return ExampleChooser(self.lexicon)

    def classifier(self, method: str | None = None) -> Classifier:
        method = method or self._method
        if method not in self._classifiers:
            self._classifiers[method] = make_classifier(method, self.lexicon, self._options)
        return self._classifiers[method]

    @property
    def is_outdated(self) -> bool:
        """Whether set-up has swapped in another dictionary since this one was opened."""
        return identity_of(self._dictionary_file) != self._dictionary_identity

    def close(self) -> None:
        self.lexicon.connection.close()
        self.learner_file.close()
