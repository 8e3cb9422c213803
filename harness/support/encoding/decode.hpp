// Converts text to UTF-8 from the encoding in which a user saved it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace gauntlet::inline support {

struct Decoded {
  std::string text;      // UTF-8, without a byte order mark
  std::string encoding;  // "UTF-8", "UTF-16LE", "UTF-16BE", or one of the legacy encodings
};

// The encodings that are tried by default: GB18030 (which includes GBK), Big5 and Windows-1252.
std::vector<std::string> default_encodings();

// Decodes by the byte order mark if there is one, else as UTF-8 if that is valid, else with one of
// `legacy`. Among the legacy encodings in which the bytes are valid, the first with the fewest rare
// characters wins. It returns nothing if no encoding fits.
std::optional<Decoded> decode(std::string_view bytes,
                              const std::vector<std::string>& legacy = default_encodings());

// The same for a program's source, but the first of `declared` in which the bytes are valid wins.
std::optional<Decoded> decode_declared(std::string_view bytes,
                                       const std::vector<std::string>& declared);

// Returns nothing if the bytes are not valid in `encoding`. An encoding that iconv does not have is
// a MachineError.
std::optional<std::string> decode_as(std::string_view bytes, const std::string& encoding);
// Returns what is wrong with the first name that iconv does not know, without a file or a line.
std::optional<Diagnostic> find_unknown_encoding(const std::vector<std::string>& names);

bool is_all_ascii(std::string_view bytes);

}  // namespace gauntlet::inline support
