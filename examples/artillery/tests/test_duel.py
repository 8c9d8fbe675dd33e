def test_the_second_players_keys_work_only_when_he_plays(retro_boot):
    for players, angle in ("1", 45), ("2", 46):
        pc = retro_boot("artillery", seed=1)
        pc.key(players)
        pc.key("Up")
        assert pc.text()[5].startswith(f"angle {angle}")


def test_the_computer_beats_a_player_who_does_nothing(retro_boot):
    pc = retro_boot("artillery", seed=3)
    pc.key("1")
    pc.wait(60 * 70)
    pc.expect("Gold wins")
