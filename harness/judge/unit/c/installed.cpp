#include "judge/unit/c/installed.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gauntlet::judge::c_tests {

bool is_usable_copy(const fs::path& name, std::string_view text, const Kit& kit) {
  return kit_with_file(name) == &kit &&
         (contains(text, "CATCH_CONFIG_RUNNER") || contains(text, "DOCTEST_VERSION_MAJOR")) &&
         !contains(name.filename().native(), "amalgamated") && contains(text, "getRegist");
}

bool uses_gmock(const source::Sources& sources) { return sources.mentions("gmock"); }

bool has_header(compile::Resources& resources, const std::string& header) {
  compile::Builder& builder = resources.builder;
  source::Language language = *source::language_named(builder.toolchains().languages(), "cpp");
  const compile::Toolchain& toolchain = builder.working_toolchain(language);
  std::erase(language.compile, "-lm");
  const std::string probe =
      fmt::format("#if !__has_include(<{0}>)\n#error {0} was not found\n#endif\n", header);
  return builder
      .compile_once({.language = language,
                     .toolchain = toolchain,
                     .sources = {{{"probe.cpp", probe}}, "probe.cpp"},
                     .units = {"probe.cpp"},
                     .flags = {"-E"},
                     .links_dynamically = true})
      .program.has_value();
}

void check_installed(compile::Resources& resources, const Kit& kit, bool with_gmock) {
  const auto check = [&](const std::string& header, const std::string& title,
                         const std::string& package) {
    if (has_header(resources, header)) return;
    throw compile::MissingToolchain(fmt::format(
        "these tests need {}. Install it (on Debian: apt install {}).", title, package));
  };
  if (!kit.is_plain()) check(kit.header, kit.title, kit.package);
  if (with_gmock && kit.framework == Framework::googletest) {
    check("gmock/gmock.h", "gMock", "libgmock-dev");
  }
}

}  // namespace gauntlet::judge::c_tests
