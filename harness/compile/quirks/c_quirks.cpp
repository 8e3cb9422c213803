#include "compile/quirks/c_quirks.hpp"

#include <fmt/format.h>

#include "source/code.hpp"

namespace gauntlet::compile {
namespace {

// "%5I64d" becomes "%5lld", and "%I32d" "%d".
std::string with_standard_formats(std::string_view literal) {
  std::string text;
  for (std::size_t at = 0; at < literal.size();) {
    if (literal[at] != '%') {
      text += literal[at++];
      continue;
    }
    const std::size_t size =
        std::min(literal.find_first_not_of("-+ #*.0123456789", at + 1), literal.size() - 1);
    const std::string_view rest = literal.substr(size);
    const bool microsoft = rest.starts_with("I64") || rest.starts_with("I32");
    const std::size_t end = std::max(microsoft ? size : size + 1, at + 1);
    text.append(literal.substr(at, end - at)).append(rest.starts_with("I64") ? "ll" : "");
    at = microsoft ? end + 3 : end;
  }
  return text;
}

void tolerate_formats(source::Code& code, Draft& draft) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].kind != source::Token::Kind::literal) continue;
    const std::string standard = with_standard_formats(code[i].text);
    if (standard == code[i].text) continue;
    code.replace(i, standard);
    draft.note(contains(code[i].text, "I64") ? "%I64d was treated as %lld"
                                             : "%I32d was treated as %d");
    draft.reinterpreted = true;
  }
}

void tolerate_freopen(source::Code& code, Draft& draft) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool secure = code.reads(i, {"freopen_s", "("});
    if (!secure && !code.reads(i, {"freopen", "("})) continue;
    const std::size_t end = code.closing(i + 1);
    const std::string_view stream = code[end - 1].text;
    // freopen_s first takes the place where it stores the stream.
    std::size_t named = i + 2;
    std::string place;
    for (; secure && named < end && code[named - 1].text != ","; ++named) place += code[named].text;
    const std::string_view path = code[named].text;
    const bool names_no_file =
        path == "NULL" || path == "nullptr" || path.starts_with("\"/dev/std");
    if (end == code.size() || (stream != "stdin" && stream != "stdout") || names_no_file) continue;

    std::size_t first = i;
    if (code.reads(first - 1, {"::"})) first -= code[first - 2].text == "std" ? 2 : 1;
    code.replace(first, end,
                 secure ? fmt::format("(*({}) = {}, 0)", place.substr(0, place.size() - 1), stream)
                        : fmt::format("({})", stream));
    draft.note(fmt::format("freopen of {} was ignored", stream));
    draft.reinterpreted = true;
  }
}

void note_pauses(const source::Code& code, Draft& draft) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.reads(i, {"system", "("}) && lowercase(code[i + 2].text).starts_with("\"pause")) {
      draft.note("system(\"pause\") does nothing");
    }
  }
}

// One that takes only a vector may itself call the library's.
bool defines_with_several_parameters(const source::Code& code, const std::string& name) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (!code.reads(i, {name, "("})) continue;
    const std::size_t end = code.closing(i + 1);
    for (std::size_t at = i; at < end && code[end + 1].text == "{"; ++at) {
      if (code[at].text == ",") return true;
    }
  }
  return false;
}

// With arguments of another type, a call would go to the template that C++17 or C++20 added.
void prefer_own_functions(source::Code& code, Draft& draft) {
  if (!code.has({"namespace", "std"})) return;
  for (const std::string name : {"lcm", "midpoint", "clamp", "lerp"}) {
    if (!defines_with_several_parameters(code, name)) continue;
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].text == name && !code.reads(i - 2, {"std", "::"})) {
        code.replace(i, name + "_own");
      }
    }
    draft.note(fmt::format("the program's own {0} was used, not std::{0}", name));
    draft.reinterpreted = true;
  }
}

// No IDE minds the exit code of `return;` or `return getch();`.
void tolerate_returns(source::Code& code, std::size_t body, Draft& draft) {
  for (std::size_t i = body, end = code.closing(body); i < end; ++i) {
    // A lambda or a local class has returns of its own.
    if (code.reads(i, {"]", "("}) || code.reads(i, {"]", "{"})) {
      const std::size_t next = code[i + 1].text == "(" ? code.closing(i + 1) + 1 : i + 1;
      if (code[next].text != ";") return;
    }
    const bool names_type = code[i].text == "struct" || code[i].text == "class";
    if (names_type &&
        (code[i + 1].text == "{" || code[i + 2].text == "{" || code[i + 2].text == ":")) {
      return;
    }
    if (code[i].text != "return" || code[i].in_directive) continue;
    const std::string_view call = code[i + 1].text;
    const bool pauses = has(split_words("getch _getch system"), call) && code[i + 2].text == "(" &&
                        code[code.closing(i + 2) + 1].text == ";";
    if (call != ";" && !pauses) continue;
    code.replace(i, pauses ? code.closing(i + 2) : i, "return 0");
    draft.note("main's return was treated as return 0");
  }
}

