#include "course_ci/bundle/public_problem.hpp"

#include <algorithm>
#include <set>

#include "compile/options.hpp"
#include "course_ci/bundle/shipped_solutions.hpp"
#include "formats/native/problem_file.hpp"
#include "judge/cases/suite.hpp"
#include "judge/examples.hpp"
#include "source/provided.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

std::set<std::string> secret_inputs(const Problem& final) {
  std::set<std::string> hashes;
  for (const Group& group : final.groups) {
    if (group.reveal == Reveal::cases) continue;
    for (const Case& test : group.cases) hashes.insert(test.built.input_hash);
  }
  return hashes;
}

// A seed changes only the input, so a case's other rules would be the final ones.
bool has_rules_of_its_own(const Case& test, const Case& usual) {
  const std::optional<TextRule>& errors = test.want.errors;
  return test.run.arguments != usual.run.arguments || test.run.files != usual.run.files ||
         test.run.shell_line != usual.run.shell_line ||
         test.check.checker_arguments != usual.check.checker_arguments ||
         (test.want.output_rule && *test.want.output_rule != TextRule{}) ||
         (errors && !errors->from_reference) ||
         test.want.writes.size() > test.origin.needs_writes.size();
}

// Takes out the cases that students may not see. `open` holds the earlier groups' public parts.
void keep_public_cases(Group& group, const Problem& open, const std::set<std::string>& secret) {
  const Group& base = base_of(open, group);
  std::erase_if(group.cases, [&](const Case& test) {
    if (group.reveal > Reveal::verdicts) return true;
    // A rule says no more than the name of its case, which students see anyway.
    if (group.reads_source()) return false;
    if (!group.memcheck.empty()) {
      return std::ranges::find(base.cases, test.name, &Case::name) == base.cases.end();
    }
    if (group.reveal == Reveal::cases) return false;
    return !group.tests.empty() || secret.contains(test.built.input_hash) ||
           has_rules_of_its_own(test, open.defaults);
  });
}

// Helpers may be shared with public tests, but a file with tests of a hidden group may not.
void refuse_hidden_tests(const Problem& problem, const source::Sources& shipped) {
  for (const Group& group : problem.groups) {
    if (group.tests.empty() || group.reveal == Reveal::cases) continue;
    const auto is_shipped = [&](const auto& test) {
      return std::ranges::any_of(shipped.files,
                                 [&](const auto& file) { return file.second == test.second; });
    };
    if (!std::ranges::all_of(source::read_provided(group.tests).files, is_shipped)) continue;
    throw InputError(
        group.tests.front(),
        "holds the tests of the hidden group '" + group.name + "', and students could read it",
        "Give the hidden tests a file of their own.");
  }
}

// A whole folder under `files` may hold the data of hidden cases too.
void warn_of_hidden_data(const Problem& problem, std::vector<Diagnostic>& warnings) {
  std::set<std::string> given;
  std::set<std::string> open;
  for (const Group& group : problem.groups) {
    if (group.reveal != Reveal::cases) continue;
    for (const Case& test : group.cases) {
      given.insert(test.built.file_hashes.begin(), test.built.file_hashes.end());
      open.insert({test.built.input_hash, test.built.output_hash});
    }
  }
  for (const Group& group : problem.groups) {
    if (!group.has_data_cases() || group.reveal == Reveal::cases) continue;
    for (const Case& test : group.cases) {
      for (const std::string& hash : {test.built.input_hash, test.built.output_hash}) {
        if (!given.contains(hash) || open.contains(hash) || hash == sha256("")) continue;
        warnings.push_back({.file = problem.file,
                            .cause = "a public case's 'files' hold the input or the answer of " +
                                     label_of(group, test),
                            .remedy = "Students can read it. Keep hidden data in another folder."});
        return;
      }
    }
  }
}

// A name that looks like litter may be meant for students, such as model.obj.
void warn_of_starter_litter(const fs::path& starter, std::vector<Diagnostic>& warnings) {
  const source::Sources kept = source::read_starter(starter);
  std::vector<std::string> names;
  for (const auto& [name, bytes] : source::read_provided({starter}).files) {
    if (!kept.files.contains(name)) names.push_back(name);
  }
  if (names.empty()) return;
  warnings.push_back(
      {.file = starter,
       .cause = "backups and files of tools are left out: " + excerpt(join(names, ", "), 300),
       .remedy = "If students need one of them, name it under 'provide'."});
}

// Other tools' formats do not say which of these students may see.
void warn_of_foreign_files(const Problem& problem, const source::Sources& given,
                           std::vector<Diagnostic>& warnings) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : given.files) {
    if (!name.starts_with("gauntlet_")) names.push_back(name);
  }
  if (names.empty()) return;
  warnings.push_back(
      {.file = problem.file,
       .cause = "students can read these files, which were taken for a part of the tests: " +
                excerpt(join(names, ", "), 1000),
       .remedy = "If one must stay secret, publish a copy of the problem without it."});
}

