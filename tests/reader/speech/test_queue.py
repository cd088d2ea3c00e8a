import pytest

from reader.speech.queue import Priority, Sentence, SpeechQueue


class FakeMouth:
    def __init__(self):
        self.started, self.audible = [], None
        self.queue = SpeechQueue(self)

    def start(self, sentence, following):
        self.started.append(sentence.text)
        self.audible = sentence

    def stop(self):
        self.audible = None

    def add(self, priority, *texts, now=0):
        sentences = [Sentence(text, priority) for text in texts]
        self.queue.add(sentences, now)
        return sentences

    def talk_on(self, now=0):
        while sentence := self.audible:
            self.audible = None
            self.queue.finished(sentence, now)
        return self.started


@pytest.fixture
def mouth():
    return FakeMouth()


@pytest.mark.parametrize("priority", [Priority.ANSWER, Priority.ERROR])
def test_answers_and_errors_interrupt_and_the_reading_resumes(mouth, priority):
    mouth.add(Priority.READING, "one", "two")
    mouth.add(priority, "urgent")
    assert mouth.talk_on() == ["one", "urgent", "one", "two"]


def test_a_status_waits_for_the_end_of_the_sentence(mouth):
    mouth.add(Priority.READING, "one", "two")
    mouth.add(Priority.STATUS, "camera on")
    assert mouth.talk_on() == ["one", "camera on", "two"]


def test_an_answer_replaces_the_last_but_an_error_is_never_lost(mouth):
    mouth.add(Priority.ERROR, "unplugged")
    mouth.add(Priority.ANSWER, "220", "words a minute")
    mouth.add(Priority.ANSWER, "240")
    assert mouth.talk_on() == ["unplugged", "220", "240", "unplugged"]


@pytest.mark.parametrize(("finished_at", "expected"), [(1, ["one", "right"]), (5, ["one"])])
def test_only_the_newest_hint_is_said_and_only_while_fresh(mouth, finished_at, expected):
    mouth.add(Priority.READING, "one")
    mouth.add(Priority.HINT, "left")
    mouth.add(Priority.HINT, "right")
    assert mouth.talk_on(finished_at) == expected


def test_a_reading_cuts_a_hint_short(mouth):
    mouth.add(Priority.HINT, "closer")
    mouth.add(Priority.READING, "one")
    assert mouth.audible.text == "one"
    assert mouth.talk_on() == ["closer", "one"]


def test_a_pause_holds_the_reading_but_not_the_answers(mouth):
    mouth.add(Priority.READING, "one", "two")
    mouth.queue.pause(True, 0)
    mouth.add(Priority.ANSWER, "where")
    assert mouth.talk_on() == ["one", "where"]
    mouth.queue.pause(False, 0)
    assert mouth.talk_on() == ["one", "where", "one", "two"]


def test_a_late_report_of_an_interrupted_sentence_skips_nothing(mouth):
    [first] = mouth.add(Priority.READING, "one")
    mouth.add(Priority.ANSWER, "answer")
    mouth.queue.finished(first, 0)
    assert mouth.audible.text == "answer"


def test_withdrawn_sentences_stop_and_the_rest_go_on(mouth):
    one, two, _ = mouth.add(Priority.READING, "one", "two", "three")
    mouth.queue.withdraw([one, two], 0)
    assert mouth.talk_on() == ["one", "three"]
