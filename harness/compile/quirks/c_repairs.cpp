#include "compile/quirks/c_repairs.hpp"

#include "embedded/quirks/c_repairs.yaml.hpp"

namespace gauntlet::compile {

const Setting& repair_table() {
  static const Setting table = Setting::parse(embedded::quirks_c_repairs_yaml, "c_repairs.yaml");
  return table;
}

std::set<std::string> names_quoted(const Messages& messages,
                                   std::initializer_list<std::string_view> signs) {
  std::set<std::string> names;
  for (const Message& message : messages) {
    if (!message.says_any(signs)) continue;
    const std::string quoted = join(message.quoted(), "\n");
    for (const source::Token& word : source::Code(quoted, source::Syntax::java)) {
      names.emplace(word.text);
    }
  }
  return names;
}

}  // namespace gauntlet::compile
