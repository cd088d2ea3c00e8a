"""Teaches a reader's recognisers, and refuses what would do harm."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reader.errors import ProfileError
from reader.prototypes.lda import identity
from reader.recognize.learner import Learner
from reader.speech.wording import phrase
from reader.teaching.fitting import FEWEST_LESSONS, fit
from reader.teaching.lessons import Lesson
from reader.teaching.profiles import MOST_LESSONS, Profile, checked_name, known_name, load_profile, save_profile


@dataclass(frozen=True)
class Pupil:
    learner: Learner
    is_suited: Callable[[Lesson], bool] = lambda _: True  # A recogniser of displays can't learn from a newsletter.


@dataclass(frozen=True)
class Report:
    name: str
    lessons: int
    error_before: float  # The share of characters that were wrong, in lines that were held back.
    error_after: float

    @property
    def text(self) -> str:
        before, after = (round(100 * error, 1) for error in (self.error_before, self.error_after))
        return phrase("profile.learnt", name=self.name, count=self.lessons, before=before, after=after)


def teach(pupils: Sequence[Pupil], name: str, new_lessons: Sequence[Lesson]) -> Report:
    """Make the profile, or add to it, and save it."""
    name = checked_name(known_name(name) or name)
    lessons = (*(load_profile(name).lessons if known_name(name) else ()), *new_lessons)[-MOST_LESSONS:]
    if len(lessons) < FEWEST_LESSONS or not new_lessons:
        raise ProfileError(phrase("profile.too_few", count=len(new_lessons), fewest=FEWEST_LESSONS))
    fits = {pupil.learner.identity: fit(pupil.learner, own) for pupil in pupils if (own := _own(pupil, lessons))}
    last = list(fits.values())[-1]  # The most particular pupil, which is the one that will read such lines.
    report = Report(name, len(lessons), last.wrong_before / last.characters, last.wrong_after / last.characters)
    if last.wrong_after > last.wrong_before:
        before, after = (round(100 * error, 1) for error in (report.error_before, report.error_after))
        raise ProfileError(phrase("profile.refused", before=before, after=after))
    adaptations = {
        key: done.adaptation if done.wrong_after <= done.wrong_before else identity(done.adaptation.shape[1])
        for key, done in fits.items()
    }
    save_profile(Profile(name, lessons, adaptations))
    return report


def apply(pupils: Sequence[Pupil], profile: Profile) -> None:
    """A recogniser that the profile was not taught to learns it now, from the lessons."""
    for pupil in pupils:
        adaptation = profile.adaptations.get(pupil.learner.identity)
        if adaptation is None and (own := _own(pupil, profile.lessons)):
            done = fit(pupil.learner, own)
            adaptation = done.adaptation if done.wrong_after <= done.wrong_before else None
        if adaptation is not None and adaptation.shape[1] != pupil.learner.classifier.prototypes.shape[1]:
            raise ProfileError(phrase("profile.damaged", name=profile.name))
        pupil.learner.adaptation = adaptation


def _own(pupil: Pupil, lessons: Sequence[Lesson]) -> list[Lesson]:
    suited = list(filter(pupil.is_suited, lessons))
    return suited if len(suited) >= FEWEST_LESSONS else []
