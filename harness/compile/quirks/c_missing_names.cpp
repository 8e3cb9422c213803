// Names that Dev-C++ and Visual Studio know without the header that declares them here.
#include <fmt/format.h>

#include <algorithm>

#include "compile/c_programs.hpp"
#include "compile/quirks/c_repairs.hpp"
#include "compile/quirks/own_functions.hpp"

namespace gauntlet::compile {
namespace {

std::string language_key(const Draft& draft) {
  return draft.language->family == source::Family::cpp ? "cpp" : "c";
}

// Adds the first header with this name that has not been tried, and returns whether there is one.
// `added` holds the headers that were added for other names after the same compilation.
bool add_header(Draft& draft, const std::string& name, std::set<std::string>& added) {
  for (const Setting& entry : repair_table().at("headers").items()) {
    const Setting* header = entry.find(language_key(draft));
    if (header == nullptr || !has(split_words(entry.at("names").text()), name)) continue;
    const std::string line = fmt::format("#include <{}>", header->text());
    const std::string bracketed = fmt::format("<{}>", header->text());
    // If the header is included already, it is `std::` that is missing.
    if (draft.sources.files.size() == 1 && any_c_code_has(draft.sources, {bracketed})) continue;
    if (draft.add_to_prelude(line)) added.insert(line);
    if (!added.contains(line)) continue;
    draft.note(fmt::format("compiled with <{}> added", header->text()));
    return true;
  }
  return false;
}

void add_definition(Draft& draft, const std::string& name) {
  for (const Setting& entry : repair_table().at("definitions").items()) {
    const Setting* only = entry.find("only");
    if (only != nullptr && only->text() != language_key(draft)) continue;
    if (!has(split_words(entry.at("names").text()), name)) continue;
    if (draft.add_to_prelude(replace_all(entry.at("code").text(), "{name}", name))) {
      draft.note(fmt::format("compiled with {} defined", name));
      draft.is_for_windows |=
          entry.find("also_elsewhere") == nullptr && entry.find("anywhere") == nullptr;
    }
  }
}

// The compiler's errors do not always name a keyword of Visual C++, so the code is searched.
void define_foreign_keywords(const source::Code& code, Draft& draft) {
  for (const Setting& entry : repair_table().at("definitions").items()) {
    if (entry.find("anywhere") == nullptr) continue;
    for (const std::string& name : split_words(entry.at("names").text())) {
      if (code.has({"define", name}) || code.has({name, ";"}) || !code.has({name})) continue;
      add_definition(draft, name);
      draft.found_windows_token(*std::ranges::find(code, name, &source::Token::text));
    }
  }
}

// The functions of which the compiler knows only other forms. <iostream> declares one `find`, and
// <cstdio> one `remove`, but those that students mean are in <algorithm>.
std::set<std::string> names_without_match(const Messages& messages) {
  std::set<std::string> names;
  for (const Message& message : messages) {
    if (message.says_any({"remove(const char*)"})) names.insert("remove");
    const std::vector<std::string> quoted = message.quoted();
    if (!message.says_any({"no matching function"}) || quoted.empty()) continue;
    names.insert(quoted.front().substr(0, quoted.front().find('(')));
  }
  return names;
}

}  // namespace

void declare_missing_names(Draft& draft) {
  if (draft.build.program && !says_any(draft.build.messages, {"implicit"})) return;
  const std::set<std::string> missing = names_quoted(
      draft.build.messages,
      {"not declared", "not been declared", "undeclared", "not a member of", "does not name a",
       "unknown type name", "no member named", "no template named", "incomplete type",
       "implicit declaration", "implicitly declaring", "undefined reference"});
  if (!draft.build.program) {
    draft.edit_code([&](const source::Code& code) { define_foreign_keywords(code, draft); });
  }
  // A program may call a function of its own before defining it, and ours must not take that call.
  std::set<std::string> added;
  for (const std::string& name : missing) {
    if (means_own_function(draft, name)) continue;
    if (!add_header(draft, name, added)) add_definition(draft, name);
  }
  for (const std::string& name : names_without_match(draft.build.messages)) {
    if (!means_own_function(draft, name)) add_header(draft, name, added);
  }
}

}  // namespace gauntlet::compile
