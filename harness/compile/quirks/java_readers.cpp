// Java that opens standard input more than once. At a keyboard, a `new Scanner(System.in)` for
// each value works. With input from a file, the first reader takes all of it.
#include <algorithm>
#include <map>
#include <optional>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kKeyboardFile = "gauntlet/Keyboard.java";
// This stream gives a line at a time, so that a reader that is thrown away takes no later lines
// with it.
constexpr const char* kKeyboard = R"(package gauntlet;
public final class Keyboard extends java.io.InputStream {
  public static final Keyboard in = new Keyboard();
  private final byte[] buffer = new byte[65536];
  private int at, end;
  private boolean hasMore() throws java.io.IOException {
    if (at >= end) { at = 0; end = System.in.read(buffer); }
    return at < end;
  }
  public void close() throws java.io.IOException { at = end = 0; System.in.close(); }
  public int read() throws java.io.IOException { return hasMore() ? buffer[at++] & 255 : -1; }
  public int read(byte[] to, int start, int most) throws java.io.IOException {
    int size = 0;
    while (size < most && hasMore() && (to[start + size++] = buffer[at++]) != 10) {}
    return size == 0 && most > 0 ? -1 : size;
  }
}
)";

using Words = std::vector<std::string>;

// The words of the statement or heading that goes up to `end`, without those in parentheses.
Words words_before(const source::Code& code, std::size_t end) {
  Words words;
  for (int depth = 0; end > 0; --end) {
    const std::string_view word = code[end - 1].text;
    if (depth == 0 && (word == ";" || word == "{" || word == "}")) break;
    if (word == ")") ++depth;
    if (word == "(" && depth > 0) --depth;
    if (depth == 0) words.emplace_back(word);
  }
  return {words.rbegin(), words.rend()};
}

// The brace that opens the block around `index`, or 0.
std::size_t block_around(const source::Code& code, std::size_t index) {
  for (int depth = 0; index > 0;) {
    const std::string_view word = code[--index].text;
    if (word == "}") ++depth;
    if (word == "{" && depth-- == 0) break;
  }
  return index;
}

// The method, or the class outside its methods, that this heading opens. Empty for other blocks.
std::string opened_by(const Words& heading) {
  const auto type = std::ranges::find(heading, "class");
  if (heading.end() - type > 1) return type[1];
  const auto open = std::ranges::find(heading, "(");
  if (open == heading.begin() || open == heading.end()) return "";
  return has(split_words("if switch try catch synchronized"), open[-1]) ? "" : open[-1];
}

// The one place that calls a method or makes an object, if there is only one.
std::optional<std::size_t> only_call_of(const source::Code& code, const std::string& name,
                                        std::size_t own_block) {
  std::vector<std::size_t> calls;
  const std::size_t own_end = code.closing(own_block);
  for (std::size_t i = 0; i < code.size() && calls.size() < 2; ++i) {
    if (!code.reads(i, {name, "("})) continue;
    const std::string_view next = code[code.closing(i + 1) + 1].text;
    if (next == "{" || next == "throws") continue;
    if (i > own_block && i < own_end && code[i - 1].text != "new") return std::nullopt;
    calls.push_back(i);
  }
  return calls.size() == 1 ? std::optional(calls.front()) : std::nullopt;
}

// Whether the code at `index` runs at most once. This follows the calls up to main or to a static
// field, and says no if it meets a loop or is in doubt.
bool runs_only_once(const source::Code& code, std::size_t index) {
  constexpr int kMostSteps = 20;
  Words before = words_before(code, index);
  if (has(before, "static")) return true;
  for (int step = 0; step < kMostSteps; ++step) {
    if (has(before, "for") || has(before, "while") || has(before, "do")) return false;
    index = block_around(code, index);
    before = words_before(code, index);
    const std::string name = opened_by(before);
    if (name == "main") return true;
    if (name.empty() || name == "for" || name == "while") continue;
    const auto call = only_call_of(code, name, index);
    if (!call) return false;
    index = *call;
    before = words_before(code, index);
    if (has(before, "static")) return true;
  }
  return false;
}

// Whether the program could tell the difference: it fills a buffer in one call, asks how much input
// is waiting, or sets its own input.
bool would_notice_lines(const source::Code& code) {
  const bool has_buffer = code.has({"new", "byte", "["}) || code.has({"new", "char", "["});
  for (std::size_t i = 0; has_buffer && i < code.size(); ++i) {
    if (code.reads(i, {".", "read", "("}) && code[i + 3].text != ")") return true;
  }
  return code.has({"setIn"}) || code.has({"available", "("}) || code.has({"ready", "("}) ||
         code.has({".", "System", ".", "in"});
}

}  // namespace

void allow_several_readers(Draft& draft) {
  std::map<std::string, std::string> rewritten;
  std::size_t readers = 0;
  for (const std::string& unit : draft.units) {
    source::Code code(draft.sources.files.at(unit), source::Syntax::java);
    if (would_notice_lines(code)) return;
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (!code.reads(i, {"System", ".", "in"})) continue;
      if (readers < 2 && code[i - 1].text == "(") readers += runs_only_once(code, i) ? 1 : 2;
      code.replace(i, "gauntlet.Keyboard");
    }
    rewritten[unit] = code.edited();
  }
  if (readers < 2) return;
  for (auto& [unit, text] : rewritten) draft.sources.files[unit] = std::move(text);
  draft.sources.files[kKeyboardFile] = kKeyboard;
  draft.units.emplace_back(kKeyboardFile);
  draft.note(
      "System.in gave a line at a time, as a keyboard does, since several readers may use it");
}

}  // namespace gauntlet::compile
