// Python that is written for a Windows console, which closes when the program ends.
#include <fmt/format.h>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {
namespace {

// Our msvcrt has another name, because Python's library takes that module as a sign of Windows.
constexpr const char* kConsoleModule = "gauntlet_msvcrt";
// kbhit alternates, which ends both a loop that waits for a key and one that drains them.
constexpr const char* kConsoleStandIn = R"(import itertools as _itertools
getch = getche = lambda: b"\r"
getwch = getwche = lambda: "\r"
kbhit = _itertools.cycle((True, False)).__next__
)";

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
// In a function other than main, an input() whose value is kept does not count.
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

// Replaces msvcrt's keyboard functions, and notes calls of Windows' pause and cls.
void replace_python_console(Draft& draft) {
  const fs::path folder = fs::path(draft.sources.main).parent_path();
  const bool has_own = draft.sources.files.contains(folder / "msvcrt.py");
  bool needs_stand_in = false;
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].text == "msvcrt" && code[i - 1].text != "." && !has_own &&
          draft.may_fix("msvcrt")) {
        code.replace(i, kConsoleModule);
      }
      if (!code.reads(i, {"system", "("}) || code[i + 2].kind != source::Token::Kind::literal) {
        continue;
      }
      for (const char* command : {"pause", "cls"}) {
        if (!lowercase(code[i + 2].text.substr(1)).starts_with(command)) continue;
        draft.note(fmt::format("os.system(\"{}\") does nothing", command));
      }
    }
    needs_stand_in |= code.is_edited();
  });
  if (!needs_stand_in) return;
  draft.sources.files[(folder / kConsoleModule).string() + ".py"] = kConsoleStandIn;
  draft.note("msvcrt was replaced: waiting for a key returns at once");
}

// Replaces an input() that only keeps the window open at the end.
void ignore_python_pause(Draft& draft) {
  std::string& text = draft.sources.files.at(draft.sources.main);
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
    // The replacement still skips a line, in case that is what the call is for.
    code.replace(call, last, "__import__('sys').stdin.readline()");
  }
  if (!code.is_edited() || !draft.may_fix("no pause")) return;
  text = code.edited();
  draft.note("the input() that pauses at the end was ignored");
}

}  // namespace gauntlet::compile
