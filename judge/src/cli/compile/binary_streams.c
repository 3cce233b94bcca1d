/* Linked into solutions on Windows, whose C library would drop the '\r' that they read on Linux.
   It runs before the program's own constructors. A console stays in text mode, for Ctrl-Z. */
#undef __STRICT_ANSI__ /* -std=c99 sets it, and MinGW.org's headers then hide _fmode. */
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

__attribute__((constructor(101))) static void use_binary_streams(void) {
    _fmode = _O_BINARY; /* The default mode of fopen and freopen. */
    if (!_isatty(0)) _setmode(0, _O_BINARY);
    if (!_isatty(1)) _setmode(1, _O_BINARY);
}
