"""The help's words about the world's file."""

import retro


def test_the_help_names_the_file_and_only_the_host_tells_its_path(tmp_path, monkeypatch):
    frames = []
    for home in (tmp_path / "one", tmp_path / "another"):
        monkeypatch.setenv("RETRO_HOME", str(home))
        pc, told = retro.boot("blobbos", seed=1), []
        pc._live.tell = told.append
        pc.key("F1")
        assert "GAME.DAT, in the folder blobbos" in " ".join(pc.text())
        assert "you can edit it" in " ".join(pc.text())
        assert told == [f"The world is kept in {home / 'blobbos' / 'GAME.DAT'}"]
        frames.append(pc.frame())
    assert (frames[0] == frames[1]).all()
