// Compares names as people read them. Text that is not UTF-8 is treated as ASCII bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

// Converts to NFC. This is needed because macOS writes "é" in a file name as two characters, and
// other systems write it as one.
std::string normalise(std::string_view text);
// Converts to NFKC and folds the case, for comparing: "ＲＯＯＫＳ" and "Rooks" both give "rooks".
std::string fold(std::string_view text);
// The letters and digits of fold(text) without accents: "Two_Queens" gives "twoqueens".
std::string fold_to_letters(std::string_view text);
// Writes the digits of any script as 0 to 9.
std::string with_ascii_digits(std::string_view text);
// Removes white space from both ends, including no-break spaces, ideographic spaces and zero-width
// marks.
std::string trim_unicode(std::string_view text);
// How many columns of a terminal the text takes.
std::size_t display_width(std::string_view text);

}  // namespace gauntlet::inline support
