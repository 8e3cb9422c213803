// Builds a submission a second time, in the form that valgrind needs: with line numbers,
// unoptimised, linked dynamically and without a sanitizer.
#include <fmt/core.h>

#include "exec/sandbox/child_process.hpp"
#include "exec/sandbox/visibility.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/unit/unit_tests.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

// make runs each recipe through this, so every compiler gets the options whatever the Makefile
// says. The usual build has already shown that the program passes the Makefile's warnings.
constexpr const char* kRecipeShellFile = ".memcheck-shell";
constexpr std::string_view kRecipeShell = R"(
with_lines() {
  local word words=()
  for word; do
    case $word in
      -s | -static* | -fsanitize* | -march=* | -flto* | -Wl,-s | -Wl,--strip*) ;;
      *) words+=("$word") ;;
    esac
  done
  command "${words[@]}" -g -gdwarf-4 -O0 -w
}
for path in /usr/{,local/}bin/{cc,c++,c99,gcc,g++,clang,clang++}{,-[0-9]*}; do
  [ -e "$path" ] || continue
  eval "function ${path##*/} { with_lines ${path##*/} \"\$@\"; }"
  eval "function $path { with_lines $path \"\$@\"; }"
done
strip() { :; }
eval "$1"
)";

compile::Build compile_with_lines(compile::Builder& builder, const compile::Compilation& job) {
  if (!job.by_make) return builder.compile_once(job);
  source::Language language = job.language;
  language.compile.insert(
      language.compile.end(),
      {"SHELL=/bin/bash", std::string(".SHELLFLAGS=$(HOME)/") + kRecipeShellFile});
  compile::Compilation changed = job.in(language, job.toolchain);
  changed.sources.files[kRecipeShellFile] = kRecipeShell;
  return builder.compile_once(changed);
}

void drop_flags_against_valgrind(BuildRule& rule) {
  // The usual build has passed the teacher's warnings, and other options may give other ones.
  if (!rule.flags.empty()) rule.flags.emplace_back("-w");
  for (std::vector<std::string>* const words : {&rule.flags, &rule.link}) {
    std::erase_if(*words, [](const std::string& word) {
      return word == "-s" || word.starts_with("-static") || word.starts_with("-fsanitize") ||
             word.starts_with("-march=") || word.starts_with("-flto");
    });
  }
}

compile::Build build_with_lines(compile::Resources& resources, const Group& base,
                                compile::Assembly assembly) {
  compile::Builder& builder = resources.builder;
  assembly.options.for_memcheck = true;
  drop_flags_against_valgrind(assembly.rule);
  if (!base.tests.empty()) return build_unit_tests(resources, assembly, base);
  if (assembly.is_joint()) {
    return compile::build_assembly(builder, assembly, [&builder](const compile::Compilation& job) {
      return compile_with_lines(builder, job);
    });
  }
  // With a flag of its own, the build does without the student's Makefile, which may strip it.
  compile::BuildOptions direct = assembly.options;
  direct.extra_flags.emplace_back("-g");
  compile::Build build = builder.build(assembly.submitted, direct);
  return build.program ? build : builder.build(assembly.submitted, assembly.options);
}

// Each process that the case starts writes a log of its own. The program cannot add options with a
// .valgrindrc, and what it prints is never read.
compile::Program under_valgrind(compile::Program program, const compile::Assembly& assembly) {
  const fs::path valgrind = find_valgrind();
  if (valgrind.empty()) {
    throw compile::MissingToolchain(fmt::format(
        "'memcheck' needs valgrind. Install it (on Debian: apt install {}).", kValgrindPackage));
  }
  program.arguments.insert(
      program.arguments.begin(),
      {valgrind, "--command-line-only=yes", "--tool=memcheck", "--quiet", "--vgdb=no",
       "--leak-check=full", "--show-leak-kinds=all", "--track-origins=yes", "--num-callers=50",
       "--read-inline-info=no", "--child-silent-after-fork=yes", "--max-stackframe=1073741824",
       "--main-stacksize=1073741824", "--log-file=/dev/null", "--xml=yes",
       std::string("--xml-file={scratch}/") + kValgrindLogPrefix + "%p"});
  if (!program.joint) program.joint = std::make_shared<const compile::Assembly>(assembly);
  return program;
}

// Null where the reference cannot show what the teacher's code leaks by itself.
std::shared_ptr<const compile::Program> checked_reference(compile::Resources& resources,
                                                          const Problem& problem, const Group& base,
                                                          const compile::Assembly& student) {
  if (problem.reference.empty() || (student.provided.files.empty() && base.tests.empty())) {
    return {};
  }
  const auto assembly = resources.builder.trusted_build(problem.reference, &problem).assembly;
  if (!assembly || assembly->language != student.language) return {};
  const compile::Build build = build_with_lines(resources, base, *assembly);
  if (!build.program) return {};
  return std::make_shared<const compile::Program>(under_valgrind(*build.program, *assembly));
}

}  // namespace

fs::path find_valgrind() {
  for (const fs::path& path : exec::find_on_path("valgrind")) {
    if (exec::is_system_path(path)) return path;
  }
  return {};
}

compile::Build build_for_memcheck(compile::Resources& resources, const Problem& problem,
                                  const Group& group, const compile::Assembly& assembly,
                                  compile::Build usual) {
  if (!usual.program) return usual;
  if (assembly.language == nullptr || source::is_little_known(assembly.language->family)) {
    throw LastingMachineError(fmt::format(
        "'memcheck' cannot check {}. Grade this submission yourself, or refuse it with the "
        "problem's 'languages'.",
        assembly.language != nullptr ? assembly.language->title : "an executable or a script"));
  }
  // Java and Python manage their memory themselves.
  if (!source::is_c_or_cpp(assembly.language->family)) return {.program = usual.program};

  const Group& base = base_of(problem, group);
  const compile::Build build = build_with_lines(resources, base, assembly);
  if (!build.program) {
    throw LastingMachineError("the program compiles, but not in the form that valgrind needs:\n" +
                              excerpt(build.message + "\n" + build.compiler_output, 2000));
  }
  compile::Program program = under_valgrind(*build.program, assembly);
  program.unchecked = std::make_shared<const compile::Program>(*usual.program);
  program.reference = checked_reference(resources, problem, base, assembly);
  Key key;
  key.add(program.key).add(usual.program->key).add(program.reference ? program.reference->key : "");
  program.key = key.hex();
  return {.program = std::move(program)};
}

}  // namespace gauntlet::judge
