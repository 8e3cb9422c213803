#include "judge/unit/frameworks.hpp"

#include <algorithm>

#include "judge/unit/c/includes.hpp"
#include "judge/unit/c/installed.hpp"
#include "judge/unit/c/listing.hpp"
#include "judge/unit/c/test_build.hpp"

namespace gauntlet::judge {
namespace c_tests {
namespace {

// Null if the files are not C or C++.
const Kit* kit_used_by(const source::Sources& tests) {
  bool has_unit = false;
  for (const auto& [name, text] : tests.files) {
    if (!source::is_c_family_file(name) || kit_with_file(name) != nullptr) continue;
    if (const Kit* const kit = kit_included_by(text)) return kit;
    has_unit |= is_unit(name);
  }
  const bool has_others = std::ranges::any_of(tests.files, [](const auto& file) {
    return file.first.ends_with(".py") || file.first.ends_with(".java");
  });
  return has_unit && !has_others ? &kit_of(Framework::plain) : nullptr;
}

compile::Build build_tests(compile::Resources& resources, const compile::Assembly& assembly,
                           const TestFiles& tests) try {
  return build_test_program(resources.builder, make_project(resources, assembly, tests),
                            Missing::loses_tests);
} catch (const InputError& error) {
  // Listing has found such faults already, unless the list was made on another machine.
  throw LastingMachineError(error.what());
}

template <Framework framework>
FrameworkRow row_of() {
  const Kit& kit = kit_of(framework);
  return {.framework = framework,
          .title = kit.title,
          .package = kit.package,
          .families = {source::Family::c, source::Family::cpp},
          .recognises =
              [](const source::Sources& tests) { return kit_used_by(tests) == &kit_of(framework); },
          .is_installed =
              [](compile::Resources& resources) {
                return framework == Framework::plain ||
                       has_header(resources, kit_of(framework).header);
              },
          .list = list_tests,
          .build = build_tests,
          .checks_itself = true};
}

}  // namespace
}  // namespace c_tests

std::vector<FrameworkRow> c_frameworks() {
  using c_tests::row_of;
  return {row_of<Framework::googletest>(), row_of<Framework::catch2>(),
          row_of<Framework::doctest>(), row_of<Framework::plain>()};
}

}  // namespace gauntlet::judge
