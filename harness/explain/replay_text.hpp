// An input as one word of a command line.
#pragma once

#include <string>
#include <string_view>

namespace gauntlet::explain {

// Printable ASCII only: a line end becomes \n, a backslash \\, and any other byte \xNN.
std::string escape_input(std::string_view input);
// The reverse. A backslash that starts no escape stands for itself.
std::string unescape_input(std::string_view text);

}  // namespace gauntlet::explain
