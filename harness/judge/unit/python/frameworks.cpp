// unittest, pytest and doctest. The tests and the student's files lie together in the working
// folder, as they do on the teacher's own machine. The runner is in runner/.
#include "judge/unit/frameworks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/trusted_run.hpp"
#include "judge/unit/listing_runs.hpp"
#include "judge/unit/python/layout.hpp"
#include "judge/unit/unit_tests.hpp"
#include "support/hash.hpp"

#include "embedded/python/runner/gauntlet_doctest.py.hpp"
#include "embedded/python/runner/gauntlet_failures.py.hpp"
#include "embedded/python/runner/gauntlet_gradescope.py.hpp"
#include "embedded/python/runner/gauntlet_imports.py.hpp"
#include "embedded/python/runner/gauntlet_main.py.hpp"
#include "embedded/python/runner/gauntlet_plan.py.hpp"
#include "embedded/python/runner/gauntlet_pytest.py.hpp"
#include "embedded/python/runner/gauntlet_unittest.py.hpp"

namespace gauntlet::judge {
namespace python {
namespace {

const source::Language& language_of(compile::Resources& resources) {
  return *source::language_named(resources.builder.toolchains().languages(), "python");
}

std::string module_of(Framework framework) {
  return framework == Framework::python_doctest ? "doctest" : name_of(framework);
}

// The python3 on PATH may be a version manager's, which does not see Debian's packages.
std::optional<fs::path> interpreter_with(compile::Resources& resources, const std::string& module) {
  const compile::Toolchain& toolchain = resources.builder.working_toolchain(language_of(resources));
  for (const fs::path& tool : {toolchain.tool, fs::path("/usr/bin/python3")}) {
    const std::string key =
        Key().add("has module").add(toolchain.identity).add(tool.native()).add(module).hex();
    const StoreEntry probe = resources.store.obtain_build(key, [&](const fs::path& folder) {
      const compile::Program program{
          .arguments = {exec::as_literal(tool.native()), "-I", "-B", "-c", "import " + module},
          .readable = toolchain.readable};
      const exec::RunFacts facts =
          compile::capture(resources.sandbox, compile::trusted_command(program)).facts;
      if (facts.exited_with(0)) write_file(folder / "found", "");
      return facts.exited_with(0) || contains(facts.error_output, "No module named");
    });
    if (probe.hashes.contains("found")) return tool;
  }
  return std::nullopt;
}

StoreEntry stored_runner(Store& store) {
  const std::map<std::string, std::string_view> files = {
      {"gauntlet_doctest.py", embedded::python_runner_gauntlet_doctest_py},
      {"gauntlet_failures.py", embedded::python_runner_gauntlet_failures_py},
      {"gauntlet_gradescope.py", embedded::python_runner_gauntlet_gradescope_py},
      {"gauntlet_imports.py", embedded::python_runner_gauntlet_imports_py},
      {"gauntlet_main.py", embedded::python_runner_gauntlet_main_py},
      {"gauntlet_plan.py", embedded::python_runner_gauntlet_plan_py},
      {"gauntlet_pytest.py", embedded::python_runner_gauntlet_pytest_py},
      {"gauntlet_unittest.py", embedded::python_runner_gauntlet_unittest_py},
      {"pytest.ini", "[pytest]\n"}};
  Key key;
  for (const auto& [name, text] : files) key.add(name).add(text);
  return store.obtain(key.hex(), [&](const fs::path& folder) {
    for (const auto& [name, text] : files) write_file(folder / "runner" / name, text);
  });
}

// What the runner needs to know about the files. gauntlet_plan.py reads it.
struct Plan {
  std::vector<std::string> tests;
  source::Sources teachers;
  source::Sources students;
  std::vector<std::string> declared;
  std::vector<std::string> solved;  // the files of the starter, which a student will send too
};

std::string text_of(const Plan& plan) {
  std::string text;
  const auto add = [&](const char* kind, const std::string& name) {
    if (!contains(name, "\n")) text += fmt::format("{}\t{}\n", kind, name);
  };
  for (const std::string& name : plan.tests) add("test", name);
  for (const auto& [name, bytes] : plan.teachers.files) add("teacher", name);
  const std::string& main = plan.students.main;
  if (plan.students.files.contains(main)) add("student", main);
  for (const auto& [name, bytes] : plan.students.files) {
    if (name != main) add("student", name);
  }
  for (const std::string& name : plan.declared) add("declared", name);
  for (const std::string& name : plan.solved) add("solved", name);
  return text;
}

bool starts_processes(const source::Sources& sources) {
  const std::vector<std::string> signs =
      split_words("subprocess multiprocessing ProcessPool os.system os.popen os.fork pexpect");
  return std::ranges::any_of(signs, [&](const auto& sign) { return sources.mentions(sign); });
}

compile::Program program_of(compile::Resources& resources, Framework framework, const Plan& plan) {
  const source::Language& language = language_of(resources);
  const compile::Toolchain& toolchain = resources.builder.working_toolchain(language);
  const StoreEntry runner = stored_runner(resources.store);
  const bool is_pytest = framework == Framework::pytest;
  const fs::path tool = interpreter_with(resources, module_of(framework)).value();
  compile::Program program{
      .name = plan.students.main,
      .folder = runner.folder / "runner",
      .arguments = {exec::as_literal(tool.native()), "-B", "-s", "{program}/gauntlet_main.py",
                    "gauntlet_" + module_of(framework), kUnitRequestFile, kUnitReportFile},
      .environment = language.environment,
      .readable = toolchain.readable,
      .time_factor = language.time_factor,
      .memory_allowance_mib = language.memory_allowance_mib + (is_pytest ? 32 : 8),
      .needs_processes = starts_processes(plan.teachers),
      .out_of_memory = language.out_of_memory,
      .start_seconds = is_pytest ? 1 : 0.3};
  for (const source::Sources* const side : {&plan.students, &plan.teachers}) {
    for (const auto& [name, bytes] : side->files) program.files[name] = Content::of_text(bytes);
  }
  program.files[".gauntlet-plan"] = Content::of_text(text_of(plan));
  Key key;
  add_files(key, runner).add(toolchain.identity).add_all(program.arguments);
  for (const auto& [name, content] : program.files) key.add(name).add(content.text);
  program.key = key.hex();
  return program;
}

// The teacher's half of a plan.
Plan plan_for(const compile::Assembly& joint, const Layout& layout) {
  Plan plan{.teachers = joint.provided, .declared = joint.declared};
  plan.teachers.files.insert(layout.docstrings.files.begin(), layout.docstrings.files.end());
  std::ranges::copy_if(layout.tests, std::back_inserter(plan.tests),
                       [&](const auto& name) { return plan.teachers.files.contains(name); });
  return plan;
}

compile::Build build(compile::Resources& resources, const compile::Assembly& assembly,
                     const TestFiles& tests) {
  const Layout layout = lay_out(resources.builder.teacher_files(), tests);
  compile::Assembly joint = with_test_files(assembly, layout.files);
  if (!joint.refusal.empty()) {
    return {.language = assembly.language->name, .message = joint.refusal};
  }
  // That fix replaces a call of input(), which a test may want to answer.
  joint.options.withheld_fixes.insert("no pause");
  Plan plan = plan_for(joint, layout);
  compile::Build built = compile::build_assembly(resources.builder, joint);
  if (!built.program) return built;

  // The build holds the student's files as tolerance has left them.
  plan.students.main = joint.own.main;
  for (const fs::path& name : files_below(built.program->folder)) {
    if (plan.teachers.files.contains(name)) continue;
    if (!has(plan.declared, name.native()) && could_steer_tests(name, layout)) continue;
    plan.students.files[name] = read_file(built.program->folder / name);
  }
  auto made_of = std::move(built.program->joint);
  built.program = program_of(resources, tests.framework, plan);
  built.program->joint = std::move(made_of);
  built.program->uses_chance = may_vary(joint);
  return built;
}

// A stand-in for the student's code gives the same list with and without a reference, as in a
// bundle. So the reference is used only where the stand-in is not enough.
std::vector<ListedTest> list(compile::Resources& resources, const Problem& problem,
                             const TestFiles& tests) {
  const source::Language& language = language_of(resources);
  compile::TeacherFiles& files = resources.builder.teacher_files();
  const Layout layout = lay_out(files, tests);
  if (layout.tests.empty()) return {};
  Plan plan = plan_for(
      with_test_files(assembly_of_nobody(resources, problem, language), layout.files), layout);
  if (!problem.starter.empty()) {
    for (const auto& [name, bytes] : files.provided({problem.starter}).files) {
      plan.solved.push_back(name);
    }
  }
  Listing listing = run_listing(resources, program_of(resources, tests.framework, plan), tests);
  if (!listing.fault) return std::move(listing.tests);
  if (const auto reference = assembly_of_reference(resources, problem, language)) {
    const compile::Build solved = build(resources, *reference, tests);
    if (solved.program) listing = run_listing(resources, *solved.program, tests);
  }
  return tests_or_fault(std::move(listing), tests);
}

template <Framework kFramework>
FrameworkRow row_for(const char* title, const char* package) {
  return {
      .framework = kFramework,
      .title = title,
      .package = package,
      .families = {source::Family::python},
      .recognises = [](const source::Sources& tests) { return framework_of(tests) == kFramework; },
      .is_installed =
          [](compile::Resources& resources) {
            try {
              return interpreter_with(resources, module_of(kFramework)).has_value();
            } catch (const compile::MissingToolchain&) {
              return false;
            }
          },
      .list = list,
      .build = build};
}

}  // namespace
}  // namespace python

std::vector<FrameworkRow> python_frameworks() {
  return {python::row_for<Framework::unittest>("Python's unittest", "python3"),
          python::row_for<Framework::pytest>("pytest", "python3-pytest"),
          python::row_for<Framework::python_doctest>("Python's doctest", "python3")};
}

}  // namespace gauntlet::judge
