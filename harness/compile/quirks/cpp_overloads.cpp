// Calls that Visual C++ accepts, for which standard C++ has no matching function.
#include <fmt/format.h>

#include "compile/quirks/c_repairs.hpp"
#include "compile/quirks/own_functions.hpp"

namespace gauntlet::compile {

// windows.h has max and min as macros, and on Windows an int64_t is a long long.
void allow_mixed_extremes(Draft& draft) {
  for (const Message& message : draft.build.messages) {
    const bool is_one_type = message.says_any({"int64_t"}) && message.says_any({"long long"});
    if (!draft.dropped_headers.contains("windows.h") && !is_one_type) continue;
    for (const std::string name : {"max", "min"}) {
      if (!names_quoted({message}, {"no matching function"}).contains(name)) continue;
      if (means_own_function(draft, name)) continue;
      const std::string code =
          replace_all(repair_table().at("mixed_extreme").text(), "{name}", name);
      if (draft.add_to_prelude(replace_all(code, "{order}", name == "max" ? ">" : "<"))) {
        draft.note(fmt::format("compiled with {} defined for two types", name));
      }
    }
  }
}

// Visual C++ lets `cout << a + b` call an operator<<(ostream&, T&).
void allow_printing_temporaries(Draft& draft) {
  if (says_any(draft.build.messages, {"no match for ‘operator<<", "no match for 'operator<<"}) &&
      says_any(draft.build.messages, {"non-const lvalue reference"}) &&
      draft.add_to_prelude(repair_table().at("printed_temporary").text())) {
    draft.is_for_windows = true;
    draft.note("a temporary was passed to operator<< as a variable");
  }
}

}  // namespace gauntlet::compile
