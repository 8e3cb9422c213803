#include "support/encoding/decode.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

struct CloseConverter {
  void operator()(iconv_t converter) const { ::iconv_close(converter); }
};
using Converter = std::unique_ptr<void, CloseConverter>;

Converter open_converter(const std::string& encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  return Converter(reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter);
}

bool is_high(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// The common characters of GBK are its punctuation and the Chinese characters of GB 2312.
bool is_common_gb(unsigned lead, unsigned trail) {
  return trail >= 0xA1 && ((lead >= 0xA1 && lead <= 0xA3) || (lead >= 0xB0 && lead <= 0xF7));
}

// The common characters of Big5 are its punctuation and its first level of Chinese characters.
bool is_common_big5(unsigned lead, unsigned /*trail*/) { return lead >= 0xA1 && lead <= 0xC6; }

// Western words such as "Größe" and "NÃO" hold two bytes that also form a Chinese character. One
// such character inside a Latin word is therefore a sign of the wrong encoding.
bool looks_like_an_accent(std::string_view bytes, std::size_t at) {
  constexpr unsigned kFirstRareGbLead = 0xD8;
  std::size_t start = at;
  while (start > 0 && is_letter(bytes[start - 1])) --start;
  // The d of "%d" or "%2d" is not a word, and neither is the second byte of a Chinese character.
  const char before = start > 0 ? bytes[start - 1] : ' ';
  if (before == '\\') ++start;
  const bool in_word = start < at && !is_high(before) && !is_digit(before) && before != '%';
  const bool alone = at + 2 == bytes.size() || !is_high(bytes[at + 2]);
  return in_word && alone &&
         (is_letter(bytes[at + 1]) || static_cast<unsigned char>(bytes[at]) >= kFirstRareGbLead);
}

std::size_t count_rare_pairs(std::string_view bytes, bool (*is_common)(unsigned, unsigned)) {
  std::size_t rare = 0;
  for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
    if (!is_high(bytes[i])) continue;
    const auto lead = static_cast<unsigned char>(bytes[i]);
    const auto trail = static_cast<unsigned char>(bytes[++i]);
    if (!is_common(lead, trail) || looks_like_an_accent(bytes, i - 1)) ++rare;
  }
  return rare;
}

// Western text has its accents one or two at a time, within words.
std::size_t count_stray_accents(std::string_view bytes) {
  std::size_t stray = 0;
  for (std::size_t start = 0, end = 0; start < bytes.size(); start = end + 1) {
    for (end = start; end < bytes.size() && is_high(bytes[end]);) ++end;
    const bool in_word =
        (start > 0 && is_letter(bytes[start - 1])) || (end < bytes.size() && is_letter(bytes[end]));
    if (end - start > 2 || !in_word) stray += end - start;
  }
  return stray;
}

// Nearly all Big5 is valid GBK too, and everything is valid Windows-1252, so validity alone would
// always pick the first on the list.
std::size_t count_rare(std::string_view bytes, const std::string& encoding) {
  const std::string name = lowercase(encoding);
  if (name.starts_with("gb") || name == "cp936") return count_rare_pairs(bytes, is_common_gb);
  if (name.starts_with("big") || name == "cp950") return count_rare_pairs(bytes, is_common_big5);
  if (name.ends_with("1252") || name == "latin1" || name == "iso-8859-1") {
    return count_stray_accents(bytes);
  }
  return 0;
}

std::optional<Decoded> decode_named(std::string_view bytes, const std::string& encoding) {
  auto text = decode_as(bytes, encoding);
  if (!text) return std::nullopt;
  return Decoded{std::move(*text), encoding};
}

}  // namespace

std::vector<std::string> default_encodings() { return {"GB18030", "Big5", "Windows-1252"}; }

std::optional<Decoded> decode(std::string_view bytes, const std::vector<std::string>& legacy) {
  if (bytes.starts_with("\xFF\xFE")) return decode_named(bytes.substr(2), "UTF-16LE");
  if (bytes.starts_with("\xFE\xFF")) return decode_named(bytes.substr(2), "UTF-16BE");
  bytes = without_bom(bytes);
  if (is_valid_utf8(bytes)) return Decoded{std::string(bytes), "UTF-8"};

  std::optional<Decoded> best;
  std::size_t fewest = SIZE_MAX;
  for (const std::string& encoding : legacy) {
    const std::size_t rare = count_rare(bytes, encoding);
    if (rare >= fewest) continue;
    if (auto decoded = decode_named(bytes, encoding)) {
      best = std::move(decoded);
      fewest = rare;
    }
  }
  return best;
}

std::optional<Decoded> decode_declared(std::string_view bytes,
                                       const std::vector<std::string>& declared) {
  std::optional<Decoded> decoded = decode(bytes, {});
  if (decoded || without_bom(bytes).size() < bytes.size()) return decoded;
  for (const std::string& encoding : declared) {
    decoded = decode_named(bytes, encoding);
    if (!decoded) continue;
    // iconv reads these two bytes of Shift_JIS as a yen sign and an overline, but no compiler does.
    for (const char* ascii : {"\\", "~"}) {
      const std::string read = decode_as(ascii, encoding).value_or("");
      if (!is_all_ascii(read)) decoded->text = replace_all(decoded->text, read, ascii);
    }
    break;
  }
  return decoded;
}

std::optional<std::string> decode_as(std::string_view bytes, const std::string& encoding) {
  const Converter converter = open_converter(encoding);
  if (!converter) {
    throw MachineError("cannot read " + encoding +
                       " text: iconv lacks that encoding. Install glibc's gconv modules.");
  }
  std::string input(bytes);
  char* next = input.data();
  std::size_t left = input.size();
  std::string text;
  while (left > 0) {
    char buffer[16384];
    char* end = buffer;
    std::size_t room = sizeof buffer;
    const bool stopped = ::iconv(converter.get(), &next, &left, &end, &room) == SIZE_MAX;
    if (stopped && errno != E2BIG) return std::nullopt;
    text.append(buffer, end);
  }
  return text;
}

std::optional<Diagnostic> find_unknown_encoding(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    // After a slash come iconv's own options, with which it would accept any bytes.
    if (!trim(name).empty() && !contains(name, "/") && open_converter(name)) continue;
    return Diagnostic{
        .cause = "there is no encoding '" + excerpt(name, 60) + "'",
        .remedy = "Use a name that 'iconv -l' lists, such as GB18030, CP932 or CP949."};
  }
  return std::nullopt;
}

bool is_all_ascii(std::string_view bytes) { return std::ranges::none_of(bytes, is_high); }

}  // namespace gauntlet::inline support
