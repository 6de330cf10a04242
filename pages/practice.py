"""Practice: work a table node by node, and find out where a calculation went wrong."""

from dataclasses import replace

import streamlit as st

from id3core.data.words import plural, sentence_case
from id3core.draw import fragments, window
from id3core.learn.conventions import Conventions
from id3core.learn.grow import grow
from id3core.teach import hints
from id3core.teach.attempt import Attempt
from id3core.teach.checker import Blank, Checker, blanks
from id3core.teach.choice_checker import Decision
from id3core.teach.exercises import practice_exercise
from id3core.teach.marks import Mark, Verdict
from id3core.teach.narrate import summary
from id3core.teach.phrases import where
from id3core.teach.steps import Line, Steps
from id3core.teach.working import Candidate, Working
from id3core.work.progress import is_begun
from pages.ui import cache, settings, state
from pages.ui.exercise_form import exercise_request
from pages.ui.messages import offer_earlier_version
from pages.ui.tree_view import tree_view
from pages.ui.widgets import bound, plain, problems_shown, say, show

MOST_QUESTIONS = 25


def fresh_exercise() -> None:
    def close() -> None:
        st.session_state["exercise-menu"] = False

    form, is_asked = settings.for_visitor(), False
    with st.popover("New exercise", key="exercise-menu", on_change="rerun"), problems_shown():
        request = exercise_request("practice")
        number = form.number("exercise", "Exercise number", (1, 10**9), 1)
        is_asked = st.button("Make it", type="primary", on_click=close)
    if is_asked:
        with state.acting() as visit, cache.in_progress("Looking for a table"), visit.turn:
            exercise = practice_exercise(request, number)
            visit.portfolio.open_table(replace(exercise.table, reading_notes=(exercise.story,)))
            visit.portfolio.workspace.work.settings["story"] = exercise.story
            form.values["exercise"] = number + 1
        st.rerun()


def attempt_controls(attempts: list[Attempt]) -> None:
    progress, conventions = state.progress(), state.preferences().conventions
    if len(attempts) > 1:
        st.button("Earlier attempt", on_click=progress.resume_earlier_attempt, args=(conventions,))
    st.button(
        "Start again", on_click=progress.start_attempt, args=(conventions,),
        disabled=not is_begun(attempts[-1]),
    )  # fmt: skip


def work_elsewhere() -> None:
    """Shown on a blank attempt, so that nobody thinks that their work is gone."""
    preferences, progress = state.preferences(), state.progress()

    def go_back(conventions: Conventions) -> None:
        preferences.choose(replace(conventions, decimals=preferences.conventions.decimals))

    if others := progress.practised_under:
        with st.container(horizontal=True, vertical_alignment="center"):
            show("Your working is kept under the conventions that you used.", kind="callout aside")
            st.button("Go back to those", on_click=go_back, args=(others[-1],))
    else:
        offer_earlier_version("working", lambda other: other.practised_under)


def blank_input(
    attempt: Attempt, working: Working, blank: Blank, label: str, **looks: object
) -> None:
    step = attempt.step

    def enter(text: str) -> None:
        if attempt.step == step:  # a click on Check may have come in with it
            attempt.answers[blank] = text
            attempt.record(Checker(working, attempt.answers))

    bound(
        st.text_input, label, key=f"blank-{attempt.id}-{attempt.step}-{hash(blank)}",
        value=attempt.answers.get(blank, ""), on_change=enter, autocomplete="off", **looks,
    )  # fmt: skip


def show_mark(mark: Mark | None, start: str = "") -> None:
    if mark:
        sign, tone = ("✓", "good") if mark.verdict.is_accepted else ("✗", "bad")
        if mark.verdict in (Verdict.FOLLOWS, Verdict.OTHER_CONVENTION):
            sign, tone = "→", "aside"
        show(
            fragments.tag("b", f"{sign} {start}{mark.verdict.value}. "),
            mark.remark,
            kind=f"callout {tone}",
        )


def show_hints(attempt: Attempt, key: Blank | None, stages: list[list[hints.Hint]]) -> None:
    given = attempt.hints.get(key, 0)
    for stage in stages[:given]:
        show(*map(fragments.hint, stage), kind="callout aside")
    if given < len(stages):
        label = f"Hint: show {hints.STAGES[given]}"
        st.button(
            label, key=f"hint-{hash(key)}", size="small", on_click=attempt.take_hint, args=(key,)
        )


