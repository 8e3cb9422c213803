// JUnit 4 and 5. The tests are compiled with each submission, by runner/Compiler.java. Classes that
// were compiled once would hold the reference's constants and exact types, and fail right programs.
#include "judge/unit/frameworks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/java_classes.hpp"
#include "judge/unit/java/runner_build.hpp"
#include "judge/unit/listing_runs.hpp"
#include "judge/unit/unit_tests.hpp"
#include "source/code.hpp"

namespace gauntlet::judge {
namespace java {
namespace {

constexpr const char* kRunnerClass = "gauntlet.unit.Runner";
constexpr const char* kExtensionList =
    "META-INF/services/org.junit.jupiter.api.extension.Extension";

// These are the names of Compiler.Side.
constexpr const char* kForNobody = "NOBODY";
constexpr const char* kForReference = "REFERENCE";
constexpr const char* kForStudent = "STUDENT";

// Thrown out of a build, so that nothing takes it for a student's error.
struct BrokenTests {
  Diagnostic fault;
};

bool any_java_has(const source::Sources& sources, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(sources.files, [&](const auto& file) {
    return file.first.ends_with(".java") &&
           source::Code(file.second, source::Syntax::java).has(words);
  });
}

bool uses_junit5(const source::Sources& tests) {
  return any_java_has(tests, {"junit", ".", "jupiter"});
}

bool uses_junit4(const source::Sources& tests) {
  return !uses_junit5(tests) && any_java_has(tests, {"junit", "."});
}

// A student's class in one of these packages would be compiled in place of the real one.
bool is_in_reserved_package(const std::string& text) {
  const source::Code code(text, source::Syntax::java);
  return code.has({"package", "junit", "."}) || code.has({"package", "gauntlet", ".", "unit"}) ||
         code.has({"package", "com", ".", "gradescope", ".", "jh61b"}) ||
         std::ranges::any_of(split_words("junit hamcrest opentest4j"), [&](const auto& name) {
           return code.has({"package", "org", ".", name});
         });
}

// A student's own tests are of no use here, and they need not even compile.
void drop_own_tests(const std::vector<std::string>& declared, source::Sources& own) {
  source::Sources kept = own;
  std::erase_if(kept.files, [&](const auto& file) {
    return !has(declared, file.first) && any_java_has({.files = {file}}, {"@", "Test"});
  });
  std::erase_if(kept.compiled_with, [&](const auto& name) { return !kept.files.contains(name); });
  if (!kept.files.contains(kept.main)) kept.main.clear();
  if (any_java_has(kept, {"{"})) own = std::move(kept);
}

// Turns javac's command into one for Compiler.java, which reads the files' names from its plan.
std::vector<std::string> compiler_call(const std::vector<std::string>& javac,
                                       const std::string& class_path) {
  std::vector<std::string> call = {"{tool_folder}/java"};
  std::vector<std::string> options = {"-cp", class_path, "gauntlet.unit.Compiler"};
  for (const std::string& word : javac) {
    if (word.starts_with("-J")) {
      call.push_back(word.substr(2));
    } else if (word != "{tool}" && word != "{sources}") {
      options.push_back(word);
    }
  }
  call.insert(call.end(), options.begin(), options.end());
  return call;
}

compile::Doubt doubt_of_misfit() {
  return {.flag = {.text = "A test does not compile with this program, and no reference shows that "
                           "it compiles with a right one.",
                   .remedy = "Add a 'reference' to the problem.",
                   .unsettles = true,
                   .for_class = true},
          .note = "a test does not compile with your code, so the teacher will check this result"};
}

class TestBuild {
 public:
  TestBuild(compile::Resources& resources, const compile::Assembly& assembly,
            const TestFiles& tests, std::string_view side)
      : resources_(resources), framework_(tests.framework), side_(side) {
    for (const auto& [name, bytes] : tests.sources.files) {
      tests_.files[name.ends_with(".java") ? compile::name_for_javac(name, bytes) : name] = bytes;
    }
    joint_ = with_test_files(assembly, tests_);
    // A provided project may hold the tests too, under a longer path.
    std::erase_if(joint_.provided.files, [&](const auto& file) {
      return file.first.ends_with(".java") && !tests_.files.contains(file.first) &&
             std::ranges::any_of(tests_.files,
                                 [&](const auto& test) { return test.second == file.second; });
    });
    joint_.rule.main = kRunnerClass;
    drop_own_tests(joint_.declared, joint_.own);
  }

  compile::Build run() const {
    if (!joint_.refusal.empty()) return {.language = "java", .message = joint_.refusal};
    compile::Build build = compile::build_assembly(
        resources_.builder, joint_, [this](const auto& job) { return compile_all(job); });
    if (!build.program) return build;
    build.program->start_seconds = framework_ == Framework::junit5 ? 2 : 1;
    build.program->uses_chance = may_vary(joint_);
    const bool is_proven = !joint_.options.reference.empty() || joint_.options.trusted;
    if (!is_proven && fs::exists(build.program->folder / "gauntlet-misfit")) {
      build.doubts.push_back(doubt_of_misfit());
    }
    return build;
  }

 private:
  std::string plan_of(const compile::Compilation& job) const {
    std::string plan = fmt::format("side\t{}\n", side_);
    for (const fs::path name : joint_.declared) {
      plan += fmt::format("declared\t{}\n", name.stem().native());
    }
    for (const auto& [name, text] : joint_.provided.files) {
      if (!name.ends_with(".java") || name.ends_with("module-info.java")) continue;
      plan += fmt::format("{}\t{}\n", tests_.files.contains(name) ? "test" : "provided", name);
    }
    for (const std::string& name : job.units) {
      if (joint_.provided.files.contains(name) || contains(name, "\n") ||
          is_in_reserved_package(job.sources.files.at(name))) {
        continue;
      }
      plan += fmt::format("student\t{}\n", name);
    }
    return plan;
  }

