// The forms of main that older compilers accept: `void main`, no type, and `return` with no value.
#include <fmt/format.h>

#include "compile/quirks/own_functions.hpp"

namespace gauntlet::compile {
namespace {

// A lambda or a local class has returns of its own. If one starts at `i`, this gives its end.
std::size_t past_inner_body(const source::Code& code, std::size_t i) {
  std::size_t next = i + 1;
  if (code.reads(i, {"]", "("})) {
    next = code.closing(i + 1) + 1;
    if (!code.is_any(next, {"{", "->", "mutable", "noexcept"})) return i;
  } else if (code.is_any(i, {"struct", "class"})) {
    if (code[i + 1].text != "{" && !code.is_any(i + 2, {"{", ":"})) return i;
  } else if (!code.reads(i, {"]", "{"})) {
    return i;
  }
  while (next < code.size() && !code.is_any(next, {"{", ";"})) ++next;
  return code[next].text == "{" ? code.closing(next) : i;
}

// Makes `return;` and `return getch();` in main return 0, because no IDE minds their exit code.
void fix_returns(source::Code& code, std::size_t body, Draft& draft) {
  for (std::size_t i = body, end = code.closing(body); i < end; ++i) {
    i = past_inner_body(code, i);
    if (code[i].text != "return" || code[i].in_directive) continue;
    const bool pauses = code.is_any(i + 1, {"getch", "_getch", "system"}) &&
                        code[i + 2].text == "(" && code[code.closing(i + 2) + 1].text == ";";
    if (code[i + 1].text != ";" && !pauses) continue;
    code.replace(i, pauses ? code.closing(i + 2) : i, "return 0");
    draft.note("main's return was treated as return 0");
  }
}

// Returns a real main to add at the end, if one is needed. The student's own is renamed instead of
// retyped, so that its `return;` stays valid. The type is `signed`, because many programs redefine
// `int`. `renamed` gets the name that the student's own had.
std::string fix_main_of(source::Code& code, Draft& draft, std::string& renamed) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "{" && !code[i].in_directive) i = code.closing(i);
    const source::Token& before = code[i - 1];
    const bool is_main =
        code[i].text == "main" || (code[i].text == "_tmain" && before.text == "void");
    if (!is_main || code[i + 1].text != "(" || code[i].in_directive) continue;
    const std::size_t end = code.closing(i + 1);
    if (before.text == "void") code.replace(i, kOwnPrefix + std::string(code[i].text));
    if (code[end + 1].text != "{") continue;
    if (before.text != "void") fix_returns(code, end + 1, draft);

    if (i == 0 || before.in_directive || before.text == ";" || before.text == "}") {
      // The usual reason for having no type is `#define int long long`.
      code.replace(i, "signed main");
      draft.note("main without a type was treated as int main");
    } else if (before.text == "void") {
      draft.note("void main was treated as int main");
      renamed = code[i].text;
      return fmt::format("\n\nsigned main(signed argc, char** argv) {{ {}{}({}); return 0; }}\n",
                         kOwnPrefix, renamed, end - i > 3 ? "argc, argv" : "");
    }
  }
  return "";
}

}  // namespace

void fix_c_main(Draft& draft) {
  std::string renamed;
  draft.edit_texts([&](std::string& text) {
    source::Code code(text, source::Syntax::c);
    const std::string added = fix_main_of(code, draft, renamed);
    if (code.is_edited()) text = code.edited() + added;
  });
  // In C, a call of main needs no declaration and reaches the real one.
  if (renamed.empty() || draft.language->family != source::Family::cpp) return;
  draft.is_for_windows = true;
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code.reads(i, {renamed, "("}) && !code.is_any(i - 1, {"int", "signed"})) {
        code.replace(i, kOwnPrefix + renamed);
      }
    }
  });
}

}  // namespace gauntlet::compile
