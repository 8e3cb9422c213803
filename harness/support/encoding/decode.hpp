// Bytes in whatever encoding people saved them become UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::inline support {

struct Decoded {
  std::string text;      // UTF-8, without a byte order mark
  std::string encoding;  // "UTF-8", "UTF-16LE", "UTF-16BE", or one of the legacy encodings
};

// GB18030 (which includes GBK), Big5 and Windows-1252.
std::vector<std::string> default_encodings();

// Goes by the byte order mark, then valid UTF-8, then `legacy`. Of the legacy encodings in which
// the bytes are valid, the first that gives the fewest rare characters wins. Nothing if none fits.
std::optional<Decoded> decode(std::string_view bytes,
                              const std::vector<std::string>& legacy = default_encodings());

// Nothing where the bytes are not valid in `encoding`. One that iconv lacks is a MachineError.
std::optional<std::string> decode_as(std::string_view bytes, const std::string& encoding);
bool is_known_encoding(const std::string& encoding);

}  // namespace gauntlet::inline support