  // Debian's JUnit comes first, because the runner was compiled for it. The runner comes last, so
  // that a course's own GradedTest wins.
  source::Language language_for(compile::Compilation& job) const {
    const std::string jars = join(jars_of(framework_), ":");
    std::string class_path = jars;
    for (auto flag = job.flags.begin(); flag != job.flags.end();) {
      const bool is_path = *flag == "-cp" && flag + 1 != job.flags.end();
      if (is_path) class_path += ":" + flag[1];
      flag = is_path ? job.flags.erase(flag, flag + 2) : flag + 1;
    }
    job.flags.insert(job.flags.end(), {"-cp", fmt::format("{}:{}", class_path, kRunnerFolder)});

    source::Language language = job.language;
    language.compile = compiler_call(language.compile, fmt::format("{}:{}", jars, kRunnerFolder));
    std::vector<std::string>& run = language.run;
    const auto option = std::ranges::find(run, "-cp");
    if (run.end() - option < 2) {
      throw LastingMachineError("JUnit needs '-cp' in the 'run' command of the language java");
    }
    // Tests find their data files as resources in the working folder.
    option[1] = fmt::format("{}:{}:{{program}}/{}:{{scratch}}", jars, option[1], kRunnerFolder);
    run.insert(option, "-ea");
    run.insert(run.end(), {name_of(framework_), "{program}", kUnitRequestFile, kUnitReportFile});
    return language;
  }

  compile::Build compile_all(compile::Compilation job) const {
    source::Sources runner = compiled_runner(resources_, framework_);
    const fs::path folder = kRunnerFolder;
    if (side_ != kForStudent) {
      runner.files[folder / kExtensionList] = "gauntlet.unit.JUnit5$Rehearsal\n";
    }
    job.sources.files[folder / "plan"] = plan_of(job);
    for (const auto& [name, bytes] : runner.files) {
      job.sources.files[job.shipped.emplace_back(name)] = bytes;
    }
    job.main_class = kRunnerClass;
    const source::Language language = language_for(job);
    compile::Build build = resources_.builder.compile_once(job.in(language, job.toolchain));
    if (build.program || !build.compiler_output.starts_with("fault\t")) return build;
    throw BrokenTests{read_listing(build.compiler_output).fault.value_or(Diagnostic{})};
  }

  compile::Resources& resources_;
  Framework framework_;
  std::string side_;
  source::Sources tests_;
  compile::Assembly joint_;
};

compile::Build build(compile::Resources& resources, const compile::Assembly& assembly,
                     const TestFiles& tests) {
  try {
    return TestBuild(resources, assembly, tests, kForStudent).run();
  } catch (const BrokenTests& broken) {
    Diagnostic fault = broken.fault;
    if (fault.file.empty()) fault.file = tests.place.filename();
    throw LastingMachineError("the tests are broken: " + describe(fault));
  }
}

// Without `runs`, it only checks that the tests compile.
Listing list_with(compile::Resources& resources, const compile::Assembly& assembly,
                  const TestFiles& tests, std::string_view side, bool runs) {
  try {
    const compile::Build built = TestBuild(resources, assembly, tests, side).run();
    if (built.program && side == kForNobody && assembly.declared.empty() &&
        fs::exists(built.program->folder / "gauntlet-whole")) {
      // A class of the teacher's may have the name, and pass for every student.
      throw InputError(tests.place, "these tests compile without any code of the student's",
                       "Name the student's file under 'submit'.");
    }
    if (built.program) return runs ? run_listing(resources, *built.program, tests) : Listing{};
    return {.fault = Diagnostic{
                .cause = fmt::format("the tests cannot be built with {}: {}\n{}", assembly.own.main,
                                     built.message, trim(built.compiler_output)),
                .remedy = "Correct it."}};
  } catch (const BrokenTests& broken) {
    return {.fault = broken.fault};
  }
}

// The list is made without the reference where that is possible, so that a bundle has the same one.
// The reference shows that every test can compile.
std::vector<ListedTest> list(compile::Resources& resources, const Problem& problem,
                             const TestFiles& tests) {
  const source::Language& language = language_of(resources);
  Listing listing = list_with(resources, assembly_of_nobody(resources, problem, language), tests,
                              kForNobody, true);
  if (const auto reference = assembly_of_reference(resources, problem, language)) {
    const bool is_needed = listing.fault.has_value();
    Listing solved = list_with(resources, *reference, tests, kForReference, is_needed);
    if (is_needed || solved.fault) listing = std::move(solved);
  }
  return tests_or_fault(std::move(listing), tests);
}

template <Framework kFramework>
bool is_installed(compile::Resources& /*resources*/) {
  return std::ranges::all_of(jars_of(kFramework), [](const auto& jar) { return fs::exists(jar); });
}

}  // namespace
}  // namespace java

std::vector<FrameworkRow> java_frameworks() {
  const std::vector families = {source::Family::java};
  return {{Framework::junit4, "JUnit 4", "junit4", families, java::uses_junit4,
           java::is_installed<Framework::junit4>, java::list, java::build},
          {Framework::junit5, "JUnit 5", "junit5", families, java::uses_junit5,
           java::is_installed<Framework::junit5>, java::list, java::build}};
}

}  // namespace gauntlet::judge
