// Names of the student's that Linux's headers also use.
#include <fmt/format.h>

#include <algorithm>

#include "compile/c_programs.hpp"
#include "compile/quirks/c_repairs.hpp"

namespace gauntlet::compile {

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
