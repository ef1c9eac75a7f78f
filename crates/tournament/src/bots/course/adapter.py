"""Plays one game of a course submission over the bot protocol. It runs under Python 2.7 and 3.

It starts in an empty scratch folder, with the game's seed in PYTHONHASHSEED. Its arguments are the
submission, the agent's file, its class, the flavour of grid, and the starter folder or "".

It prints the line in ARENA2048_HAND_OVER before it looks at the submission's code. The referee takes
a failure before that for its own, so no submission may be able to cause one.
"""

import errno
import os
import random
import re
import shutil
import stat
import sys
import time
import traceback
import types

MYPY = False
if MYPY:
    from typing import IO, Any, Callable, Dict, Iterator, List, Optional, Tuple  # noqa: F401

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

# Beside the copy of the submission. Workers that it spawns import from these too, so they hold real
# files: our stand-ins for the course's modules, and links to the Grid and BaseAI that were chosen.
OUR_MODULES, CHOSEN_MODULES = os.path.abspath("course"), os.path.abspath("chosen")

# After this many seconds of loading, we say where the submission is.
SLOW_LOAD = 2.0
# How often we look for a new deadline, in seconds.
LONGEST_NAP = 0.05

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


def write_our_modules():
    # type: () -> None
    sources = {"BaseAI": BASE_AI}
    for stem in ("Grid", "ComputerAI", "Displayer", "GameManager"):
        sources[stem] = os.environ.pop("ARENA2048_" + stem.upper())
    sources["BaseDisplayer"] = sources["Displayer"]
    os.mkdir(CHOSEN_MODULES)
    os.mkdir(OUR_MODULES)
    for stem, source in sources.items():
        for name in (stem + ".py", stem + "_3.py"):
            with open(os.path.join(OUR_MODULES, name), "w") as module:
                module.write(source)


def set_up(root):
    # type: (str) -> Optional[Exception]
    """Returns an error that the submission is to blame for, and raises any other."""
    # Otherwise a submission's own numpy.py would run here.
    sys.path[:] = [folder for folder in sys.path if folder]
    write_our_modules()
    if sys.version_info[0] > 2:
        __import__("faulthandler").enable()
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


def link_as(name, path):
    # type: (str, str) -> None
    link = os.path.join(CHOSEN_MODULES, name + ".py")
    if hasattr(os, "fork") and not os.path.lexists(link):
        os.symlink(path, link)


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


def provide(stem, folders):
    # type: (str, List[str]) -> None
    """Makes the modules `stem` and `stem_3`, from the first folder that has either, else ours."""
    loaded = {}  # type: Dict[str, Any]
    for names in ([stem, stem + "_3"], [stem + "_3", stem]):
        found = (
            first_that_compiles([os.path.join(folder, name + ".py") for name in names])
            for folder in folders
        )
        code = next((code for code in found if code), None) or our_module(stem)
        if code.co_filename not in loaded:
            loaded[code.co_filename] = run_as(names[0], code)
        sys.modules[names[0]] = loaded[code.co_filename]
        link_as(names[0], code.co_filename)


def our_module(stem):
    # type: (str) -> types.CodeType
    return compile_file(os.path.join(OUR_MODULES, stem + ".py"))


def grid_module(folders, name):
    # type: (List[str], str) -> Any
    try:
        provide("Grid", folders)
    except SyntaxError as error:
        if not (error.filename or "").startswith(folders[-1] + os.sep):
            raise
        # The student's copy of the course's file need only compile if the agent imports it.
        sys.stderr.write("%s, so the grid is the arena's\n" % error)
        return run_as("arena2048_grid", our_module("Grid"))
    return sys.modules[name]


def load(path, class_name, flavour, starter):
    # type: (str, str, str, str) -> Tuple[Any, Any]
    """The agent, and the class of grid that it expects."""
    top, home = os.getcwd(), os.path.dirname(path)
    os.chdir(home)
    sys.argv[:] = [path]
    sys.path[:0] = [CHOSEN_MODULES, home, top] + ([starter] if starter else [])
    between = home
    while between.startswith(top + os.sep):
        between = os.path.dirname(between)
        sys.path.append(between)
    sys.path.append(OUR_MODULES)
    if not hasattr(time, "clock"):
        setattr(time, "clock", time.process_time)  # noqa: B010
    usual_flavour = "pairs" if class_name == "IntelligentAgent" else "numbers"
    os.environ["ARENA2048_FLAVOUR"] = usual_flavour if flavour == "auto" else flavour

    code = compile_file(path)
    folders = ([starter] if starter else []) + [home, top]
    provide("BaseAI", folders)
    grids = grid_module(folders, "Grid_3" if "_3" in os.path.basename(path) else "Grid")

    name = os.path.basename(path)[:-3].replace(".", "_")
    link_as(name, path)
    module = run_as(name, code)
    if not hasattr(module, class_name):
        raise LookupError("it has no class " + class_name)
    agent = getattr(module, class_name)()
    if not hasattr(agent, "getMove"):
        raise LookupError(class_name + " has no method getMove")
    return agent, grids.Grid


