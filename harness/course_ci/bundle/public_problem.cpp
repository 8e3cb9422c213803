#include "course_ci/bundle/public_problem.hpp"

#include <set>

#include "source/provided.hpp"
#include "support/hash.hpp"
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

// `owner` names the files in messages.
void check_shipped(const Problem& problem, const source::Sources& files, const std::string& owner,
                   const std::string& remedy, std::vector<Diagnostic>& warnings) {
  std::set<std::string> hidden = secret_inputs(problem);
  for (const Group& group : problem.groups) {
    if (group.reveal != Reveal::cases) continue;
    for (const Case& test : group.cases) hidden.erase(test.built.input_hash);
  }
  std::set<std::string> shipped;
  for (const auto& [name, bytes] : files.files) {
    shipped.insert(bytes);
    if (bytes.empty() || !hidden.contains(sha256(replace_all(without_bom(bytes), "\r\n", "\n")))) {
      continue;
    }
    throw InputError(problem.file, owner + " holds " + name + ", the input of a hidden case",
                     "Move it to another folder, or bundle for Gradescope.");
  }
  std::vector<fs::path> secrets = {problem.reference, problem.brute_force};
  for (const auto& [name, generator] : problem.generators) secrets.push_back(generator);
  for (const SampleSolution& solution : problem.solutions) secrets.push_back(solution.program);
  for (const fs::path& secret : secrets) {
    if (!fs::is_regular_file(secret) || !shipped.contains(read_file(secret))) continue;
    throw InputError(secret, "is part of " + owner + ", which students could read in this bundle",
                     remedy + ", or bundle for Gradescope.");
  }
  if (problem.reference.empty()) return;
  for (const auto& [name, bytes] : source::read_trusted_sources(problem.reference).files) {
    if (!shipped.contains(bytes)) continue;
    warnings.push_back({.file = problem.file,
                        .cause = owner + " shares " + name +
                                 " with the reference, and students can read it in this bundle",
                        .remedy = remedy + ", if it gives the solution away."});
  }
}

}  // namespace

Problem public_part(const Problem& unseeded, const Problem& final) {
  const std::set<std::string> secret = secret_inputs(final);
  Problem open = unseeded;
  for (Group& group : open.groups) {
    group.bounds.clear();
    if (group.reveal == Reveal::cases) continue;
    // A seed changes only the input, so a case's own arguments and files would be the final ones.
    std::erase_if(group.cases, [&](const Case& test) {
      return group.reveal != Reveal::verdicts || secret.contains(test.built.input_hash) ||
             test.run.arguments != open.defaults.run.arguments ||
             test.run.files != open.defaults.run.files ||
             test.check.checker_arguments != open.defaults.check.checker_arguments;
    });
  }
  std::erase_if(open.groups, [](const Group& group) { return group.cases.empty(); });

  // What is taken out is listed, so that a new setting reaches the bundle and cannot change a grade
  // there.
  open.reference = open.brute_force = open.shrinker = open.picture = fs::path();
  open.bounds.clear();
  open.validators.clear();
  open.generators.clear();
  open.stress.clear();
  open.solutions.clear();
  open.statements.clear();
  return open;
}

std::vector<Diagnostic> check_shipped_files(const Problem& problem) {
  std::vector<Diagnostic> warnings;
  if (problem.checker()) {
    check_shipped(problem, source::read_trusted_sources(problem.checker()->program), "the checker",
                  "Have the checker use the answer file instead", warnings);
  }
  for (const auto& [language, paths] : problem.provide) {
    check_shipped(problem, source::read_provided(paths), "what the problem provides",
                  "Do not provide it", warnings);
  }
  source::Sources given;
  for (const auto& [name, data] : problem.defaults.run.files) given.files[name] = data.read();
  check_shipped(problem, given, "'files'", "Do not give it to programs", warnings);
  return warnings;
}

}  // namespace gauntlet::course_ci
