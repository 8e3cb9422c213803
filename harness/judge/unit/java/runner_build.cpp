#include "judge/unit/java/runner_build.hpp"

#include "support/printable.hpp"

#include "embedded/java/runner/Compiler.java.hpp"
#include "embedded/java/runner/Engine.java.hpp"
#include "embedded/java/runner/GradedTest.java.hpp"
#include "embedded/java/runner/JUnit4.java.hpp"
#include "embedded/java/runner/JUnit5.java.hpp"
#include "embedded/java/runner/Missing.java.hpp"
#include "embedded/java/runner/Outcome.java.hpp"
#include "embedded/java/runner/Reasons.java.hpp"
#include "embedded/java/runner/Runner.java.hpp"
#include "embedded/java/runner/TeachersFile.java.hpp"

namespace gauntlet::judge::java {

const source::Language& language_of(compile::Resources& resources) {
  return *source::language_named(resources.builder.toolchains().languages(), "java");
}

std::vector<std::string> jars_of(Framework framework) {
  std::vector<std::string> jars = split_words(
      framework == Framework::junit4
          ? "junit4 hamcrest"
          : "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "
            "junit-platform-engine junit-platform-launcher opentest4j apiguardian-api "
            "univocity-parsers junit4 hamcrest");
  for (std::string& jar : jars) jar.insert(0, "/usr/share/java/").append(".jar");
  return jars;
}

source::Sources compiled_runner(compile::Resources& resources, Framework framework) {
  std::map<std::string, std::string_view> files = {
      {"Compiler.java", embedded::java_runner_Compiler_java},
      {"Engine.java", embedded::java_runner_Engine_java},
      {"GradedTest.java", embedded::java_runner_GradedTest_java},
      {"JUnit4.java", embedded::java_runner_JUnit4_java},
      {"Missing.java", embedded::java_runner_Missing_java},
      {"Outcome.java", embedded::java_runner_Outcome_java},
      {"Reasons.java", embedded::java_runner_Reasons_java},
      {"Runner.java", embedded::java_runner_Runner_java},
      {"TeachersFile.java", embedded::java_runner_TeachersFile_java}};
  if (framework == Framework::junit5) files["JUnit5.java"] = embedded::java_runner_JUnit5_java;

  const source::Language& language = language_of(resources);
  // The usual way to join strings costs each test 30 ms at its start.
  compile::Compilation job{
      .language = language,
      .toolchain = resources.builder.working_toolchain(language),
      .sources = {.main = "Runner.java"},
      .flags = {"-XDstringConcat=inline", "-cp", join(jars_of(framework), ":")}};
  for (const auto& [name, text] : files) {
    job.sources.files[name] = text;
    job.units.push_back(name);
  }
  const compile::Build build = resources.builder.compile_once(job);
  if (!build.program) {
    throw compile::MissingToolchain(
        "the runner for JUnit needs Java 11 or later, and JUnit 4.12 or 5.8 or later. Here " +
        build.message + ":\n" + excerpt(build.compiler_output, 2000));
  }
  source::Sources runner;
  const fs::path folder = kRunnerFolder;
  for (const fs::path& name : files_below(build.program->folder)) {
    runner.files[folder / name] = read_file(build.program->folder / name);
  }
  return runner;
}

}  // namespace gauntlet::judge::java
