def test_a_full_column_is_refused(retro_boot):
    pc = retro_boot("fourinarow", players="human,human")
    pc.type("4444444")
    pc.expect("That column has no room left.")
