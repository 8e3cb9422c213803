// Python that is written for a Windows console, which closes when the program ends.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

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

// A statement or the head of a block, with the lines that its brackets join to it.
struct PythonLine {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t column = 0;
};

std::vector<PythonLine> python_lines(const std::string& text, const source::Code& code) {
  std::vector<PythonLine> lines;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const std::size_t gap = i == 0 ? 0 : code[i - 1].end();
    const std::string_view between = std::string_view(text).substr(gap, code[i].offset - gap);
    if (i == 0 || (contains(between, "\n") && !trim(between).starts_with('\\'))) {
      lines.push_back({.first = i, .column = column_of(text, code[i])});
    }
    if (code.is_any(i, {"(", "[", "{"})) i = code.closing(i);
    lines.back().last = i;
  }
  return lines;
}

bool is_exit(const source::Code& code, std::size_t index) {
  return code.reads(index, {"sys", ".", "exit"}) || code.reads(index, {"exit", "("}) ||
         code.reads(index, {"quit", "("});
}

// Whether nothing but a pause runs after this line: it ends the file or a function, or the last
// branch there, or an exit follows. In a function other than main, a line that keeps a value does
// not count.
bool ends_the_work(const source::Code& code, const std::vector<PythonLine>& lines, std::size_t at,
                   bool keeps_value) {
  for (;;) {
    const std::size_t column = lines[at].column;
    if (code[lines[at].first].text == "def") {
      return !keeps_value || code[lines[at].first + 1].text == "main";
    }
    if (code.is_any(lines[at].first, {"for", "while", "try", "class"})) return false;
    std::size_t next = at + 1;
    while (next < lines.size() &&
           (lines[next].column > column ||
            (lines[next].column == column && code.is_any(lines[next].first, {"elif", "else"})))) {
      ++next;
    }
    if (next < lines.size() && lines[next].column == column) {
      if (keeps_value || !code.reads(lines[next].first, {"input", "("})) {
        return is_exit(code, lines[next].first);
      }
      at = next;
      continue;
    }
    while (at > 0 && lines[at].column >= column) --at;
    if (lines[at].column >= column) return true;
  }
}

// Whether the variable at `index` is named in the exit that follows: `sys.exit(solve(line))`.
bool is_used_by_exit(const source::Code& code, std::size_t index, std::size_t exit) {
  const std::size_t end = is_exit(code, exit) ? code.closing(exit) : exit;
  for (std::size_t i = exit; i < end; ++i) {
    if (code[i].text == code[index].text) return true;
  }
  return false;
}

// Whether the tokens from `first` up to `end` make a text that is the same in every run.
bool is_fixed_text(const source::Code& code, std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) {
    const bool is_prefix = code[i + 1].kind == source::Token::Kind::literal &&
                           code[i].end() == code[i + 1].offset && !contains(code[i + 1].text, "{");
    if (code[i].kind == source::Token::Kind::word && !is_prefix) return false;
  }
  return first < end;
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

// Lets an input() that keeps the window open at the end return, although the input has ended. Its
// prompt may be the answer, so only a fixed text is ever hidden.
void ignore_python_pause(Draft& draft) {
  std::string& text = draft.sources.files.at(draft.sources.main);
  source::Code code(text, source::Syntax::python);
  if (code.has({"def", "input"}) || code.has({"input", "="})) return;
  const std::vector<PythonLine> lines = python_lines(text, code);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::size_t last = lines[at].last;
    std::size_t call = lines[at].first;
    while (call < last && (!code.reads(call, {"input", "("}) || code.closing(call + 1) != last)) {
      ++call;
    }
    const bool keeps_value = code[call - 1].text == "=";
    const std::size_t first = keeps_value ? call - 2 : call;
    const bool is_statement =
        first == lines[at].first || code.is_any(first - 1, {";"}) ||
        (code[first - 1].text == ":" && code.is_any(lines[at].first, {"if", "elif", "else"}));
    if (call == last || last == code.size() || first > call || !is_statement ||
        !ends_the_work(code, lines, at, keeps_value) ||
        (keeps_value && is_used_by_exit(code, first, last + 1)) || !draft.may_fix("no pause")) {
      continue;
    }
    const bool hides_prompt = is_fixed_text(code, call + 2, last) &&
                              !code.reads(last + 1, {"input", "("}) && draft.may_fix("no prompt");
    // The replacement still skips a line, in case that is what the call is for.
    code.replace(call, fmt::format("(lambda text='': {}__import__('sys').stdin.readline())",
                                   hides_prompt ? "" : "print(text, end='') or "));
    draft.note(hides_prompt || call + 2 == last
                   ? "the input() that pauses at the end was ignored"
                   : "the input() at the end printed its prompt, and did not wait");
  }
  if (code.is_edited()) text = code.edited();
}

}  // namespace gauntlet::compile
