// Programs that need a long of 32 bits, as on Windows. It gets that width everywhere: with only its
// formats corrected, a program that overflows on every real compiler would pass here.
#include <algorithm>
#include <map>

#include "compile/c_programs.hpp"
#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {
namespace {

// Whether this is a warning of a format for an int that is given a long, or the reverse.
bool mixes_int_and_long(const Message& message) {
  if (!message.says_any({"[-Wformat"})) return false;
  std::vector<std::string> types;
  for (const std::string& quoted : message.quoted()) {
    if (quoted.starts_with('%')) continue;
    std::vector<std::string> words = split_words(replace_all(quoted, "*", " * "));
    std::erase(words, "int");
    std::erase(words, "unsigned");
    types.push_back(join(words, ""));
  }
  // After a typedef, the compiler also names the type that it stands for.
  if (types.size() == 3) types.erase(types.begin() + 1);
  // The format's type comes first. A long printed with %d is cut to 32 bits here too.
  using Types = std::vector<std::string>;
  return types == Types{"long", ""} || types == Types{"*", "long*"} || types == Types{"long*", "*"};
}

// "%5ld" becomes "%5d". "%lld" and "%lf" stay.
std::string with_int_formats(std::string_view literal) {
  std::string text(literal);
  for (std::size_t at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1)) {
    at = text.find_first_not_of("-+ #*.0123456789", at + 1);
    if (at >= text.size() - 1) break;
    if (text[at] == 'l' && contains("diuoxX", text.substr(at + 1, 1))) text.erase(at, 1);
  }
  return text;
}

// 1L becomes 1, and 1UL becomes 1U. 1LL and 1.0L stay.
std::string with_int_suffix(std::string_view number) {
  std::string text(number);
  const std::string lower = lowercase(number);
  const bool is_whole = lower.starts_with("0x") || lower.find_first_of(".e") == std::string::npos;
  if (is_whole && std::ranges::count(lower, 'l') == 1) text.erase(lower.find('l'), 1);
  return text;
}

// The type is `signed`, because many programs redefine `int`.
void narrow_type(source::Code& code, std::size_t index) {
  const auto is_part = [&](std::size_t i) {
    return code.is_any(i, {"long", "int", "signed", "unsigned", "double", "const", "volatile"}) &&
           code[i].line == code[index].line && code[i - 1].text != "define";
  };
  std::size_t first = index;
  while (is_part(first - 1)) --first;
  bool is_named = false;
  for (std::size_t i = first; is_part(i); ++i) {
    if (i != index && code.is_any(i, {"long", "double"})) return;
    is_named |= code.is_any(i, {"int", "signed", "unsigned"});
  }
  if (code[index - 1].text != "define") code.replace(index, is_named ? "" : "signed");
}

void narrow_long(source::Code& code) {
  static const std::map<std::string_view, std::string> narrow_names = {
      {"LONG_MAX", "INT_MAX"},
      {"LONG_MIN", "INT_MIN"},
      {"ULONG_MAX", "UINT_MAX"},
      {"atol", "atoi"},
      {"stol", "stoi"},
      // A format may be put together from such parts.
      {"\"ld\"", "\"d\""},
      {"\"lu\"", "\"u\""}};
  for (std::size_t i = 0; i < code.size(); ++i) {
    std::string text(code[i].text);
    if (text == "long") narrow_type(code, i);
    if (code[i].kind == source::Token::Kind::literal) text = with_int_formats(text);
    if (code[i].kind == source::Token::Kind::number) text = with_int_suffix(text);
    const bool is_text =
        code[i].kind == source::Token::Kind::literal && code[i - 2].text != "define";
    if (narrow_names.contains(text) && !is_text) text = narrow_names.at(text);
    if (text != code[i].text) code.replace(i, text);
  }
}

}  // namespace

// %d for a long works on Windows, but often by luck on Linux too, so there both widths are tried.
void use_long_of_windows(Draft& draft) {
  // Both sides must agree on the width, and the teacher's code is never changed.
  if (!draft.tolerance.teachers_words.empty()) return;
  // After `#define long long long`, it is wide on Windows too.
  if (!draft.build.program || any_c_code_has(draft.sources, {"define", "long"})) return;
  const bool is_certain = draft.is_for_windows && !draft.tolerance.trusted;
  if (!is_certain && (std::ranges::none_of(draft.build.messages, mixes_int_and_long) ||
                      !draft.may_fix("long of Windows"))) {
    return;
  }
  Draft narrowed = draft;
  narrowed.edit_code(narrow_long);
  if (narrowed.sources.files == draft.sources.files || !narrowed.compile()) return;
  draft = std::move(narrowed);
  draft.note("long had 32 bits, as on Windows; long long has 64");
}

}  // namespace gauntlet::compile
