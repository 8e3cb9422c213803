// Names that Dev-C++ and Visual Studio know without the header that declares them here.
#include <fmt/format.h>

#include "compile/c_programs.hpp"
#include "compile/quirks/c_repairs.hpp"

namespace gauntlet::compile {
namespace {

// Declares the name by the first entry of the table that has not been tried. `added` holds the
// headers that were added for other names after the same compilation.
void declare(Draft& draft, const std::string& name, std::set<std::string>& added) {
  const std::string language = draft.language->family == source::Family::cpp ? "cpp" : "c";
  for (const Setting& entry : repair_table().at("headers").items()) {
    const Setting* header = entry.find(language);
    if (header == nullptr || !has(split_words(entry.at("names").text()), name)) continue;
    const std::string line = fmt::format("#include <{}>", header->text());
    const std::string bracketed = fmt::format("<{}>", header->text());
    // If the header is included already, it is `std::` that is missing.
    if (draft.sources.files.size() == 1 && any_c_code_has(draft.sources, {bracketed})) continue;
    if (draft.add_to_prelude(line)) added.insert(line);
    if (!added.contains(line)) continue;
    draft.note(fmt::format("compiled with <{}> added", header->text()));
    return;
  }
  for (const Setting& entry : repair_table().at("definitions").items()) {
    const Setting* only = entry.find("only");
    if (only != nullptr && only->text() != language) continue;
    if (!has(split_words(entry.at("names").text()), name)) continue;
    if (draft.add_to_prelude(replace_all(entry.at("code").text(), "{name}", name))) {
      draft.note(fmt::format("compiled with {} defined", name));
    }
  }
}

// The compiler's errors do not always name a keyword of Visual C++, so the code is searched.
void find_foreign_keywords(const source::Code& code, std::set<std::string>& missing) {
  for (const Setting& entry : repair_table().at("definitions").items()) {
    if (entry.find("anywhere") == nullptr) continue;
    for (const std::string& name : split_words(entry.at("names").text())) {
      const bool defined = code.has({"define", name}) || code.has({name, ";"});
      if (!defined && code.has({name})) missing.insert(name);
    }
  }
}

}  // namespace

void declare_missing_names(Draft& draft) {
  if (draft.build.program && !says_any(draft.build.messages, {"implicit"})) return;
  std::set<std::string> missing = names_quoted(
      draft.build.messages,
      {"not declared", "not been declared", "undeclared", "not a member of", "does not name a",
       "unknown type name", "no member named", "no template named", "incomplete type",
       "implicit declaration", "implicitly declaring", "undefined reference"});
  if (!draft.build.program) {
    draft.edit_code([&](const source::Code& code) { find_foreign_keywords(code, missing); });
  }
  // C may call a function of its own before defining it, and ours would clash with that.
  draft.edit_code([&](const source::Code& code) {
    for (std::size_t i = 0; i < code.size() && draft.language->family == source::Family::c; ++i) {
      if (code.defines_function(i)) missing.erase(std::string(code[i].text));
    }
  });
  std::set<std::string> added;
  for (const std::string& name : missing) declare(draft, name, added);
}

}  // namespace gauntlet::compile
