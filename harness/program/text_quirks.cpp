#include "program/text_quirks.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "encoding/decode.hpp"
#include "program/lexer.hpp"

namespace gauntlet {
namespace {

bool declares_legacy_coding(const std::string& name, const std::string& text) {
  const std::size_t second_line_end = text.find('\n', text.find('\n') + 1);
  const std::string head = lowercase(text.substr(0, second_line_end));
  return lowercase(name).ends_with(".py") && !contains(head, "utf") &&
         (contains(head, "coding:") || contains(head, "coding="));
}

bool has_literal_beyond_ascii(const std::string& text) {
  const Code code(text, Syntax::java);
  return std::any_of(code.begin(), code.end(), [](const Lexeme& word) {
    return word.kind == Lexeme::Kind::literal &&
           std::any_of(word.text.begin(), word.text.end(), [](char c) { return (c & 0x80) != 0; });
  });
}

std::size_t column_of(const std::string& text, const Lexeme& word) {
  return word.offset == 0 ? 0 : word.offset - (text.rfind('\n', word.offset - 1) + 1);
}

// Whether the statement at `index` is at the top level, or directly under `if __name__ == …`.
bool runs_once(const std::string& text, const Code& code, std::size_t index) {
  const std::size_t column = column_of(text, code[index]);
  if (index == 0 || code[index - 1].line == code[index].line) return false;
  if (column == 0) return true;
  while (index > 0 && column_of(text, code[index]) >= column) --index;
  while (index > 0 && code[index - 1].line == code[index].line) --index;
  return code.reads(index, {"if", "__name__"});
}

}  // namespace

void convert_to_utf8(Draft& draft, const std::string& name) {
  std::string& text = draft.sources.files.at(name);
  if (is_valid_utf8(text) && !contains(text, std::string(1, '\0'))) {
    if (without_bom(text).size() < text.size()) draft.note("a byte order mark was ignored");
    text = without_bom(text);
    return;
  }
  auto decoded = declares_legacy_coding(name, text) ? std::nullopt : decode(text);
  if (!decoded || decoded->text == text) return;
  text = std::move(decoded->text);
  const std::string& encoding = decoded->encoding;
  draft.note(fmt::format("the source was read as {}", encoding == "GB18030" ? "GBK" : encoding));
  // The problem's own data may be in that encoding too.
  draft.reinterpreted |= has_literal_beyond_ascii(text);
}

void tolerate_crlf_script(Draft& draft, const std::string& name) {
  std::string& text = draft.sources.files.at(name);
  text = without_bom(text);
  if (!text.starts_with("#!") || !text.substr(0, text.find('\n')).ends_with('\r')) return;
  text = replace_all(text, "\r\n", "\n");
  draft.note("the script's CRLF line ends were treated as LF");
}

void tolerate_python_pause(Draft& draft, const std::string& name) {
  std::string& text = draft.sources.files.at(name);
  Code code(text, Syntax::python);
  const std::size_t last = code.size() - 1;
  const std::size_t first = code[last - 1].kind == Lexeme::Kind::literal ? last - 3 : last - 2;
  if (!code.reads(first, {"input", "("}) || code[last].text != ")" ||
      !runs_once(text, code, first)) {
    return;
  }
  code.replace(first, last, "pass");
  text = code.edited();
  draft.note("the input() that pauses at the end was ignored");
  draft.reinterpreted = true;
}

}  // namespace gauntlet
