GIVEN = """
Abel Ada Aiko Alma Amos Anouk Basil Bea Bruno Calla Cass Cleo Cyrus Dara Desmond Dot Edda Elio Enzo Esme Farid Fern
Flora Gil Greta Gus Hana Hugo Ida Idris Imani Ines Ivo Jonah Juno Kit Kofi Lars Leda Lou Mabel Mateo Mina Nell Nico
Noor Olive Omar Otis Pia Priya Quill Remy Ruth Sana Silas Tess Theo Uma Viggo Wren Xia Yusuf Zora
""".split()  # noqa: SIM905
FAMILY = """
Abara Achterberg Alder Banerjee Bellweather Brandt Calloway Castell Crane Dacosta Delacroix Dunmore Eastlake Ekwueme
Fairley Ferreira Finch Galloway Grimaldi Haddad Halloran Hoshino Ibarra Iversen Jessop Kaminski Keel Kuroda Lacey
Lindqvist Loomis Maddox Marchetti Mbeki Nakamura Navarro Oakes Okafor Pell Penhale Quintero Rafferty Rahimi Sandoval
Sato Sorrel Tamura Thackeray Trask Underhill Valdez Varga Wexler Whitlock Yardley Yoon Zabel Zielinski Ashby
""".split()  # noqa: SIM905


def name_of(arrival: int) -> str:
    """A different name for every arrival. The two lists' lengths share no factor, so every pairing comes round."""
    generation = arrival // (len(GIVEN) * len(FAMILY))
    name = f"{GIVEN[arrival * 27 % len(GIVEN)]} {FAMILY[arrival * 23 % len(FAMILY)]}"
    return f"{name} {generation + 1}" if generation else name
