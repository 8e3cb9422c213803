// The one place where arbitrary bytes become text that is safe to show or store.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

// Valid UTF-8 with no control character but LF and tab. Other bytes become \xNN or \r, and
// characters that are invisible or steer the direction of text become \u{NNNN}.
std::string printable(std::string_view bytes);
// The same on one line: LF and tab become \n and \t.
std::string printable_line(std::string_view bytes);
// At most `limit` bytes, cut between characters, with "…" added where some were left out.
std::string excerpt(std::string_view bytes, std::size_t limit);
bool is_valid_utf8(std::string_view bytes);

}  // namespace gauntlet::inline support
