// C and C++ that older compilers accept, and that needs other compiler options here.
#include <algorithm>

#include "compile/c_programs.hpp"
#include "compile/quirks/c_repairs.hpp"
#include "compile/quirks/table.hpp"

namespace gauntlet::compile {

void add_permissive_options(Draft& draft) {
  for (const Setting& entry : repair_table().at("options").items()) {
    for (const Message& message : draft.build.messages) {
      if (message.severity == Severity::error && message.says_any({entry.at("sign").text()})) {
        draft.add_option(entry.at("option").text());
      }
    }
  }
}

// -fpermissive also lets through mistakes of type that no compiler of C++ accepts.
void refuse_type_errors(Draft& draft) {
  const auto is_type_error = [](const Message& message) {
    // In older libraries, strchr and its kin return a char* for any text.
    return message.says_any({"[-fpermissive]"}) &&
           message.says_any({"invalid conversion from", "between pointer and integer"}) &&
           message.quoted() != std::vector<std::string>{"const char*", "char*"};
  };
  if (!draft.build.program || std::ranges::none_of(draft.build.messages, is_type_error)) return;
  std::erase(draft.flags, "-fpermissive");
  std::erase(draft.notes, "compiled with -fpermissive");
  draft.compile();
}

// Older C merges a global that several files define, and keeps a copy of each inline function.
void link_as_older_c(Draft& draft) {
  const auto repeated = names_quoted(draft.build.messages, {"multiple definition of"});
  if (!repeated.empty() && !repeated.contains("main")) draft.add_option("-fcommon");
  if (says_any(draft.build.messages, {"undefined reference"}) &&
      any_c_code_has(draft.sources, {"inline"})) {
    draft.add_option("-fgnu89-inline");
  }
}

void try_older_standards(Draft& draft) {
  // These errors are the same under every standard.
  if (draft.build.program ||
      says_any(draft.build.messages,
               {"No such file", "file not found", "ld returned", "linker command", "stray "})) {
    return;
  }
  for (const std::string year : {"14", "98"}) {
    Draft older = draft;
    older.flags.push_back("-std=gnu++" + year);
    if (!older.compile() && !(apply_quirks(Stage::errors, older) && older.compile())) continue;
    draft = std::move(older);
    return draft.note("compiled as C++" + year);
  }
}

// The optimiser assumes that a function never ends without returning its value. If that is true,
// the program may need the speed, so the optimised build stays a candidate.
void allow_missing_returns(Draft& draft) {
  if (!draft.build.program ||
      !says_any(draft.build.messages, {"no return statement in function", "control reaches end of",
                                       "does not return a value"})) {
    return;
  }
  if (!draft.may_fix("no optimiser")) return;
  // Even at -O0, g++ from 13 on and clang put a trap there. Each refuses the other's option.
  for (const char* option : {"-fno-unreachable-traps", "-fno-strict-return", "-O0"}) {
    Draft plain = draft;
    plain.flags.insert(plain.flags.end(), {"-O0", option});
    if (!plain.compile()) continue;
    draft.build.program = plain.build.program;
    return draft.note("a function may end without returning a value, so -O0 was used");
  }
}

}  // namespace gauntlet::compile
