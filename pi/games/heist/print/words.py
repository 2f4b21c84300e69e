"""What the Garden Heist kit says on its first three pages."""

from pi.print.booklet import Section

NEEDS: Section = (
    "You need",
    (
        "White matt card, 200 to 250 g/m², a colour printer, scissors, a glue stick, tape, a ruler, a hole "
        "punch and an empty cereal box or two.",
        "Print on one side, at 100% or “actual size”, never “fit to page”. The first three pages can be "
        "plain paper.",
        "An adult does the cutting. The small parts are not for children under three.",
    ),
)
BUILDING: Section = (
    "Join the board",
    (
        "1. Cut out each tile along its black line, keeping the hatched flaps. Cut out the white holes "
        "too: the camera sees the table through them when a spot is lifted.",
        "2. Lay tile 1 down. Glue 2 and 3 on its flaps so that the halves of the purple diamonds meet.",
        "3. Add tile 4, then 5 and 6, in the same way.",
        "4. Tape the seams from behind, and leave the board under books until it lies flat.",
    ),
)
THE_REST: Section = (
    "Make the rest",
    (
        "Each later sheet has its steps at the top. Folds come out crisp if you score them first along a "
        "ruler.",
    ),
)
SETTING_UP: Section = (
    "Set the table",
    (
        "1. Use a table or cloth that is neither green nor yellow. Lay the path against the kerb at the "
        "board's front edge, and put the house at its far end.",
        "2. Stand a hiding spot in each hole, yellow on yellow and green on green, squarely facing the "
        "house.",
        "3. Stand the trash can on the path by the house, and heap the tokens beside it.",
        "4. Put your score markers on 0, and the finish line just after the space with a row of as many "
        "raccoons as players.",
    ),
)
WITH_THE_REFEREE: Section = (
    "With the referee",
    (
        "The six mosaic slabs tell the camera that this is the printed garden, so you need not tap its "
        "corners, holes or paths. Keep them free of tape, and do not laminate the board: it would shine.",
    ),
)
PLAYING: tuple[Section, ...] = (
    (
        "The idea",
        (
            "Hungry raccoons are creeping up on the trash can. One player is the gardener and sits behind "
            "the house; everyone else is a raccoon. You take turns at gardening, and the most points win.",
        ),
    ),
    (
        "A round",
        (
            "1. The gardener holds the window shut, and chants out loud: “1, 2, 3 – Who sneaks by?”",
            "2. Meanwhile every raccoon must move. Come in behind any spot of the back row, A. After that, "
            "go along one line of stones, in any direction. From the front row, D, you may step onto the "
            "path.",
            "3. The window opens: hands off! Anyone behind a yellow spot has found food, and must munch "
            "aloud and rub their paws for the gardener to see.",
            "4. Did you stand still, jump too far, or not come in? Take your raccoon off. You win nothing "
            "this round, and start again at the back.",
            "5. Looking only through the window, the gardener picks one spot, and a raccoon lifts it. Each "
            "raccoon behind it earns the gardener a token, and starts again at the back. It keeps its own "
            "tokens.",
            "6. Each raccoon still hidden behind a yellow spot takes a token. A raccoon on the path is "
            "safe, and has the trash can; several can share it.",
        ),
    ),
)
NEW_GARDENER: Section = (
    "A new gardener",
    (
        "Play rounds until someone has the trash can, or anyone holds five tokens or more. Then all score a "
        "point for each token, and three more for the trash can. Return the tokens and clear the garden. The "
        "next player is the gardener.",
    ),
)
VARIANTS: Section = (
    "Other ways to play",
    (
        "Two players: leave out the last spot of each row (A5, B4, C3 and D2).",
        "Five players: the oldest scores with grey, and sneaks with the piece of whoever is gardening.",
        "High Five: raccoons behind the same spot must slap hands. If they are not found, each takes one "
        "token, or two in all behind a yellow spot.",
        "Wobbly benches: put a bench behind any two spots. Whoever hides there must stand on it.",
    ),
)
RULINGS: Section = (
    "Our own rulings",
    (
        "The layout of this garden and its finish lines are ours. So are these: the gardener picks in "
        "every round, a raccoon that went wrong cannot be caught, and changing spot after the window opens "
        "is going wrong too, but does not save you from a pick of the spot you left.",
    ),
)
