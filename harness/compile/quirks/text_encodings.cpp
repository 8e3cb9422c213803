#include "compile/quirks/text_encodings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kUtf8Text = "text in UTF-8";

bool declares_legacy_coding(const std::string& text) {
  const std::size_t second_line_end = text.find('\n', text.find('\n') + 1);
  const std::string head = lowercase(text.substr(0, second_line_end));
  return !contains(head, "utf") && (contains(head, "coding:") || contains(head, "coding="));
}

bool has_literal_beyond_ascii(const std::string& text) {
  const source::Code code(text, source::Syntax::java);
  return std::ranges::any_of(code, [](const source::Token& word) {
    return word.kind == source::Token::Kind::literal &&
           std::ranges::any_of(word.text, [](char c) { return (c & 0x80) != 0; });
  });
}

}  // namespace

// Turns each source into UTF-8 without a byte order mark. Bytes in no known encoding stay as they
// are, and so does Python that declares its own encoding.
void convert_to_utf8(Draft& draft) {
  draft.edit_texts([&](std::string& text) {
    const bool is_wide = text.find('\0') != std::string::npos;
    if (is_valid_utf8(text) && !is_wide) {
      if (without_bom(text).size() < text.size()) draft.note("a byte order mark was ignored");
      text = without_bom(text);
      return;
    }
    auto decoded = draft.language->family == source::Family::python && declares_legacy_coding(text)
                       ? std::nullopt
                       : decode(text);
    if (!decoded || decoded->text == text) return;
    // The problem's own data may be in that encoding too.
    if (!is_wide && has_literal_beyond_ascii(decoded->text) && !draft.may_fix(kUtf8Text)) return;
    text = std::move(decoded->text);
    const std::string& encoding = decoded->encoding;
    draft.note(fmt::format("the source was read as {}", encoding == "GB18030" ? "GBK" : encoding));
  });
}

void convert_script(std::string& text, const Tolerance& tolerance, Build& build) {
  if (is_valid_utf8(text) || tolerance.withheld_fixes.contains(kUtf8Text)) return;
  if (auto decoded = decode_declared(text, tolerance.encodings)) {
    text = std::move(decoded->text);
    build.notes.push_back("the source was read as " + decoded->encoding);
    build.optional_fixes.insert(kUtf8Text);
  }
}

// DOS editors end a file with Ctrl-Z, and compilers on Windows stop reading there.
void drop_end_of_file_mark(Draft& draft) {
  draft.edit_texts([&](std::string& text) {
    const std::size_t end = text.find_last_not_of("\x1A\r\n") + 1;
    const std::size_t mark = text.find('\x1A', end);
    if (mark == std::string::npos) return;
    text.resize(mark);
    draft.note("the Ctrl-Z at the end of the source was ignored");
  });
}

}  // namespace gauntlet::compile
