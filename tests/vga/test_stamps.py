from vga import Adapter, Canvas, Rect

BOX = Rect.sized(8, 8, 40, 20)


def canvas():
    adapter = Adapter()
    adapter.set_mode(0x12)
    return Canvas(adapter)


def draw_sign(screen, word):
    screen.bar(BOX, 1)
    screen.text(10, 10, word, 14)


def draw_framed_sign(screen, word):
    screen.stamp(BOX, draw_sign, word)
    screen.rectangle(BOX, 4)


def test_a_stamp_gives_the_pixels_and_strings_of_drawing():
    stamped, drawn = canvas(), canvas()
    for word, window in [("one", stamped.rect), ("two", stamped.rect), ("one", Rect(5, 5, 30, 99))] * 2:
        with stamped.viewport(window), drawn.viewport(window):
            stamped.stamp(BOX, draw_framed_sign, word)
            draw_sign(drawn, word)
            drawn.rectangle(BOX, 4)
        assert (stamped.pixels == drawn.pixels).all()
        assert stamped.labels() == drawn.labels() != []


def test_only_the_latest_stamps_are_kept():
    screen, drawn = canvas(), []

    def note(_, n):
        drawn.append(n)

    for n in [*range(600), 599, 0]:
        screen.stamp(BOX, note, n)
    assert drawn == [*range(600), 0]


def test_the_same_words_on_another_ground_keep_that_ground():
    screen = canvas()
    for ground in (1, 2):
        screen.clear(ground)
        screen.text(0, 0, "a", 15)
        assert set(screen.pixels.ravel().tolist()) == {ground, 15}
