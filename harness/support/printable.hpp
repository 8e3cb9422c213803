// The one place where arbitrary bytes become text that is safe to show or store.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

// Returns valid UTF-8 with no control character but LF and tab. Other bytes become \xNN or \r, and
// characters that are invisible or change the direction of text become \u{NNNN}.
std::string printable(std::string_view bytes);
// Does the same, and also turns LF and tab into \n and \t, so that the text is one line.
std::string printable_line(std::string_view bytes);
// Returns at most `limit` bytes, cut between characters. It adds "…" if it left some out.
std::string excerpt(std::string_view bytes, std::size_t limit);
bool is_valid_utf8(std::string_view bytes);

}  // namespace gauntlet::inline support
