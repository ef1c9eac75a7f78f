"""Plays one game of a course submission over the bot protocol. It runs under Python 2.7 and 3.

It starts in an empty scratch folder, with the game's seed in PYTHONHASHSEED. Its arguments are the
submission, the agent's file, its class, the flavour of grid, and the starter folder or "".

It prints the line in ARENA2048_HAND_OVER before it looks at the submission's code. The referee takes
a failure before that for its own, so no submission may be able to cause one.
"""

import errno
import os
import random
import shutil
import stat
import sys
import time
import traceback
import types

MYPY = False
if MYPY:
    from typing import IO, Any, Dict, Iterator, List, Optional, Tuple  # noqa: F401

DIRECTIONS = ["up", "down", "left", "right"]
CLUTTER = ["__MACOSX", "__pycache__", "node_modules"]
# Past any of these limits, a file is linked into the scratch folder and not copied.
MOST_COPIES = 1000
LARGEST_COPY = 4 << 20
MOST_COPIED_BYTES = 128 << 20
# A submission with more files and folders than this forfeits.
MOST_ENTRIES = 20000

# The errors in copying that come from the submission, and not from the machine.
OWN_ERRORS = (errno.ENAMETOOLONG, errno.ELOOP, errno.EEXIST, errno.EILSEQ)

BASE_AI = "class BaseAI(object):\n    def getMove(self, grid):\n        pass\n"

# Words in an error under Python 3 that give away code written for Python 2.
SIGNS_OF_PYTHON_2 = [
    "Missing parentheses in call to",
    "inconsistent use of tabs",
    "multiple exception types must be parenthesized",
    "parameters cannot be parenthesized",
] + [
    "'%s'" % name
    for name in (
        "Queue", "cPickle", "StringIO", "cStringIO", "sets", "__builtin__", "izip", "imap",
        "xrange", "raw_input", "unicode", "long", "cmp", "reduce", "maxint",
        "has_key", "iteritems", "itervalues", "iterkeys",
    )
]  # fmt: skip


