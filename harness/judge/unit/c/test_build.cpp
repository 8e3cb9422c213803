#include "judge/unit/c/test_build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/unit/c/missing_code.hpp"
#include "judge/unit/c/objects.hpp"
#include "judge/unit/c/written_tests.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge::c_tests {
namespace {

constexpr int kMostRepairs = 3;

[[noreturn]] void blame_teacher(const std::string& file, const compile::Build& build) {
  const auto error = std::ranges::find_if(build.messages, [&](const compile::Message& one) {
    return one.severity == compile::Severity::error;
  });
  Diagnostic fault{.file = file,
                   .cause = build.message + "\n" + excerpt(trim(build.compiler_output), 2000),
                   .remedy = "Fix it, or the flags under 'build': no submission could pass."};
  if (error != build.messages.end() && error->place.file == file) {
    fault.line = static_cast<int>(error->place.line);
    fault.cause = "it does not compile: " + excerpt(error->text, 500);
  }
  throw InputError(fault);
}

// One pass through the compiler and the linker. Tolerance may ask for several.
class TestBuildPass {
 public:
  TestBuildPass(compile::Builder& builder, const TestProject& project,
                const compile::Compilation& job, Missing missing)
      : project_(project), missing_(missing), compiler_(builder, project, job) {}

  compile::Build run(const MissingFunctions& stand_ins) {
    std::vector<std::string> units = compiler_.job().units;
    // Of an inline function, the linker keeps the first copy, and the student's is optimised.
    std::stable_partition(units.begin(), units.end(),
                          [&](const auto& one) { return compiler_.is_students(one); });
    for (const std::string& unit : units) {
      if (!compiler_.is_students(unit) && !failure_.empty()) break;
      if (unit != project_.session_file) add_unit(unit);
    }
    if (failure_.empty()) add_runner();
    if (!failure_.empty()) return finished({.message = failure_});
    add_support("report.c", fmt::format("#include <{}>\n", kReportSource));
    if (!stand_ins.empty()) add_support("missing.c", stand_ins_for(stand_ins));

    compile::Build linked = compiler_.link(objects_);
    if (linked.program) {
      linked.program->uses_chance = uses_chance_;
      linked.program->needs_processes |= project_.forks;
    } else {
      link_errors = linked.compiler_output;
      mangled_link_errors = compiler_.link(objects_, false).compiler_output;
      output_ += link_errors;
    }
    return finished(std::move(linked));
  }

  std::string link_errors;
  std::string mangled_link_errors;
  bool has_broken_tests = false;  // a unit of the teacher's failed, and not in a student's line

 private:
  bool has_students_error(const compile::Build& build) const {
    return std::ranges::any_of(build.messages, [&](const compile::Message& one) {
      return one.severity == compile::Severity::error &&
             project_.assembly.own.files.contains(fs::path(one.place.file).lexically_normal());
    });
  }

  compile::Build finished(compile::Build build) const {
    build.compiler_output = output_;
    build.messages = compile::parse_messages(output_);
    return build;
  }

  void keep(const std::string& unit, const compile::Build& build) {
    output_ += build.compiler_output;
    if (build.program) {
      objects_.emplace_back(unit, build.program->folder / "main");
    } else {
      failure_ = build.message;
    }
  }

  void add_unit(const std::string& unit) {
    const bool is_teachers = !compiler_.is_students(unit);
    const compile::Build first = compiler_.compile_unit(unit);
    // A header that is not there may be one that the student has to write.
    if (!first.program && !compiler_.depends_on_student(unit) &&
        !says_any(first.messages, {"No such file", "file not found"})) {
      blame_teacher(unit, first);
    }
    compile::Build build = first;
    // A compiler names a missing function only once in some places, so this may take a few rounds.
    for (int round = 0; round < kMostRepairs; ++round) {
      if (build.program || !is_teachers || missing_ == Missing::loses_build) break;
      const auto text = without_broken_tests(unit, compiler_.job().sources.files.at(unit),
                                             build.compiler_output, project_);
      if (!text) break;
      compiler_.set_text(unit, *text);
      build = compiler_.compile_unit(unit, true);
    }
    has_broken_tests |= !first.program && is_teachers && !has_students_error(first);
    uses_chance_ |= build.program && build.program->uses_chance;
    keep(unit, build.program ? build : first);
  }

