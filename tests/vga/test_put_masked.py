"""Drawing an image through a mask."""

import numpy as np
import pytest

from vga import Adapter, Canvas, Rect


@pytest.mark.parametrize(("mode", "highest"), [(0x101, 255), (0x12, 15)])
def test_any_colour_is_drawn_where_the_mask_is_true_and_inside_the_viewport(mode, highest):
    adapter = Adapter()
    screen = Canvas(adapter)
    adapter.set_mode(mode)
    screen.clear(7)
    image = np.array([[1, 255, 0], [2, 3, 4]], np.uint8)
    mask = np.array([[True, True, True], [True, False, True]])
    with screen.viewport(Rect.sized(10, 10, 5, 5)):
        screen.put_masked(-1, 0, image, mask)
    assert screen.get_image(Rect.sized(9, 10, 3, 2)).tolist() == [[7, highest, 0], [7, 7, 4]]
