#include "support/printable.hpp"

#include <fmt/core.h>

#include <cstdint>

namespace gauntlet::inline support {
namespace {

struct Character {
  std::uint32_t code = 0;
  std::size_t size = 0;  // 0 where the bytes are not UTF-8
};

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

Character first_character(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return {};
  const std::size_t size = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (bytes.size() < size) return {};
  std::uint32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!is_continuation(bytes[i])) return {};
    code = code << 6 | (static_cast<unsigned char>(bytes[i]) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? Character{} : Character{code, size};
}

bool is_invisible(std::uint32_t code) {
  const auto between = [code](std::uint32_t low, std::uint32_t high) {
    return code >= low && code <= high;
  };
  return between(0x80, 0xA0) || code == 0xAD || code == 0x61C || between(0x200B, 0x200F) ||
         between(0x2028, 0x202E) || between(0x2060, 0x2069) || between(0xFDD0, 0xFDEF) ||
         code == 0xFEFF || (code & 0xFFFE) == 0xFFFE;
}

std::string escape_unprintable(std::string_view bytes, bool keep_layout) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto [code, size] = first_character(bytes);
    if (keep_layout && (code == '\n' || code == '\t')) {
      text += bytes.front();
    } else if (code == '\n') {
      text += "\\n";
    } else if (code == '\t') {
      text += "\\t";
    } else if (code == '\r') {
      text += "\\r";
    } else if (code < 0x20 || code == 0x7F) {
      text += fmt::format("\\x{:02X}", static_cast<unsigned char>(bytes.front()));
    } else if (is_invisible(code)) {
      text += fmt::format("\\u{{{:04X}}}", code);
    } else {
      text += bytes.substr(0, size);
    }
    bytes.remove_prefix(size == 0 ? 1 : size);
  }
  return text;
}

}  // namespace

std::string printable(std::string_view bytes) { return escape_unprintable(bytes, true); }

std::string printable_line(std::string_view bytes) { return escape_unprintable(bytes, false); }

std::string excerpt(std::string_view bytes, std::size_t limit) {
  if (bytes.size() <= limit) return std::string(bytes);
  std::size_t end = limit;
  while (end > 0 && limit - end < 3 && is_continuation(bytes[end])) --end;
  return std::string(bytes.substr(0, end)) + "…";
}

bool is_valid_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t size = first_character(bytes).size;
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

}  // namespace gauntlet::inline support
