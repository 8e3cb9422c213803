#include "explain/replay_text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace gauntlet::explain {

std::string escape_input(std::string_view input) {
  std::string text;
  for (const char c : input) {
    // A leading dash would be taken for an option.
    const bool plain = c >= ' ' && c <= '~' && (c != '-' || !text.empty());
    if (c == '\n' || c == '\\') {
      text += c == '\n' ? "\\n" : "\\\\";
    } else {
      text += plain ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return text;
}

std::string unescape_input(std::string_view text) {
  std::string input;
  while (!text.empty()) {
    unsigned char byte = 0;
    if (text.starts_with("\\n") || text.starts_with("\\\\")) {
      input += text[1] == 'n' ? '\n' : '\\';
      text.remove_prefix(2);
    } else if (text.starts_with("\\x") && text.size() >= 4 &&
               std::from_chars(text.data() + 2, text.data() + 4, byte, 16).ptr == text.data() + 4) {
      input += static_cast<char>(byte);
      text.remove_prefix(4);
    } else {
      input += text[0];
      text.remove_prefix(1);
    }
  }
  return input;
}

}  // namespace gauntlet::explain
