#include "support/encoding/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

constexpr int kFolding = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

const utf8proc_uint8_t* as_utf8(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

struct FreeMapped {
  void operator()(utf8proc_uint8_t* text) const { std::free(text); }
};

std::string map_text(std::string_view text, int options) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(as_utf8(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                 static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
  const std::unique_ptr<utf8proc_uint8_t, FreeMapped> owner(mapped);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

// Calls `use` with each code point and its bytes. A stray byte counts as U+FFFD.
template <typename Use>
void for_each_character(std::string_view text, Use use) {
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto read =
        utf8proc_iterate(as_utf8(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
    const std::size_t size = read > 0 ? static_cast<std::size_t>(read) : 1;
    use(read > 0 ? code : 0xFFFD, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool is_letter_or_digit(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
}

bool is_blank(utf8proc_int32_t code) {
  if (code < 0x80) return is_space(static_cast<char>(code));
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF;
}

}  // namespace

std::string normalise(std::string_view text) { return map_text(text, UTF8PROC_COMPOSE); }

std::string fold(std::string_view text) { return lowercase(map_text(text, kFolding)); }

std::string fold_to_letters(std::string_view text) {
  std::string letters;
  for_each_character(lowercase(map_text(text, kFolding | UTF8PROC_STRIPMARK)),
                     [&](utf8proc_int32_t code, std::string_view bytes) {
                       if (is_letter_or_digit(code)) letters += bytes;
                     });
  return letters;
}

std::string with_ascii_digits(std::string_view text) {
  std::string written;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    // Unicode has each script's digits in a row, from 0 to 9.
    int place = 0;
    while (utf8proc_category(code - place) == UTF8PROC_CATEGORY_ND) ++place;
    written += place > 0 ? std::to_string((place - 1) % 10) : std::string(bytes);
  });
  return written;
}

std::string trim_unicode(std::string_view text) {
  std::string trimmed;
  std::size_t kept = 0;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    if (!is_blank(code) || kept > 0) trimmed += bytes;
    if (!is_blank(code)) kept = trimmed.size();
  });
  trimmed.resize(kept);
  return trimmed;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view /*bytes*/) {
    width += static_cast<std::size_t>(utf8proc_charwidth(code));
  });
  return width;
}

}  // namespace gauntlet::inline support
