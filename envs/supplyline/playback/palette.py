"""The colours of every picture."""

Colour = tuple[int, int, int]

# Told apart under the common kinds of colour blindness, for as long as ten colours can be.
SIDES: list[Colour] = [
    (204, 62, 48),
    (44, 84, 190),
    (226, 160, 28),
    (28, 140, 108),
    (134, 82, 170),
    (84, 178, 214),
    (206, 116, 166),
    (122, 86, 52),
    (128, 140, 44),
    (84, 88, 96),
]
TERRAIN: dict[str, Colour] = {
    "clear": (236, 232, 214),
    "forest": (168, 198, 150),
    "hills": (216, 196, 152),
    "mountains": (164, 150, 138),
    "swamp": (172, 198, 190),
    "desert": (242, 222, 166),
    "sea": (200, 228, 236),
    "impassable": (118, 118, 124),
}
RIVER: Colour = (88, 150, 208)
CANAL: Colour = (52, 112, 176)
NEUTRAL: Colour = (214, 214, 218)
BORDER: Colour = (92, 84, 92)
TRANSPORT: Colour = (112, 98, 86)
INK: Colour = (34, 34, 38)
PAPER: Colour = (252, 251, 247)
STRENGTH: Colour = (120, 224, 120)
SUPPLY: Colour = (255, 214, 64)