def answer(agent, grid_class, word, fields, places):
    # type: (Any, Any, str, Dict[str, str], Places) -> str
    grid = grid_class()
    grid.map = [[int(tile) for tile in row.split(",")] for row in fields["grid"].split("/")]
    grid.size = len(grid.map)
    move = agent.getMove(grid)
    why = ""
    try:
        if word == "move" and not isinstance(move, bool) and move in (0, 1, 2, 3):
            direction = DIRECTIONS[int(move)]
            is_idle_allowed = fields["allow_idle_moves"] == "true" and "0" in re.split(
                "[,/]", fields["grid"]
            )
            if is_idle_allowed or direction in fields["legal"].split(","):
                return direction
            why = ", and %s moves nothing" % direction
        if word == "place":
            row, column = move
            if (int(row), int(column)) == (row, column):
                return "%d %d" % (row, column)
    except (TypeError, ValueError):
        pass
    # This is no reply of the protocol, so the referee quotes it.
    code = getattr(agent.getMove, "__code__", None)
    place = code and places.last_of([(code.co_filename, code.co_firstlineno)])
    if code and code.co_filename.endswith(("BaseAI.py", "BaseAI_3.py")):
        return "%s has no getMove of its own" % places.of_class()
    return "getMove at %s returned %.100r%s" % (place or places.of_class(), move, why)


class Places(object):
    """Names a file and a line of the submission."""

    def __init__(self, folders, agent_file, class_name):
        # type: (List[str], str, str) -> None
        self.folders, self.agent_file, self.class_name = folders, agent_file, class_name

    def last_of(self, places):
        # type: (List[Tuple[str, Any]]) -> Optional[str]
        """The last that is the submission's own, or failing that the starter's."""
        for folder in self.folders:
            own = [place for place in places if place[0].startswith(folder + os.sep)]
            if own:
                return "%s:%s" % (os.path.relpath(own[-1][0], folder), own[-1][1])
        return None

    def of_class(self):
        # type: () -> Optional[str]
        text = read(self.agent_file) if os.path.isfile(self.agent_file) else b""
        found = re.search(b"(?m)^class[ \t]+" + self.class_name.encode() + b"\\b", text)
        line = 1 + text.count(b"\n", 0, found.start() if found else 0)
        return self.last_of([(self.agent_file, line)])


class SlowTurns(object):
    """Says where the submission is just before its time is up, since it is then killed."""

    def __init__(self, places, say):
        # type: (Places, Callable[[str], None]) -> None
        self.places, self.say = places, say
        self.deadline = None  # type: Optional[float]
        # Unlike `threading`, this keeps the thread out of the submission's sight.
        threads = __import__("_thread" if sys.version_info[0] > 2 else "thread")
        threads.start_new_thread(self.watch, (threads.get_ident(),))

    def allow(self, seconds):
        # type: (float) -> None
        """0 is no limit."""
        self.deadline = time.time() + seconds if seconds else None

    def watch(self, main_thread):
        # type: (int) -> None
        told = None
        while True:
            deadline = self.deadline
            left = deadline - time.time() if deadline and deadline != told else LONGEST_NAP
            if left > 0:
                time.sleep(min(left, LONGEST_NAP))
                continue
            told, stack = deadline, traceback.extract_stack(sys._current_frames()[main_thread])
            place = self.places.last_of([(frame[0], frame[1]) for frame in stack])
            if place:
                self.say("# still at " + place)


def print_traceback():
    # type: () -> None
    """Leaves out our own frames."""
    kind, error, trace = sys.exc_info()
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace)


def describe_error(places):
    # type: (Places) -> str
    """The error under way, at the last place in the submission's own files."""
    _, error, trace = sys.exc_info()
    passed = [(frame[0], frame[1]) for frame in traceback.extract_tb(trace)]
    reason = str(error)
    if isinstance(error, SyntaxError):
        passed.append((error.filename or "", error.lineno or 0))
        reason = error.msg
    text = "%s: %s" % (type(error).__name__, reason) if reason else type(error).__name__
    text = "%s: %s" % (places.last_of(passed) or places.of_class(), text)

    module = re.search("No module named '?(\\w+)", reason)
    for folder, inner, names in os.walk(places.folders[0]) if module else []:
        alike = [it for it in inner + names if module and re.match(module.group(1) + "\\b", it)]
        if alike:
            place = os.path.relpath(os.path.join(folder, alike[0]), places.folders[0])
            return text + "; it may mean %s, which Python does not find" % place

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
    inner = os.path.basename(source) if source == root else os.path.relpath(source, root)
    path = os.path.abspath(inner)
    places = Places([os.getcwd()] + ([starter] if starter else []), path, class_name)

    def say(line):
        # type: (str) -> None
        line = " ".join(line.split()) + "\n"
        replies.write(line if isinstance(line, bytes) else line.encode("utf-8", "replace"))

    own_error = set_up(root)
    slow_turns = SlowTurns(places, say)
    say(os.environ.pop("ARENA2048_HAND_OVER"))
    try:
        if own_error:
            raise own_error
        slow_turns.allow(SLOW_LOAD)
        agent, grid_class = load(path, class_name, flavour, starter)
        slow_turns.allow(0)
        fields = {}  # type: Dict[str, str]
        for line in iter(requests.readline, ""):
            word, _, rest = line.strip().partition(" ")
            fields.update(dict(field.split("=", 1) for field in rest.split()))
            if word == "arena":
                say("ready")
            elif word in ("move", "place"):
                turn_ms = float(fields["turn_ms"])
                slow_turns.allow(turn_ms and (turn_ms + float(fields["allowance_ms"]) / 2) / 1000)
                reply = answer(agent, grid_class, word, fields, places)
                slow_turns.allow(0)
                say(reply)
            elif word == "quit":
                break
    except BaseException:
        print_traceback()
        is_alone = source == root and isinstance(sys.exc_info()[1], ImportError)
        hint = "; to run it with the files beside it, give its folder as `path`" if is_alone else ""
        say("error " + describe_error(places) + hint)
    # Threads that the submission left running must not keep us.
    os._exit(0)


main()
