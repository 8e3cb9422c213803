// Names of the student's that Linux's headers or a newer standard of C++ also use.
#include <fmt/format.h>

#include <algorithm>

#include "compile/c_programs.hpp"
#include "compile/quirks/c_repairs.hpp"

namespace gauntlet::compile {
namespace {

// A function with one parameter does not count, because it may itself call the library's.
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

}  // namespace

// Renames the student's own lcm and the like. With arguments of another type, a call would go to
// the template that C++17 or C++20 added.
void prefer_own_functions(Draft& draft) {
  if (draft.sources.files.size() > 1) return;
  draft.edit_code([&](source::Code& code) {
    if (!code.has({"namespace", "std"})) return;
    for (const std::string name : {"lcm", "midpoint", "clamp", "lerp"}) {
      if (!defines_with_several_parameters(code, name)) continue;
      for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i].text == name && !code.reads(i - 2, {"std", "::"})) {
          code.replace(i, name + "_own");
        }
      }
      draft.note(fmt::format("the program's own {0} was used, not std::{0}", name));
    }
  });
}

void rename_posix_names(Draft& draft) {
  // If no header is involved, the student has declared the name twice, and that is their own fault.
  const auto names_header = [](const Message& one) {
    return contains(one.place.file + one.text, "/include/");
  };
  if (std::ranges::none_of(draft.build.messages, names_header)) return;
  const auto clashing = names_quoted(draft.build.messages,
                                     {"redeclared as different kind", "as different kind of symbol",
                                      "conflicting types", "conflicting declaration"});
  draft.edit_code([&](source::Code& code) {
    for (const std::string& name : split_words(repair_table().at("posix_names").text())) {
      if (!clashing.contains(name)) continue;
      for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i].text != name || code.reads(i - 2, {"std", "::"})) continue;
        if (code.reads(i - 1, {".", "close", "(", ")"})) continue;
        code.replace(i, name + "_renamed");
        draft.note(fmt::format("{} was renamed, because Linux's headers use that name", name));
      }
    }
  });
}

// Here `linux` and `unix` are macros that stand for 1.
void undefine_system_macros(Draft& draft) {
  for (const std::string macro : {"linux", "unix"}) {
    if (any_c_code_has(draft.sources, {macro})) draft.add_option("-U" + macro);
  }
}

}  // namespace gauntlet::compile
