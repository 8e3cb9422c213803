#include "compile/quirks/encoding_doubt.hpp"

#include <algorithm>
#include <vector>

#include "source/code.hpp"
#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

bool names_printing(const source::Code& code, std::size_t index) {
  return code.is_any(
      index, {"printf", "printf_s", "fprintf", "puts", "fputs", "perror", "print", "println",
              "Print", "Println", "Printf", "write", "writeln", "log", "input"});
}

// Whether the literal at `index` is a statement of its own, as a docstring of Python is.
bool stands_alone(const source::Code& code, std::size_t index) {
  const std::string_view quotes = code[index].text.substr(0, 3);
  return (quotes == "\"\"\"" || quotes == "'''") && code[index - 1].line != code[index].line;
}

}  // namespace

std::optional<Doubt> encoding_doubt(std::string_view text, source::Syntax syntax) {
  Doubt doubt{
      .flag = {.text = "A source is not in UTF-8, and 'encodings' names no encoding that fits it. "
                       "A wrong guess at its encoding may be why it fails.",
               .remedy = "List the encodings of the class under 'encodings' in the assignment, or "
                         "give --encoding, such as GB18030, CP932 or CP949.",
               .unsettles = true,
               .for_class = true},
      .note =
          "the encoding of the source is not known, which may be why it fails; save it as UTF-8",
      .only_printed_text = true};
  const source::Code code(text, syntax);
  std::vector<bool> calls_print;  // for each open parenthesis
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "(") calls_print.push_back(names_printing(code, i - 1));
    if (code[i].text == ")" && !calls_print.empty()) calls_print.pop_back();
    if (is_all_ascii(code[i].text)) continue;
    const auto more_lines = static_cast<int>(std::ranges::count(code[i].text, '\n'));
    for (int line = code[i].line; line <= code[i].line + more_lines; ++line) {
      doubt.lines.insert(static_cast<std::size_t>(line));
    }
    const bool is_printed = calls_print.empty() ? code[i - 1].text == "<<" || stands_alone(code, i)
                                                : calls_print.back();
    const bool is_examined = code.is_any(i + 1, {"[", "==", "!=", "in"}) ||
                             code.is_any(i - 1, {"==", "!=", "in"}) ||
                             (code[i + 1].text == "." && code[i + 2].text != "format");
    doubt.only_printed_text &=
        code[i].kind == source::Token::Kind::literal && is_printed && !is_examined;
  }
  if (doubt.lines.empty()) return std::nullopt;
  // A compiler that refuses the bytes as a whole need not name one of these lines.
  if (!is_valid_utf8(text) && syntax != source::Syntax::c) doubt.lines.clear();
  return doubt;
}

}  // namespace gauntlet::compile