// `owner` names the files in messages.
void check_shipped(const Problem& problem, const source::Sources& files, const std::string& owner,
                   const std::string& remedy, std::vector<Diagnostic>& warnings) {
  std::set<std::string> hidden = secret_inputs(problem);
  for (const Group& group : problem.groups) {
    if (group.reveal != Reveal::cases) continue;
    for (const Case& test : group.cases) hidden.erase(test.built.input_hash);
  }
  for (const auto& [name, bytes] : files.files) {
    if (bytes.empty() || !hidden.contains(sha256(replace_all(without_bom(bytes), "\r\n", "\n")))) {
      continue;
    }
    throw InputError(problem.file, owner + " holds " + name + ", the input of a hidden case",
                     "Move it to another folder.");
  }
  if (const fs::path secret = program_within(problem, files); !secret.empty()) {
    throw InputError(secret, "is part of " + owner + ", which students could read", remedy + ".");
  }
  for (const std::string& name : parts_of_reference_within(problem, files)) {
    warnings.push_back(
        {.file = problem.file,
         .cause = owner + " shares " + name + " with the reference, and students can read it",
         .remedy = remedy + ", if it gives the solution away."});
  }
}

}  // namespace

Problem build_public_part(compile::Resources& resources, const Problem& final) {
  Suite unseeded = judge::build_suite(resources, final);
  // The solutions from which a time limit is derived stay behind.
  if (unseeded.problem.time_rule) judge::derive_time_limit(resources, unseeded);
  const std::set<std::string> secret = secret_inputs(final);
  Problem open = std::move(unseeded.problem);
  for (Group& group : open.groups) {
    group.bounds.clear();
    keep_public_cases(group, open, secret);
  }
  std::erase_if(open.groups, [](const Group& group) { return group.cases.empty(); });
  // Code that only hidden tests call cannot be built without them, not even to check a rule.
  if (needs_program(open) && !needs_program(final)) open.groups.clear();

  // They decide which quirks are fixed, and a program must be built as in the final grading.
  const compile::CaseFiles public_files = compile::reference_options(open).case_files;
  for (const std::string& mark : compile::reference_options(final).case_files.marks) {
    if (!public_files.marks.contains(mark)) open.hidden_case_files.push_back(mark);
  }

  // What is taken out is listed, so that a new setting reaches the bundle and cannot change a grade
  // there.
  open.reference = open.brute_force = open.shrinker = open.picture = fs::path();
  open.bounds.clear();
  open.input.clear();
  open.validators.clear();
  open.generators.clear();
  open.stress.clear();
  open.solutions.clear();
  open.statements.clear();
  // Each case says what it wants. The top level may say it for the hidden cases too.
  open.defaults.want = {};
  for (Group& group : open.groups) {
    for (Case& test : group.cases) {
      if (test.probe.kind != Probe::Kind::output) test.want = {};
    }
  }
  return open;
}

std::vector<Diagnostic> check_shipped_files(const Problem& problem) {
  std::vector<Diagnostic> warnings;
  if (problem.checker()) {
    check_shipped(problem, source::read_trusted_sources(problem.checker()->program), "the checker",
                  "Have the checker use the answer file instead", warnings);
  }
  source::Sources all;
  const auto ship = [&](const source::Sources& files, const std::string& owner,
                        const std::string& remedy) {
    check_shipped(problem, files, owner, remedy, warnings);
    for (const auto& [name, bytes] : files.files) all.files[owner + name] = bytes;
  };
  source::Sources provided;
  for (const auto& [language, paths] : problem.provide) {
    source::Sources some = source::read_provided(paths);
    ship(some, "what the problem provides", "Do not provide it");
    provided.files.merge(some.files);
  }
  if (!problem.starter.empty()) {
    ship(source::read_starter(problem.starter), "the starter", "Take it out of there");
    warn_of_starter_litter(problem.starter, warnings);
  }
  for (const Group& group : problem.groups) {
    if (group.reveal != Reveal::cases) continue;
    ship(source::read_provided(group.tests), "the tests of group " + group.name,
         "Take it out of there");
  }
  refuse_hidden_tests(problem, all);
  warn_of_hidden_data(problem, warnings);
  source::Sources given;
  for (const auto& [name, data] : problem.defaults.run.files) given.files[name] = data.read();
  check_shipped(problem, given, "'files'", "Do not give it to programs", warnings);
  if (!problem.format.empty() && problem.format != formats::kNativeFormat) {
    given.files.merge(provided.files);
    warn_of_foreign_files(problem, given, warnings);
  }
  return warnings;
}

}  // namespace gauntlet::course_ci
