"""embed.c in Python. Run it as: python3 embed.py path/to/libdodo.so"""
import ctypes as c
import sys
from typing import Any

MISSION = b"""START_DRUG_RUN
:watch
WAIT 250
HAS_DRUG_PLANE_BEEN_SHOT_DOWN
GOTO_IF_FALSE @watch
ADD_SCORE 0 45000
"""
ADD_SCORE, DRUG_RUN, EVENT_SHOT_DOWN = 0x0109, 3, 3


def struct(**fields: Any) -> Any:
    return type("struct", (c.Structure,), {"_fields_": list(fields.items())})


# The library fills more fields than these two, so the rest is room for them.
Error = struct(status=c.c_int, message=c.c_char * 1024, rest=c.c_char * 3072)
File = struct(name=c.c_char_p, bytes=c.c_char_p, size=c.c_size_t)
Point = struct(x=c.c_double, y=c.c_double, z=c.c_double)
Pose = struct(kind=c.c_int, index=c.c_int, position=Point, forward=Point, hit=c.c_bool)
Field = struct(name=c.c_char_p, text=c.c_char_p, number=c.c_double, flags=c.c_bool * 2)
# The library makes these two, so it is enough to declare them up to the fields that are used.
Event = struct(kind=c.c_int, frame=c.c_int64, time=c.c_int64)
Call = struct(game=c.c_void_p, op=c.c_void_p, negated=c.c_bool, result=c.c_bool, count=c.c_int,
              thread_id=c.c_int64, private=c.c_void_p * 2, values=c.c_int32 * 3 * 2)


class Pointer(c.c_void_p):
    """ctypes would turn a plain c_void_p into an int, and pass that on as 32 bits."""


library = c.CDLL(sys.argv[1])
error = Error()
money = 0


def ask(name: str, returns: Any, *arguments: Any) -> Any:
    function = getattr(library, "dodo_" + name)
    function.restype = returns
    return function(*arguments)


def do(name: str, *arguments: Any, returns: Any = c.c_bool) -> Any:
    """Calls a function that can fail."""
    return ask(name, returns, *arguments, c.byref(error)) or sys.exit(error.message.decode())


@c.CFUNCTYPE(c.c_bool, c.c_void_p, c.POINTER(Call), c.c_void_p)
def add_score(_user: Any, call: Any, _error: Any) -> bool:
    global money
    money += call.contents.values[1][0]
    return True


@c.CFUNCTYPE(c.c_bool, c.c_void_p, c.POINTER(Event), c.c_void_p)
def announce(_user: Any, event: Any, _error: Any) -> bool:
    print(f"shot down at {event.contents.time} ms")
    return True


game = do("new", ask("opcodes", Pointer), None, returns=Pointer)
do("load_bytes", game, c.byref(File(b"watch.sasm", MISSION, len(MISSION))), -1, 0)
do("define", game, ADD_SCORE, add_score, None)
do("listen", game, 1 << EVENT_SHOT_DOWN, announce, None)
do("step", game, c.c_int64(900))
saved = do("save", game, returns=Pointer)

for shoots in False, True:
    do("restore", game, saved)
    if shoots:
        plane = Pose()
        do("aircraft", game, DRUG_RUN, 1, c.byref(plane))
        do("fire_rocket", game, plane.position, plane.forward)
    do("join", game, c.c_int64(4000))
    state = ask("flight_name", c.c_char_p, ask("flight", c.c_int, game, DRUG_RUN))
    print(f"{state.decode()}, with ${money}")

weapons = do("read_weapons", None, None, None, returns=Pointer)
names: list[str] = []
while row := ask("row_at", Pointer, weapons, c.c_size_t(len(names))):
    field = Field()
    ask("row_field", c.c_bool, row, b"name", c.byref(field))
    names.append(field.text.decode())
print("weapons:", *names)

ask("free_weapons", None, weapons)
ask("free_snapshot", None, saved)
ask("close", None, game)
