// Formats of printf and scanf that work only on Windows.
#include <algorithm>

#include "compile/quirks/draft.hpp"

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

}  // namespace

void fix_microsoft_formats(Draft& draft) {
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].kind != source::Token::Kind::literal) continue;
      const std::string standard = with_standard_formats(code[i].text);
      if (standard == code[i].text || !draft.may_fix("Microsoft formats")) continue;
      code.replace(i, standard);
      draft.found_windows_token(code[i]);
      draft.note(contains(code[i].text, "I64") ? "%I64d was treated as %lld"
                                               : "%I32d was treated as %d");
    }
  });
}

}  // namespace gauntlet::compile
