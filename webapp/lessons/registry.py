"""Find every lesson. Routes, navigation, the home page and many tests come from these."""

import pkgutil
from importlib import import_module
from typing import Any

from webapp import lessons
from webapp.lessons.lesson import Lesson

LessonClass = type[Lesson[Any]]


def lesson_in(module: str) -> LessonClass:
    """Each class that names an algorithm is a method of the lesson. The first stands for it."""
    classes = [each for each in vars(import_module(module)).values() if isinstance(each, type)]
    found = [each for each in classes if issubclass(each, Lesson) and each.__module__ == module]
    methods = {each.method: each for each in found if "algorithm" in vars(each)}
    for each in methods.values():
        each.methods = methods
    return next(iter(methods.values()))


def name_of(lesson: LessonClass | Lesson[Any]) -> str:
    """Its folder, which is also its template's name."""
    return lesson.__module__.split(".")[-2]


def topic_of(lesson: LessonClass) -> str:
    return "/" + lesson.path.split("/")[1]


FOLDERS = [each.name for each in pkgutil.iter_modules(lessons.__path__) if each.ispkg]
LESSONS = sorted(
    (lesson_in(f"webapp.lessons.{folder}.lesson") for folder in FOLDERS),
    key=lambda lesson: lesson.order,
)
TOPICS = {
    path: [lesson for lesson in LESSONS if topic_of(lesson) == path]
    for path in map(topic_of, LESSONS)
}
