#include "judge/unit/listing_runs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/trusted_run.hpp"
#include "judge/unit/unit_tests.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr const char* kNobody = "GauntletNobody";

std::vector<std::string> own_code_of(const compile::Assembly& assembly) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : assembly.own.files) {
    if (source::is_code_of(*assembly.language, name)) names.push_back(name);
  }
  return names;
}

fs::path path_of_test_file(const fs::path& name, const TestFiles& tests) {
  for (fs::path tail = name; !tail.empty() && tail != ".";
       tail = tail.lexically_relative(*tail.begin())) {
    for (const fs::path& path : tests.paths) {
      if (path.filename() == tail && !fs::is_directory(path)) return path;
      if (fs::is_regular_file(path / tail)) return path / tail;
    }
  }
  return name.empty() ? tests.place : name;
}

}  // namespace

compile::Assembly assembly_of_nobody(compile::Resources& resources, const Problem& problem,
                                     const source::Language& language) {
  compile::BuildOptions options = compile::submission_options(problem);
  options.submit.clear();
  options.languages.clear();
  options.limits.source_kib = 0;
  const std::string name = kNobody + language.extensions.front();
  const source::Sources nothing{.files = {{name, "\n"}}, .main = name};
  options.needs_program = false;
  compile::Assembly assembly = compile::assemble(resources.builder, nothing, options);
  const auto* const declared = for_language(problem.submit, language.name);
  if (declared != nullptr) assembly.declared = *declared;
  assembly.language = &language;
  assembly.own = nothing;
  return assembly;
}

std::optional<compile::Assembly> assembly_of_reference(compile::Resources& resources,
                                                       const Problem& problem,
                                                       const source::Language& language) {
  if (problem.reference.empty()) return std::nullopt;
  const auto assembly = resources.builder.trusted_build(problem.reference, &problem).assembly;
  const bool fits =
      assembly && assembly->language != nullptr && assembly->language->family == language.family;
  return fits ? std::optional(*assembly) : std::nullopt;
}

compile::Assembly with_test_files(const compile::Assembly& assembly, source::Sources tests) {
  const bool is_nobody = assembly.own.main.starts_with(kNobody);
  const auto is_students = [&](const auto& file) {
    const fs::path name = fs::path(file.first).filename();
    // Where the student has not sent a declared file, the provided version of it is used.
    const auto is_it = [&](const fs::path& one) {
      return one.filename() == name && (is_nobody || assembly.own.files.contains(one));
    };
    return name != "__init__.py" && std::ranges::any_of(assembly.declared, is_it);
  };
  tests.main.clear();
  compile::Assembly joint = compile::with_driver(assembly, tests);
  std::erase_if(joint.provided.files, is_students);
  if (!own_code_of(joint).empty()) return joint;
  for (const std::string& name : own_code_of(assembly)) {
    if (contains(lowercase(name), "test")) continue;
    throw LastingMachineError(fmt::format(
        "the tests hold a file of the name {0}, which would be tested in place of the student's. "
        "Add 'submit: {0}' to the problem",
        excerpt(fs::path(name).filename().native(), 100)));
  }
  joint.refusal = "the submission holds only copies of the assignment's own files";
  return joint;
}

bool may_vary(const compile::Assembly& joint) {
  return std::ranges::any_of(split_words("andom shuffle hread"), [&](const std::string& sign) {
    return joint.own.mentions(sign) || joint.provided.mentions(sign);
  });
}

Listing run_listing(compile::Resources& resources, const compile::Program& runner,
                    const TestFiles& tests) {
  exec::Command command = compile::trusted_command(runner);
  Key key;
  key.add("listing").add(runner.key).add(resources.sandbox.conditions(runner.readable));
  for (const auto& [name, content] : tests.given) {
    command.files[name] = content;
    key.add(name).add(resources.store.hash(content));
  }
  if (const auto known = resources.store.read(key.hex())) return read_listing(*known);

  command.files[kUnitRequestFile] = Content::of_text("list\n");
  exec::RunFacts facts;
  std::optional<std::string> report;
  compile::with_retries([&] {
    const auto run = resources.sandbox.start(command);
    facts = run->finish();
    compile::check_machine(facts);
    report = run->read_file(kUnitReportFile, 64 * kMebibyte);
  });
  if (!report || !facts.exited_with(0)) {
    compile::check_inherited_limits(facts, command.limits);
    return {.fault =
                Diagnostic{.cause = fmt::format("the tests cannot be listed: loading them {}\n{}",
                                                exec::describe_ending(facts, command.limits),
                                                excerpt(trim(facts.error_output), 2000)),
                           .remedy = "Check the code that runs when these files are loaded."}};
  }
  Listing listing = read_listing(*report);
  if (!listing.fault) resources.store.write(key.hex(), *report);
  return listing;
}

std::vector<ListedTest> tests_or_fault(Listing listing, const TestFiles& tests) {
  if (!listing.fault) return std::move(listing.tests);
  listing.fault->file = path_of_test_file(fs::path(listing.fault->file).relative_path(), tests);
  throw InputError(*listing.fault);
}

}  // namespace gauntlet::judge
