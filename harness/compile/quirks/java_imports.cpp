// Imports that an IDE adds by mistake, of classes that only the student's JDK has.
#include <fmt/format.h>

#include <algorithm>

#include "compile/quirks/draft.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {

void drop_unused_imports(Draft& draft) {
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].text != "import" || code[i + 1].text == "java") continue;
      std::size_t end = i;
      while (end < code.size() && code[end].text != ";") ++end;
      const source::Token& name = code[end - 1];
      const auto is_name = [&](const source::Token& word) { return word.text == name.text; };
      if (end == code.size() || name.text == "*" || std::ranges::count_if(code, is_name) > 1) {
        continue;
      }
      code.replace(i, end, "");
      draft.note(fmt::format("the unused import of {} was left out", excerpt(name.text, 60)));
    }
  });
}

}  // namespace gauntlet::compile
