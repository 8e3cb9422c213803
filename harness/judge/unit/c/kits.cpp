#include "judge/unit/c/kits.hpp"

#include <algorithm>
#include <array>

#include "embedded/c/runner/catch.cpp.hpp"
#include "embedded/c/runner/doctest.cpp.hpp"
#include "embedded/c/runner/googletest.cpp.hpp"
#include "embedded/c/runner/plain.c.hpp"
#include "judge/unit/c/all_tokens.hpp"
#include "support/text.hpp"

namespace gauntlet::judge::c_tests {

const std::vector<Kit>& kits() {
  static const std::vector<Kit> table = {
      {.framework = Framework::googletest,
       .title = "GoogleTest",
       .package = "libgtest-dev",
       .header = "gtest/gtest.h",
       .library = "gtest",
       .macro_prefix = "GTEST_",
       .runner_file = "gauntlet_runner.cpp",
       .runner = embedded::c_runner_googletest_cpp,
       .link = {"-Wl,--wrap=_ZN7testing8UnitTest3RunEv", "-lgtest"}},
      {.framework = Framework::catch2,
       .title = "Catch2",
       .package = "catch2",
       .header = "catch2/catch.hpp",
       .macro_prefix = "CATCH_",
       .runner_file = "gauntlet_runner.cpp",
       .runner = embedded::c_runner_catch_cpp},
      {.framework = Framework::doctest,
       .title = "doctest",
       .package = "doctest-dev",
       .header = "doctest/doctest.h",
       .macro_prefix = "DOCTEST_",
       .runner_file = "gauntlet_runner.cpp",
       .runner = embedded::c_runner_doctest_cpp},
      {.framework = Framework::plain,
       .title = "C or C++ without a framework",
       .package = "g++",
       .runner_file = "gauntlet_runner.c",
       .runner = embedded::c_runner_plain_c,
       .link = {"-Wl,--wrap=__assert_fail"}},
  };
  return table;
}

const Kit& kit_of(Framework framework) {
  return *std::ranges::find(kits(), framework, &Kit::framework);
}

const Kit* kit_with_file(const fs::path& name) {
  const std::string file = name.filename();
  const auto is_any = [](const std::string& text, std::initializer_list<const char*> names) {
    return std::ranges::find(names, text) != names.end();
  };
  const auto is_below = [&](std::initializer_list<const char*> folders) {
    return std::ranges::any_of(name.parent_path(),
                               [&](const fs::path& part) { return is_any(part, folders); });
  };
  if (is_any(file, {"gtest.h", "gmock.h", "gtest-all.cc", "gmock-gtest-all.cc", "gtest_main.cc"}) ||
      ((file.starts_with("gtest") || file.starts_with("gmock")) &&
       is_below({"gtest", "gmock", "googletest", "googlemock"}))) {
    return &kit_of(Framework::googletest);
  }
  if (is_any(file, {"catch.hpp", "catch.h", "catch2.hpp", "catch_amalgamated.hpp",
                    "catch_amalgamated.cpp"}) ||
      (file.starts_with("catch_") && file.ends_with(".hpp") && is_below({"catch2"}))) {
    return &kit_of(Framework::catch2);
  }
  return is_any(file, {"doctest.h", "doctest.hpp"}) ? &kit_of(Framework::doctest) : nullptr;
}

const Kit* kit_included_by(std::string_view text) {
  for (const source::Token& token : all_tokens(text)) {
    if (token.kind != source::Token::Kind::header) continue;
    if (const Kit* const kit = kit_with_file(token.unquoted())) return kit;
  }
  return nullptr;
}

bool is_framework_macro(std::string_view name) {
  constexpr std::array kStems = {"REQUIRE", "CHECK",   "EXPECT",  "ASSERT", "FAIL",
                                 "TEST",    "SECTION", "SUBCASE", "assert"};
  return std::ranges::any_of(kStems, [&](const std::string& stem) {
    return name == stem || name.starts_with(stem + "_");
  });
}

}  // namespace gauntlet::judge::c_tests
