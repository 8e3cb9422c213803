// Comparing names as people read them. Text that is not UTF-8 is treated as ASCII bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

// NFC: macOS writes "é" in a file name as two characters, and everyone else as one.
std::string normalise(std::string_view text);
// NFKC with case folding, for comparing: "ＲＯＯＫＳ" and "Rooks" both give "rooks".
std::string fold(std::string_view text);
// The letters and digits of fold(text) without accents: "Two_Queens" gives "twoqueens".
std::string fold_to_letters(std::string_view text);
// Also takes no-break and ideographic spaces and zero-width marks off both ends.
std::string trim_unicode(std::string_view text);
// How many columns of a terminal the text takes.
std::size_t display_width(std::string_view text);

}  // namespace gauntlet::inline support