def question(attempt: Attempt, checker: Checker, candidate: Candidate | None) -> None:
    """One figure, with the lines that lead to it folded away beneath."""
    working = checker.working
    *lines, last = blanks(working, candidate)
    label = plain(hints.question_title(working, candidate))
    with st.container(gap="xsmall", key=f"question-{hash(last)}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            blank_input(attempt, working, last, label)
            is_open = st.toggle(
                "Lines and hints",
                last in attempt.hints or any(b in attempt.answers for b in lines),
                key=f"lines-{attempt.id}-{attempt.step}-{hash(last)}",
            )
        show_mark(checker.marks.get(last))
        if not is_open:
            return
        for place in dict.fromkeys(blank.branch for blank in lines):
            group = [blank for blank in lines if blank.branch == place]
            start = (
                f"{plain(hints.branch_name(candidate, place, 20))}: "
                if candidate and place is not None
                else ""
            )
            with st.container(
                horizontal=True,
                vertical_alignment="bottom",
                gap="xsmall",
                key=f"blanks-{hash((last, place))}",
            ):
                for blank in group:
                    blank_input(
                        attempt, working, blank, start + line_name(working, blank), width=104
                    )
            for blank in group:
                if (mark := checker.marks.get(blank)) and mark.verdict != Verdict.RIGHT:
                    show_mark(mark, f"{sentence_case(hints.line_title(working, blank))}: ")
        if (done := [b for b in lines if b in checker.marks]) and all(
            checker.marks[b].verdict == Verdict.RIGHT for b in done
        ):
            show(fragments.note(f"✓ {plural(len(done), 'line')} right so far."))
        show_hints(attempt, last, hints.hints(working, candidate))


def line_name(working: Working, blank: Blank) -> str:
    if blank.of_class is not None:
        return plain(working.examples.short_class(blank.of_class, 20))
    return hints.quantity(working, blank)


def decision(attempt: Attempt, checker: Checker) -> None:
    examples = checker.working.examples
    names = {
        Decision(a.name): f"Split on {examples.short_name(a.name)}" for a in examples.attributes
    }
    names |= {
        Decision(leaf_class=i): f"Make a leaf: {examples.short_class(i)}"
        for i in range(len(examples.classes))
    }
    if checker.working.node.is_empty:
        names[Decision()] = "Leave it unclassified"
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            chosen = st.selectbox(
                "What does ID3 do here?",
                list(names),
                None,
                names.__getitem__,
                key=f"decision-{attempt.id}-{attempt.step}",
            )
            st.button(
                "Check",
                f"check-{attempt.id}-{attempt.step}",
                type="primary",
                disabled=chosen is None,
                on_click=attempt.decide,
                args=(checker, chosen),
            )
        show_mark(attempt.refused)
        show_hints(attempt, None, hints.decision_hints(checker.working))


def own_steps(attempt: Attempt) -> Steps:
    """ID3's tree, until the student breaks a tie their own way."""
    if not attempt.choices:
        return Steps(cache.tree())
    return Steps(grow(cache.examples(), state.lesson().conventions, attempt.choices))


lesson = state.lesson()
attempts = state.progress().attempts_under(lesson.conventions)
attempt = attempts[-1]
story = "practice", lesson.tree_key, *attempt.choices.items()
steps = cache.cached(story, lambda: own_steps(attempt), "Growing the tree", private=True)
step = steps[attempt.step]
is_done = step.line == Line.DONE
working = cache.working(step.node, of_tree=story)

if is_done:
    say(summary(steps.tree))
else:
    say(
        f"Node {step.number:,}, {where(step.node)}. Fill in as many lines as you like, then decide."
    )
with st.container():
    show_mark(attempt.accepted, "Last node: ")
    if len(attempts) == 1 and not is_begun(attempt):
        work_elsewhere()
work, reference = st.container(key="practice-columns").columns([48, 52], gap="medium")
with work:
    if is_done:
        show(fragments.tag("b", "Your slips"), fragments.bullets(attempt.summary()))
    else:
        checker = Checker(working, attempt.answers)
        with st.container():  # always there, so that the boxes below keep their place and focus
            if first := checker.first_wrong:
                line = hints.line_title(working, first)
                show(f"The first line to look at again is {line}.", kind="callout bad")
        if step.node.size:
            for candidate in (None, *working.candidates[:MOST_QUESTIONS]):
                question(attempt, checker, candidate)
        if len(working.candidates) > MOST_QUESTIONS:
            show(fragments.note(f"Only the first {MOST_QUESTIONS} attributes have lines to fill."))
        decision(attempt, checker)
with reference:
    with st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
        fresh_exercise()
        attempt_controls(attempts)
    words = state.workspace().work.settings.get("story")
    story_note = fragments.note(words) if words else ""
    show(story_note, fragments.example_rows(working.examples, working.rows), kind="compact")
    tree_view(
        "practice", (story, step.number), None,
        lambda: window.so_far(steps, step.number - 1, step.node),
        None if is_done else step.node,
        is_waiting=lambda node: steps.first(node) >= step.number,
        height="250px", private=True,
    )  # fmt: skip
