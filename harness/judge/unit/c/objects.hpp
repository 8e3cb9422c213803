// Compiles each unit of a test program by itself, so that the cache can keep the teacher's for the
// whole class, and links them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/unit/c/test_project.hpp"

namespace gauntlet::judge::c_tests {

using Objects = std::vector<std::pair<std::string, fs::path>>;  // each unit, and its object file

// It serves one call of the step of compile::build_assembly, whose job holds the files of both
// sides.
class ObjectCompiler {
 public:
  ObjectCompiler(compile::Builder& builder, const TestProject& project, compile::Compilation job);

  const compile::Compilation& job() const { return job_; }
  bool is_students(const std::string& file) const;
  // Whether the unit is the student's, or includes a file that is.
  bool depends_on_student(const std::string& unit) const;
  // Replaces a file for the calls that follow.
  void set_text(const std::string& file, std::string text);

  // Each build's program is the object file.
  compile::Build compile_unit(const std::string& unit, bool hides_warnings = false) const;
  // The framework's runner, between a file and a text of the teacher's. Either may be empty.
  compile::Build compile_runner(const std::string& before, const std::string& after) const;
  compile::Build compile_support(const std::string& name, const std::string& text) const;
  compile::Build link(const Objects& objects, bool demangles = true) const;

 private:
  struct Unit {
    source::Family family;
    source::Sources sources;  // `main` is compiled
    std::vector<std::string> flags;
    bool is_for_class = true;
    std::function<fs::path()> precompiled;
  };

  bool uses_framework(const std::string& unit) const;
  source::Family family_of(const std::string& unit) const;
  source::Sources sources_of(const std::string& unit, const std::vector<std::string>& flags) const;
  std::vector<std::string> teachers_flags(source::Family family) const;
  std::vector<std::string> framework_flags(source::Family family) const;
  fs::path precompile_prelude(const std::vector<std::string>& flags) const;
  compile::Build run(Unit unit, bool is_header = false) const;

  compile::Builder& builder_;
  const TestProject& project_;
  compile::Compilation job_;
  std::vector<std::string> added_flags_;  // by Gauntlet, for the student's code
  bool has_c_linkage_;
};

}  // namespace gauntlet::judge::c_tests