// Returns a real main to add at the end, if one is needed. The student's own is renamed instead of
// retyped, so that its `return;` stays valid. Many programs redefine `int`, hence `signed`.
std::string tolerate_main(source::Code& code, Draft& draft) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "{" && !code[i].in_directive) i = code.closing(i);
    const source::Token& before = code[i - 1];
    const bool is_main =
        code[i].text == "main" || (code[i].text == "_tmain" && before.text == "void");
    if (!is_main || code[i + 1].text != "(" || code[i].in_directive) continue;
    const std::size_t end = code.closing(i + 1);
    if (before.text == "void") code.replace(i, "gauntlet_void_main");
    if (code[end + 1].text != "{") continue;
    if (before.text != "void") tolerate_returns(code, end + 1, draft);

    if (i == 0 || before.in_directive || before.text == ";" || before.text == "}") {
      // The usual reason for having no type is `#define int long long`.
      code.replace(i, "signed main");
      draft.note("main without a type was treated as int main");
    } else if (before.text == "void") {
      draft.note("void main was treated as int main");
      return fmt::format(
          "\n\nsigned main(signed argc, char** argv) {{ gauntlet_void_main({}); return 0; }}\n",
          end - i > 3 ? "argc, argv" : "");
    }
  }
  return "";
}

}  // namespace

bool has_global_named_like_libc(const source::Sources& sources) {
  static const std::vector<std::string> names =
      split_words("read write close open free exit abort time signal getc putc");
  return std::any_of(sources.files.begin(), sources.files.end(), [](const auto& file) {
    if (!source::is_c_family_file(file.first)) return false;
    const source::Code code(file.second, source::Syntax::c);
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].in_directive) continue;
      if (code[i].text == "{" || code[i].text == "(") i = code.closing(i);
      if (has(names, code[i].text) && code[i + 1].text.size() == 1 &&
          contains("[,;=", code[i + 1].text)) {
        return true;
      }
    }
    return false;
  });
}

bool looks_like_cpp(const source::Sources& sources) {
  return std::any_of(sources.files.begin(), sources.files.end(), [](const auto& file) {
    if (!source::is_c_family_file(file.first)) return false;
    const source::Code code(file.second, source::Syntax::c);
    return code.has({"using", "namespace"}) || code.has({"<iostream>"}) || code.has({"<cstdio>"}) ||
           code.has({"<bits/stdc++.h>"});
  });
}

void tolerate_c_mains(Draft& draft) {
  for (auto& [name, text] : draft.sources.files) {
    if (!source::is_c_family_file(name)) continue;
    source::Code code(text, source::Syntax::c);
    const std::string added = tolerate_main(code, draft);
    if (code.is_edited()) text = code.edited() + added;
  }
}

void tolerate_input_flushes(Draft& draft) {
  // The character before the read position tells whether a line has been begun. At the start of the
  // buffer, one has just been put back.
  constexpr const char* kDropLine =
      "#define gauntlet_flush(in) ({ int gauntlet_c = in->_IO_read_ptr == 0 ? 10 : "
      "in->_IO_read_ptr == in->_IO_read_base ? 0 : in->_IO_read_ptr[-1]; "
      "while (gauntlet_c != 10 && (gauntlet_c = getc(in)) != EOF) {} 0; })\n";
  for (auto& [name, text] : draft.sources.files) {
    if (!source::is_c_family_file(name)) continue;
    source::Code code(text, source::Syntax::c);
    for (std::size_t i = 0; i < code.size(); ++i) {
      const bool flushes = code[i].text == "fflush" || code[i].text == "rewind";
      if (!flushes || !code.reads(i + 1, {"(", "stdin", ")"}) || code.reads(i - 1, {"::"})) {
        continue;
      }
      code.replace(i, "gauntlet_flush");
      draft.note(fmt::format("{}(stdin) discarded the rest of the line", code[i].text));
    }
    if (!code.is_edited()) continue;
    text = code.edited();
    if (!contains(draft.prelude, kDropLine)) draft.prelude += kDropLine;
    draft.reinterpreted = true;
  }
}

void tolerate_c_habits(Draft& draft, bool uses_files) {
  for (auto& [name, text] : draft.sources.files) {
    if (!source::is_c_family_file(name)) continue;
    source::Code code(text, source::Syntax::c);
    if (!uses_files) tolerate_freopen(code, draft);
    tolerate_formats(code, draft);
    note_pauses(code, draft);
    if (draft.sources.files.size() == 1) prefer_own_functions(code, draft);
    if (code.is_edited()) text = code.edited();
  }
}

}  // namespace gauntlet::compile
