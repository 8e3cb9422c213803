#include "compile/quirks/text_quirks.hpp"

#include <fmt/format.h>

#include "source/code.hpp"
#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

// Under another name, since Python's own library takes any msvcrt as a sign that it is on Windows.
constexpr const char* kConsoleModule = "gauntlet_msvcrt";
// kbhit alternates, which ends both a loop that waits for a key and one that drains them.
constexpr const char* kConsoleStandIn = R"(import itertools as _itertools
getch = getche = lambda: b"\r"
getwch = getwche = lambda: "\r"
kbhit = _itertools.cycle((True, False)).__next__
)";

bool declares_legacy_coding(const std::string& name, const std::string& text) {
  const std::size_t second_line_end = text.find('\n', text.find('\n') + 1);
  const std::string head = lowercase(text.substr(0, second_line_end));
  return lowercase(name).ends_with(".py") && !contains(head, "utf") &&
         (contains(head, "coding:") || contains(head, "coding="));
}

bool has_literal_beyond_ascii(const std::string& text) {
  const source::Code code(text, source::Syntax::java);
  return std::any_of(code.begin(), code.end(), [](const source::Token& word) {
    return word.kind == source::Token::Kind::literal &&
           std::any_of(word.text.begin(), word.text.end(), [](char c) { return (c & 0x80) != 0; });
  });
}

std::size_t column_of(const std::string& text, const source::Token& word) {
  return word.offset == 0 ? 0 : word.offset - (text.rfind('\n', word.offset - 1) + 1);
}

// The start of the line that opens the block which the statement at `index` is in.
std::size_t block_head(const std::string& text, const source::Code& code, std::size_t index) {
  const std::size_t column = column_of(text, code[index]);
  while (index > 0 && column_of(text, code[index]) >= column) --index;
  while (index > 0 && code[index - 1].line == code[index].line) --index;
  return index;
}

bool is_exit(const source::Code& code, std::size_t index) {
  return code.reads(index, {"sys", ".", "exit"}) || code.reads(index, {"exit", "("}) ||
         code.reads(index, {"quit", "("});
}

// Whether the statement from `first` to `last` ends the file, a function or `if __name__ == …`.
// One that keeps what it reads counts only in main.
bool ends_the_work(const std::string& text, const source::Code& code, std::size_t first,
                   std::size_t last) {
  const std::size_t column = column_of(text, code[first]);
  const bool is_last =
      last + 1 == code.size() || is_exit(code, last + 1) ||
      (code[last + 1].line != code[last].line && column_of(text, code[last + 1]) < column);
  if (!is_last || column == 0) return is_last;
  const std::size_t head = block_head(text, code, first);
  return code.reads(head, {"if", "__name__"}) || code.reads(head, {"def", "main"}) ||
         (code[head].text == "def" && code[first].text == "input");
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

void drop_end_of_file_mark(Draft& draft, const std::string& name) {
  std::string& text = draft.sources.files.at(name);
  const std::size_t end = text.find_last_not_of("\x1A\r\n") + 1;
  const std::size_t mark = text.find('\x1A', end);
  if (mark == std::string::npos) return;
  text.resize(mark);
  draft.note("the Ctrl-Z at the end of the source was ignored");
}

void tolerate_crlf_script(Draft& draft, const std::string& name) {
  std::string& text = draft.sources.files.at(name);
  text = without_bom(text);
  const std::size_t end = text.find_first_of("\r\n");
  if (!text.starts_with("#!") || end == std::string::npos || text[end] != '\r') return;
  const bool crlf = text.compare(end, 2, "\r\n") == 0;
  text = replace_all(text, "\r\n", "\n");
  if (!crlf) std::replace(text.begin(), text.end(), '\r', '\n');
  draft.note(fmt::format("the script's {} line ends were treated as LF", crlf ? "CRLF" : "CR"));
}

void tolerate_python_console(Draft& draft) {
  auto& files = draft.sources.files;
  const fs::path folder = fs::path(draft.sources.main).parent_path();
  const bool has_own = files.contains((folder / "msvcrt.py").string());
  bool needs_stand_in = false;
  for (auto& [name, text] : files) {
    if (name != draft.sources.main && !lowercase(name).ends_with(".py")) continue;
    source::Code code(text, source::Syntax::python);
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].text == "msvcrt" && code[i - 1].text != "." && !has_own) {
        code.replace(i, kConsoleModule);
      }
      if (!code.reads(i, {"system", "("}) || code[i + 2].kind != source::Token::Kind::literal)
        continue;
      for (const char* command : {"pause", "cls"}) {
        if (!lowercase(code[i + 2].text.substr(1)).starts_with(command)) continue;
        draft.note(fmt::format("os.system(\"{}\") does nothing", command));
      }
    }
    if (!code.is_edited()) continue;
    text = code.edited();
    needs_stand_in = true;
  }
  if (!needs_stand_in) return;
  files[(folder / kConsoleModule).string() + ".py"] = kConsoleStandIn;
  draft.note("msvcrt was replaced: waiting for a key returns at once");
  // It may catch the ImportError, and read its input another way.
  draft.reinterpreted = true;
}

void tolerate_python_pause(Draft& draft, const std::string& name) {
  std::string& text = draft.sources.files.at(name);
  source::Code code(text, source::Syntax::python);
  for (std::size_t call = 0; call < code.size(); ++call) {
    if (!code.reads(call, {"input", "("})) continue;
    const std::size_t first = code[call - 1].text == "=" ? call - 2 : call;
    const std::size_t last = code.closing(call + 1);
    const bool opens_line = first > 0 && first <= call && code[first - 1].line != code[first].line;
    if (!opens_line || last == code.size() || !ends_the_work(text, code, first, last)) continue;
    // In `sys.exit(solve(line))`, the line is no pause.
    const std::size_t end = is_exit(code, last + 1) ? code.closing(last + 1) : last;
    bool is_used = false;
    for (std::size_t i = last; first < call && i < end; ++i) {
      is_used |= code[i].text == code[first].text;
    }
    if (is_used) continue;
    // It still skips a line, where that is what it is for.
    code.replace(call, last, "__import__('sys').stdin.readline()");
  }
  if (!code.is_edited()) return;
  text = code.edited();
  draft.note("the input() that pauses at the end was ignored");
  draft.reinterpreted = true;
}

}  // namespace gauntlet::compile
