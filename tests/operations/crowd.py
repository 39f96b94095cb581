"""Judges who keep saving while a test breaks things, and who remember what was acknowledged."""

import itertools
import threading
import time
from collections import Counter

import httpx

from tests.installation import wait_for

VERDICTS = ["accept", "too_general", "too_specific", "nonsense"]


class Crowd:
    """Each save's comment is its number, so a stored verdict tells which save it came from."""

    def __init__(self, judge, document_id, size=4):
        self.judge, self.document_id = judge, document_id
        self.answers = Counter()
        self.acknowledged = {}
        self._stop = threading.Event()
        phrases = [phrase["id"] for phrase in judge.document(document_id)["phrases"]]
        self._threads = [threading.Thread(target=self._judge, args=(phrases[n::size],)) for n in range(size)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        self.await_more(200)
        return self

    def __exit__(self, *exception):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def await_more(self, answer, count=20):
        goal = self.answers[answer] + count
        wait_for(lambda: self.answers[answer] >= goal, every=0.01)

    def lost(self, phrases=None):
        """Return the phrases whose last acknowledged save is neither stored nor replaced by a later one."""
        return [
            phrase
            for phrase in phrases or self.judge.document(self.document_id)["phrases"]
            if (stored := int(phrase["comment"] or 0)) < self.acknowledged.get(phrase["id"], 0)
            or (stored and phrase["verdict"] != VERDICTS[stored % 4])
        ]

    def _judge(self, phrases):
        for number, phrase in enumerate(itertools.cycle(phrases), start=1):
            if self._stop.is_set():
                return
            try:
                answer = self.judge.save(phrase, VERDICTS[number % 4], comment=str(number)).status_code
            except httpx.TransportError:
                answer = "no answer"
            if answer == 200:
                self.acknowledged[phrase] = number
            self.answers[answer] += 1
            time.sleep(0.02)