  // Where the file that starts Catch also includes the student's code, its main function alone is
  // compiled with the runner, if that is possible. The runner is then the same for the class.
  bool split_session_file() {
    const std::string& file = project_.session_file;
    const std::string text = compiler_.job().sources.files.at(file);
    source::Code code(text, source::Syntax::c);
    const std::optional<WrittenTest> main = find_main(code);
    if (!main || code[main->head - 1].text != "int" || code.has({"TestEventListenerBase"})) {
      return false;
    }
    const std::size_t start = code[main->head - 1].offset;
    const compile::Build runner = compiler_.compile_runner(
        "", "using namespace std;\n" + text.substr(start, code[main->close].end() - start));
    if (!runner.program) return false;
    keep(".runner", runner);
    code.replace(main->head - 1, main->close, "");
    compiler_.set_text(file, code.edited());
    add_unit(file);
    return true;
  }

  void add_runner() {
    const std::string& file = project_.session_file;
    const bool has_students_code = !file.empty() && compiler_.depends_on_student(file);
    if (has_students_code && split_session_file()) return;
    const compile::Build runner = compiler_.compile_runner(file, "");
    const bool lacks_header =
        !file.empty() && says_any(runner.messages, {"No such file", "file not found"});
    if (!runner.program && !has_students_code && !lacks_header) {
      blame_teacher(file.empty() ? project_.kit.title : file, runner);
    }
    keep(".runner", runner);
  }

  void add_support(const std::string& name, const std::string& text) {
    const compile::Build build = compiler_.compile_support(name, text);
    if (!build.program) {
      throw LastingMachineError("the runner of the tests does not compile: " +
                                excerpt(build.compiler_output, 1000));
    }
    keep("." + name, build);
  }

  const TestProject& project_;
  Missing missing_;
  ObjectCompiler compiler_;
  Objects objects_;
  std::string output_;
  std::string failure_;
  bool uses_chance_ = false;
};

compile::Doubt doubt_about_tests() {
  return {.flag = {.text = "Some tests do not compile with this program, and nothing shows that "
                           "they compile with a right one.",
                   .remedy = "Name a right program under 'reference' in the problem.",
                   .unsettles = true,
                   .for_class = true},
          .note = "some tests do not compile, so the teacher will check this result"};
}

}  // namespace

compile::Build build_test_program(compile::Builder& builder, const TestProject& project,
                                  Missing missing) {
  MissingFunctions stand_ins;
  std::string link_errors;
  std::string mangled_link_errors;
  bool has_broken_tests = false;
  const compile::CompileStep step = [&](const compile::Compilation& job) -> compile::Build {
    // Tolerance tries old standards on any error, and the frameworks do not compile under this one.
    if (has(job.flags, "-std=gnu++98") && !project.kit.is_plain()) {
      return {.message = "the tests need C++11 or later"};
    }
    TestBuildPass pass(builder, project, job, missing);
    compile::Build build = pass.run(stand_ins);
    has_broken_tests |= pass.has_broken_tests;
    if (!pass.link_errors.empty()) {
      link_errors = pass.link_errors;
      mangled_link_errors = pass.mangled_link_errors;
    }
    return build;
  };

  const compile::Build first = build_assembly(builder, project.assembly, step);
  compile::Build build = first;
  // A linker's output is cut when it is long, so one round may not show all that is missing.
  for (int round = 0; round < kMostRepairs; ++round) {
    if (build.program || missing == Missing::loses_build) break;
    const std::size_t known = stand_ins.size();
    stand_ins.merge(find_missing_functions(link_errors, mangled_link_errors, build.compiler_output,
                                           project.assembly));
    if (stand_ins.size() == known) break;
    build = build_assembly(builder, project.assembly, step);
  }
  if (!build.program) build = first;
  const compile::BuildOptions& options = project.assembly.options;
  const bool is_doubted = std::ranges::any_of(
      build.doubts, [](const compile::Doubt& doubt) { return doubt.flag.for_class; });
  if (has_broken_tests && !is_doubted && options.reference.empty() && !options.trusted) {
    build.doubts.push_back(doubt_about_tests());
  }
  return build;
}

}  // namespace gauntlet::judge::c_tests
