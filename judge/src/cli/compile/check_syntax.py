"""Checks the syntax of a Python file without running it. Arguments: its path, its display name."""
import sys

sys.tracebacklimit = 0
path: str = sys.argv[1]
name: str = sys.argv[2]
source: bytes = open(path, "rb").read()

# `compile` accepts invalid UTF-8 in comments, which Python rejects when it runs a file.
if not source.startswith(b"\xef\xbb\xbf") and b"coding" not in b"".join(source.splitlines()[:2]):
    try:
        source.decode("utf-8")
    except UnicodeDecodeError as error:
        line_number: int = source[: error.start].count(b"\n") + 1
        sys.exit("SyntaxError: line %d of %s is not valid UTF-8; save it as UTF-8" % (line_number, name))
compile(source, name, "exec")