def take_streams():
    # type: () -> Tuple[IO[str], IO[bytes]]
    """Keeps stdin and stdout for the protocol. What the submission prints goes to stderr."""
    requests, replies = os.fdopen(os.dup(0), "r"), os.fdopen(os.dup(1), "wb", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


class TooManyFiles(Exception):
    pass


def entries(root):
    # type: (str) -> Iterator[Tuple[str, str, os.stat_result]]
    """Each file and folder that can be read, with its place in the copy, and folders first."""
    waiting = [(root, "." if stat.S_ISDIR(os.stat(root).st_mode) else os.path.basename(root))]
    for source, place in waiting:
        try:
            found = os.stat(source)
            names = sorted(os.listdir(source)) if stat.S_ISDIR(found.st_mode) else []
        except OSError as error:
            # A link that leads nowhere is the submission's own affair.
            if source == root or not (os.path.islink(source) or error.errno == errno.EACCES):
                raise
            continue
        if source == root or not is_clutter(source):
            yield source, place, found
            if source == root or not os.path.islink(source):
                waiting.extend((os.path.join(source, n), os.path.join(place, n)) for n in names)
        if len(waiting) > MOST_ENTRIES:
            raise TooManyFiles("the submission has over %d files and folders" % MOST_ENTRIES)


def copy_here(root):
    # type: (str) -> List[str]
    """Copies the submission, so that whatever it writes is gone after the game."""
    copies = []  # type: List[str]
    room = MOST_COPIED_BYTES
    for source, copy, found in entries(root):
        if stat.S_ISDIR(found.st_mode) and copy != ".":
            os.mkdir(copy)
        elif stat.S_ISREG(found.st_mode) and os.access(source, os.R_OK):
            if len(copies) < MOST_COPIES and found.st_size <= min(LARGEST_COPY, room):
                shutil.copyfile(source, copy)
                copies.append(copy)
                room -= found.st_size
            else:
                os.symlink(source, copy)
    return copies


def is_clutter(path):
    # type: (str) -> bool
    name = os.path.basename(path)
    is_environment = os.path.exists(os.path.join(path, "pyvenv.cfg"))
    return name.startswith(".") or name in CLUTTER or is_environment


def read(path):
    # type: (str) -> bytes
    with open(path, "rb") as source:
        return source.read()


def seed_everything(files):
    # type: (List[str]) -> None
    seed = int(os.environ["PYTHONHASHSEED"])
    # numpy is slow to import, so only a submission that names it pays for that.
    if any(b"numpy" in read(path) for path in files if path.endswith(".py")):
        try:
            __import__("numpy").random.seed(seed)
        except ImportError:
            pass
    random.seed(seed)


def set_up(root):
    # type: (str) -> Optional[Exception]
    """Returns an error that the submission is to blame for, and raises any other."""
    # Otherwise a submission's own numpy.py would run here.
    sys.path[:] = [folder for folder in sys.path if folder]
    try:
        seed_everything(copy_here(root))
    except TooManyFiles as error:
        return error
    except EnvironmentError as error:
        if error.errno not in OWN_ERRORS:
            raise
        return error
    return None


def compile_file(path):
    # type: (str) -> types.CodeType
    return compile(read(path) + b"\n", path, "exec", 0, True)


def run_as(name, code):
    # type: (str, types.CodeType) -> Any
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = code.co_filename
    exec(code, module.__dict__)
    return module


def first_that_compiles(paths):
    # type: (List[str]) -> Optional[types.CodeType]
    """The course ships each file for both Pythons, and only one of the two may compile."""
    errors = []
    for path in filter(os.path.isfile, paths):
        try:
            return compile_file(path)
        except SyntaxError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return None


def provide(stem, folders, our_source):
    # type: (str, List[str], str) -> None
    """Makes the modules `stem` and `stem_3`, from the first folder that has either, else ours."""
    loaded = {}  # type: Dict[str, Any]
    for names in ([stem, stem + "_3"], [stem + "_3", stem]):
        found = (
            first_that_compiles([os.path.join(folder, name + ".py") for name in names])
            for folder in folders
        )
        code = next((code for code in found if code), None)
        code = code or compile(our_source, "<arena2048 %s>" % stem, "exec")
        if code.co_filename not in loaded:
            loaded[code.co_filename] = run_as(names[0], code)
        sys.modules[names[0]] = loaded[code.co_filename]


def grid_module(folders, name):
    # type: (List[str], str) -> Any
    our_source = os.environ.pop("ARENA2048_GRID")
    try:
        provide("Grid", folders, our_source)
    except SyntaxError as error:
        if not (error.filename or "").startswith(folders[-1] + os.sep):
            raise
        # The student's copy of the course's file need only compile if the agent imports it.
        sys.stderr.write("%s, so the grid is the arena's\n" % error)
        return run_as("arena2048_grid", compile(our_source, "<arena2048 Grid>", "exec"))
    return sys.modules[name]


def load(root, source, class_name, flavour, starter):
    # type: (str, str, str, str, str) -> Tuple[Any, Any]
    """The agent, and the class of grid that it expects."""
    top = os.getcwd()
    inner = os.path.basename(source) if source == root else os.path.relpath(source, root)
    path = os.path.join(top, inner)
    home = os.path.dirname(path)
    os.chdir(home)
    sys.argv[:] = [path]
    sys.path[:0] = [home, top] + ([starter] if starter else [])
    if not hasattr(time, "clock"):
        setattr(time, "clock", time.process_time)  # noqa: B010

    code = compile_file(path)
    folders = ([starter] if starter else []) + [home, top]
    provide("BaseAI", folders, BASE_AI)
    grids = grid_module(folders, "Grid_3" if "_3" in os.path.basename(path) else "Grid")
    if hasattr(grids, "RETURNS_PAIRS"):
        is_newer = class_name == "IntelligentAgent"
        setattr(grids, "RETURNS_PAIRS", is_newer if flavour == "auto" else flavour == "pairs")  # noqa: B010

    module = run_as(os.path.basename(path)[:-3].replace(".", "_"), code)
    if not hasattr(module, class_name):
        raise LookupError("%s has no class %s" % (inner, class_name))
    return getattr(module, class_name)(), grids.Grid


def answer(agent, grid_class, word, text):
    # type: (Any, Any, str, str) -> str
    grid = grid_class()
    grid.map = [[int(tile) for tile in row.split(",")] for row in text.split("/")]
    grid.size = len(grid.map)
    move = agent.getMove(grid)
    try:
        if word == "move" and not isinstance(move, bool) and move in (0, 1, 2, 3):
            return DIRECTIONS[int(move)]
        if word == "place":
            row, column = move
            if (int(row), int(column)) == (row, column):
                return "%d %d" % (row, column)
    except (TypeError, ValueError):
        pass
    # This is no reply of the protocol, so the referee quotes it.
    code = getattr(agent.getMove, "__code__", None)
    place = " at %s:%d" % (os.path.basename(code.co_filename), code.co_firstlineno) if code else ""
    return "getMove%s returned %.100r" % (place, move)


def describe_error(folders):
    # type: (List[str]) -> str
    """The error under way, at the last place in the submission's own files."""
    _, error, trace = sys.exc_info()
    places = [(frame[0], frame[1]) for frame in traceback.extract_tb(trace)]
    reason = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
        reason = error.msg
    text = "%s: %s" % (type(error).__name__, reason) if reason else type(error).__name__

    for folder in folders:
        own = [place for place in places if place[0].startswith(folder + os.sep)]
        if own:
            text = "%s:%s: %s" % (os.path.relpath(own[-1][0], folder), own[-1][1], text)
            break
    line = (getattr(error, "text", None) or "").lstrip()
    is_old = line.startswith("print ") or any(sign in text for sign in SIGNS_OF_PYTHON_2)
    if is_old and sys.version_info[0] > 2:
        text += '; this looks like Python 2, so try python = "python2.7"'
    return text


def main():
    # type: () -> None
    requests, replies = take_streams()
    root, source, class_name, flavour, starter = sys.argv[1:]
    # In a sandbox, the submission itself may lie within the folder that we start in.
    os.mkdir("submission")
    os.chdir("submission")
    folders = [os.getcwd()] + ([starter] if starter else [])

    def say(line):
        # type: (str) -> None
        line = " ".join(line.split()) + "\n"
        replies.write(line if isinstance(line, bytes) else line.encode("utf-8", "replace"))

    own_error = set_up(root)
    say(os.environ.pop("ARENA2048_HAND_OVER"))
    try:
        if own_error:
            raise own_error
        agent, grid_class = load(root, source, class_name, flavour, starter)
        for line in iter(requests.readline, ""):
            word, _, rest = line.strip().partition(" ")
            if word == "arena":
                say("ready")
            elif word in ("move", "place"):
                fields = dict(field.split("=", 1) for field in rest.split())
                say(answer(agent, grid_class, word, fields["grid"]))
            elif word == "quit":
                break
    except BaseException:
        traceback.print_exc()
        is_alone = source == root and isinstance(sys.exc_info()[1], ImportError)
        hint = "; to run it with the files beside it, give its folder as `path`" if is_alone else ""
        say("error " + describe_error(folders) + hint)
    # Threads that the submission left running must not keep us.
    os._exit(0)


main()
