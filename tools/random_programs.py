"""Seeded random BASIC programs. Each is of one kind, so that a wrong time points at its cause."""

import random
from collections.abc import Callable

Maker = Callable[[random.Random], list[str]]

WORDS = ["a", "to", "one", "plus", "seven", "ten line", "the quick brown fox", "1234567890"]
MOVES = ["{down}", "{up}", "{left}", "{right}", "{home}", "{reverse on}", "{reverse off}", "{red}"]


def program(kind: str, seed: int) -> str:
    rows = KINDS[kind](random.Random(f"{kind} {seed}"))
    return "".join(f"{10 * at} {row}\n" for at, row in enumerate(rows, 1))


def repeated(times: int, rows: list[str]) -> list[str]:
    return [f"fori=1to{times}", *rows, "next"]


def number(dice: random.Random, depth: int = 2) -> str:
    if depth == 0:
        return dice.choice(["a", "b", "i", "c%", "d(3)", "2", "17", "255", ".5", "3.25", "1e3"])
    left, right = number(dice, depth - 1), number(dice, dice.randrange(depth))
    function = dice.choice(["abs", "int", "sgn", "sin", "cos", "atn", "rnd"])
    forms = [f"{left}{sign}{right}" for sign in "+-*"] + [
        f"({left}{dice.choice(['<', '>', '=', '<>'])}{right})",
        f"{left}/(1+abs({right}))",
        f"{function}(1+abs({left}))",
        f"{dice.choice(['sqr', 'log'])}(1+abs({left}))",
        f"(i {dice.choice(['and', 'or'])} {dice.randrange(256)})",
        f"peek({dice.randrange(3072, 4000)})",
        f"-({left})",
    ]
    return dice.choice(forms)


def arithmetic(dice: random.Random) -> list[str]:
    rows = [f"{dice.choice(['x', 'y1', 'e(i)', 'f(2,1)'])}={number(dice)}" for _ in range(5)]
    return [
        f"a={dice.uniform(-9, 9):.3f}:b=40:c%=7:d(3)=.1:dime(40):x=rnd(-1)",
        *repeated(20, rows),
    ]


def flow(dice: random.Random) -> list[str]:
    forms = [
        "gosub20",
        f"on(i and 1)+{dice.randrange(3)}gosub20,30",
        f"ifi>{dice.randrange(30)}thenx=1:y=2:elsey=3",
        f"forj=1to{dice.randrange(1, 9)}step2:fork=1to2:nextk,j",
        "j=0:do:j=j+1:loopuntilj>2",
        "j=0:dowhilej<3:j=j+1:ifj=2thenexit:elseloop",
        "restore:readx,x$,y",
        "x=fnf(i)",
        "x=1/0",
        "rem nothing to do",
    ]
    start = ["trap40:deffnf(x)=x*2:goto50", "return", "x=i:return", "resumenext:data1,two,3.5"]
    return [*start, *repeated(30, dice.choices(forms, k=5))]


def string(dice: random.Random, depth: int = 2) -> str:
    if depth == 0:
        return dice.choice(["a$", "b$", "c$(1)", f'"{dice.choice(WORDS)}"', "str$(i)", "hex$(i)"])
    inner, count = string(dice, depth - 1), dice.randrange(1, 9)
    return dice.choice(
        [
            f"{inner}+{string(dice, 0)}",
            f"{dice.choice(['left$', 'right$', 'mid$'])}({inner},{count})",
            f"mid$({inner},{count},2)",
            f"chr$(65+len({inner}))",
        ]
    )


def strings(dice: random.Random) -> list[str]:
    def row() -> str:
        left, right = string(dice), string(dice, 0)
        forms = [f"x$={left}", f"c$(2)={left}", f"x={left}<{right}", f"x=instr({left},{right})"]
        return dice.choice([*forms, f"x=val({left})", f"x=asc({right})", "x=fre(0)"])

    return ['a$="hello":b$="12.5"+"0":c$(1)=a$+b$', *repeated(30, [row() for _ in range(5)])]


def printing(dice: random.Random) -> list[str]:
    def item() -> str:
        word = f'"{dice.choice(WORDS)}"'
        gap = f"{dice.choice(['tab', 'spc'])}({dice.randrange(30)})"
        return dice.choice([word, word, "i", "i/7", gap, f'"{dice.choice(MOVES)}"'])

    def row() -> str:
        char = f'char,{dice.randrange(40)},{dice.randrange(25)},"{dice.choice(WORDS)}"'
        items = "print" + "".join(item() + dice.choice(";;,") for _ in range(3))
        return dice.choice([items, items, items[:-1], char])

    return repeated(20, [row() for _ in range(4)])


