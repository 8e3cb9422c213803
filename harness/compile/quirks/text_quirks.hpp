// Sources as editors on Windows save them, and scripts written to be run by a double click.
#pragma once

#include <string>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Turns one file of the draft into UTF-8 without a byte order mark. Bytes that are in no known
// encoding stay as they are, and so does Python that declares its own.
void convert_to_utf8(Draft& draft, const std::string& name);

// DOS editors end a file with Ctrl-Z, where compilers on Windows stop reading.
void drop_end_of_file_mark(Draft& draft, const std::string& name);

// Gives a script whose #! line ends in CRLF or CR plain line ends.
void tolerate_crlf_script(Draft& draft, const std::string& name);

// Stands in for msvcrt's keyboard functions, and notes calls of Windows' pause and cls.
void tolerate_python_console(Draft& draft);

// Leaves out an input() that only keeps the window open at the end.
void tolerate_python_pause(Draft& draft, const std::string& name);

}  // namespace gauntlet::compile
