from retro.ui.document import Document
from retro.ui.help import controls_table


def test_a_stroke_is_undone_and_redone_as_one():
    document = Document("a")
    for value in "bc":
        document.change(value, stroke=True)
    document.end_stroke()
    document.change("d", stroke=True)
    assert [(document.undo(), document.value) for _ in range(3)] == [(True, "c"), (True, "a"), (False, "a")]
    assert [(document.redo(), document.value) for _ in range(3)] == [(True, "c"), (True, "d"), (False, "d")]


def test_a_change_after_an_undo_drops_what_could_be_redone_and_no_change_is_no_step():
    document = Document("a")
    document.change("b")
    document.undo()
    document.change("a")
    assert (document.can_undo, document.can_redo) == (False, True)
    document.change("c")
    assert (document.can_undo, document.can_redo) == (True, False)


def test_work_is_saved_whenever_it_is_as_it_was_written():
    document = Document("a", saved=False)
    assert not document.is_saved
    document.mark_saved()
    document.change("b")
    assert not document.is_saved
    document.undo()
    assert document.is_saved


def test_the_meanings_of_controls_stand_under_one_another():
    controls = [("Tab", "The next unit that can act"), ("Cursor keys", "Move")]
    assert controls_table(controls, 30) == [
        "Tab          The next unit",
        "             that can act",
        "Cursor keys  Move",
    ]