def using(dice: random.Random) -> list[str]:
    numeric = ["###", "####.##", "+##.#", "##.##-", "$###.##", "#$##.#", "##,###", "#.##^^^^"]

    def row() -> str:
        value = dice.choice(["i", "i/7", "-i*3.5", "i*1000", "0"])
        text = f'"{dice.choice(["#####", "=#######", ">####"])}";"{dice.choice(WORDS)}"'
        field = f'"{dice.choice(["", "sum "])}{dice.choice(numeric)}";{value}'
        return "printusing" + dice.choice([field, field, text]) + dice.choice(["", ";"])

    return repeated(12, ['print"{home}";', *(row() for _ in range(4))])


def editor(dice: random.Random, extras: list[str]) -> list[str]:
    """Printing in a window of any size."""
    left, top = dice.choice([0, dice.randrange(36)]), dice.choice([0, dice.randrange(24)])
    right = dice.choice([39, min(left + 3, 39), dice.randrange(left + 1, 40)])
    bottom = dice.choice([24, top, dice.randrange(top, 25)])
    window = f"poke2021,{bottom}:poke2022,{top}:poke2023,{left}:poke2024,{right}"
    pieces = [*WORDS, *MOVES[:4], "{return}", *extras]
    rows = [f'print"{"".join(dice.choices(pieces, k=4))}";' for _ in range(2)]
    return [window + ':print"{clear}";', *repeated(15, rows)]


def windows(dice: random.Random) -> list[str]:
    return editor(dice, ["{return}", "{clear}"])


def inserting(dice: random.Random) -> list[str]:
    window, *rows = editor(dice, ["{delete}", "{insert}x"])
    return [window, *(['print"{esc}a";'] if dice.random() < 0.7 else []), *rows]


def escapes(dice: random.Random) -> list[str]:
    return editor(dice, [f"{{esc}}{letter}" for letter in "dijkopqvw"])


def drawing(
    dice: random.Random, times: int, row: Callable[[], str], setup: str = "rem"
) -> list[str]:
    return [f"graphic{dice.randrange(1, 5)},1", setup, *repeated(times, [row(), row()])]


def point(dice: random.Random) -> str:
    """One in three may be off the screen."""
    width, height = dice.choice([(160, 200), (160, 200), (400, 260)])
    return f"{dice.randrange(width)},{dice.randrange(height)}"


def lines(dice: random.Random) -> list[str]:
    def row() -> str:
        polar = f"{dice.randrange(30)};{dice.randrange(360)}"
        to = dice.choice([point(dice), polar, f"+{dice.randrange(9)},+{dice.randrange(9)}"])
        char = f'char1,{dice.randrange(30)},{dice.randrange(25)},"{dice.choice(WORDS)}"'
        start = point(dice)
        forms = [f"draw1,{start}to{to}", f"draw,{start}", f"locate{start}:drawto{to}"]
        return dice.choice([*forms, char, f"locate{start}:x=rdot(2)"])

    return drawing(dice, 20, row, dice.choice(["rem", "rem", "scale1"]))


def boxes(dice: random.Random) -> list[str]:
    def row() -> str:
        size = f"+{dice.randrange(25)},+{dice.randrange(25)}"
        angle = dice.choice([0, 0, 90, dice.randrange(360)])
        return f"locate{point(dice)}:box1,+0,+0,{size},{angle},{dice.randrange(2)}"

    return drawing(dice, 5, row)


def circles(dice: random.Random) -> list[str]:
    def row() -> str:
        start, end, turn = (dice.choice([0, dice.randrange(360)]) for _ in range(3))
        radii = f"{dice.randrange(60)},{dice.randrange(60)}"
        step = dice.choice([2, 10, 45, 120])
        return f"circle1,{point(dice)},{radii},{start},{end},{turn},{step}"

    return drawing(dice, 3, row)


def painting(dice: random.Random) -> list[str]:
    def row() -> str:
        centre, radius = f"{dice.randrange(160)},{dice.randrange(200)}", dice.randrange(4, 16)
        return f"scnclr:circle1,{centre},{radius},{radius},,,,30:paint1,{centre}"

    return drawing(dice, 1, row)


def shapes(dice: random.Random) -> list[str]:
    def area() -> str:
        return f"+{dice.randrange(24)},+{dice.randrange(20)}"

    def row() -> str:
        put = f"gshapea$,{point(dice)},{dice.randrange(5)}"
        return dice.choice([put, put, f"locate{point(dice)}:sshapeb$,+0,+0,{area()}"])

    return drawing(dice, 4, row, f'char1,0,0,"shape":locate0,0:sshapea$,0,0,{area()}')


KINDS: dict[str, Maker] = {
    maker.__name__: maker
    for maker in (arithmetic, flow, strings, printing, using, windows, inserting, escapes)
    + (lines, boxes, circles, painting, shapes)
}
