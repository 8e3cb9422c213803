#include "author/verify/mutation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "author/verify/placed_case.hpp"
#include "author/verify/solutions.hpp"
#include "author/verify/source_change.hpp"
#include "explain/search.hpp"
#include "formats/native/add_case.hpp"
#include "judge/cases/case_maker.hpp"
#include "source/recognise.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

// A mutant that takes this many times as long as its original is taken to be stuck.
constexpr double kStuckFactor = 10;
constexpr double kLeastMutantSeconds = 0.1;
constexpr std::int64_t kSearchRuns = 300;
constexpr double kSearchSeconds = 10;

// A right solution, and the cases arranged to kill its mutants cheaply.
struct Original {
  source::Sources sources;
  fs::path folder;  // that the names of its sources start from
  compile::BuildOptions build_options;
  Suite cases;
};

struct Mutant {
  const Original* original;
  std::string file;
  source::Splice splice;
};

enum class Fate : std::uint8_t { uncompilable, killed, survived };

struct MutantOutcome {
  Fate fate = Fate::survived;
  std::optional<Counterexample> counterexample;
};

// A chain of pass-fail groups, so that judging ends at the first failure. The cases with data come
// first, as one group with the quickest first. Rules and linters say nothing about holes in cases.
Suite quickest_first(const Suite& suite, const Result& timed) {
  std::vector<std::pair<double, const Case*>> ranked;
  double longest = kLeastMutantSeconds;
  for (std::size_t g = 0; g < timed.groups.size(); ++g) {
    const Group& group = suite.problem.groups[g];
    for (std::size_t c = 0; c < group.cases.size(); ++c) {
      const double cpu_ms = timed.groups[g].cases[c].cpu_ms;
      longest = std::max(longest, kStuckFactor * cpu_ms / 1000);
      if (group.has_data_cases()) ranked.emplace_back(cpu_ms, &group.cases[c]);
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });

  Suite chain = only_groups(
      suite, [](const Group& group) { return !group.has_data_cases() && !group.reads_source(); });
  chain.problem.total.reset();
  std::vector<Group>& groups = chain.problem.groups;
  if (!ranked.empty()) groups.insert(groups.begin(), {.name = "all", .points = 1});
  for (const auto& [cpu_ms, test] : ranked) groups.front().cases.push_back(*test);
  for (std::size_t g = 0; g < groups.size(); ++g) {
    groups[g].scoring = Scoring::pass_fail;
    if (g > 0) groups[g].require_pass = {groups[g - 1].name};
    for (Case& test : groups[g].cases) {
      test.limits.time_seconds = std::min(test.limits.time_seconds, longest);
    }
  }
  return chain;
}

std::vector<Original> originals_of(const Suite& suite,
                                   const std::vector<JudgedSolution>& solutions) {
  std::vector<Original> originals;
  for (const JudgedSolution& solution : solutions) {
    if (!is_right(solution.declared) || solution.result.verdict != Verdict::AC) continue;
    const fs::path& path = solution.declared.program;
    Original original{.sources = source::read_trusted_sources(path),
                      .build_options = path == suite.problem.reference
                                           ? compile::reference_options(suite.problem)
                                           : compile::submission_options(suite.problem),
                      .cases = quickest_first(suite, solution.result)};
    original.folder = source::top_folder_of(path, original.sources);
    originals.push_back(std::move(original));
  }
  return originals;
}

std::vector<Mutant> mutants_of(const Original& original,
                               const std::vector<source::Language>& languages) {
  std::vector<Mutant> mutants;
  const source::Language* language = source::recognise(original.sources, languages, {}).language;
  if (language == nullptr || !source::can_edit(language->family)) return mutants;
  for (const auto& [file, text] : original.sources.files) {
    if (!source::is_code_of(*language, file) && original.sources.files.size() > 1) continue;
    for (source::Edit& edit : source::mutation_edits(source::parse_tree(text, language->family))) {
      mutants.push_back({&original, file, std::move(edit.splices[0])});
    }
  }
  return mutants;
}

SourceChange change_of(const Problem& problem, const Mutant& mutant) {
  SourceChange change =
      describe_change(mutant.original->sources.files.at(mutant.file), mutant.splice);
  change.file = (mutant.original->folder / mutant.file).lexically_relative(problem.folder);
  return change;
}

MutantOutcome try_mutant(compile::Resources& resources, const Mutant& mutant,
                         explain::Trials& trials, bool rerun) {
  const Suite& cases = mutant.original->cases;
  source::Sources sources = mutant.original->sources;
  sources.files[mutant.file] = source::edited(sources.files[mutant.file], {mutant.splice});
  const compile::Build build = resources.builder.build(sources, mutant.original->build_options);
  if (!build.program) return {.fate = Fate::uncompilable};

  const Result result = judge::judge(resources, cases, build, {.rerun = rerun});
  if (result.verdict == Verdict::CE) return {.fate = Fate::uncompilable};
  if (result.verdict == Verdict::JE) {
    const SourceChange change = change_of(cases.problem, mutant);
    throw_judge_error(cases.problem, result,
                      fmt::format("{}:{} where {}", change.file, change.line, change.description));
  }
  if (result.verdict != Verdict::AC) return {.fate = Fate::killed};
  if (explain::why_not_searchable(trials.problem()) || !needs_program(cases.problem)) return {};
  const explain::SearchOptions brief{
      .runs = kSearchRuns, .seconds = kSearchSeconds, .shrink_seconds = kSearchSeconds};
  const auto finding = explain::search(trials, *build.program, brief).finding;
  // No case could be relied on to catch a program that fails only now and then.
  if (!finding || finding->flaky) return {};
  return {.counterexample = finding->counterexample};
}

// The first group with points whose bounds allow the input. Without a validator to say which
// do, only the last group is safe.
std::string group_for(compile::Resources& resources, const Problem& problem,
                      const std::string& input) {
  std::vector<Group> groups = problem.groups;
  std::erase_if(groups, std::not_fn(&Group::has_data_cases));
  if (!problem.has_validator()) return groups.empty() ? "" : groups.back().name;
  judge::CaseMaker maker(resources, problem);
  for (const Group& group : groups) {
    if (group.points > 0 && !maker.find_fault(Content::of_text(input), group.bounds)) {
      return group.name;
    }
  }
  return "";
}

}  // namespace

Mutation mutate_solutions(compile::Resources& resources, const Suite& suite,
                          const std::vector<JudgedSolution>& solutions, std::size_t most_mutants,
                          const judge::JudgeOptions& options) {
  const Problem& problem = suite.problem;
  const std::vector<Original> originals = originals_of(suite, solutions);
  Mutation mutation;
  std::vector<Mutant> mutants;
  for (const Original& original : originals) {
    const std::vector<Mutant> all =
        mutants_of(original, resources.builder.toolchains().languages());
    mutation.possible += all.size();
    for (Mutant& mutant : spread_sample(all, most_mutants)) mutants.push_back(std::move(mutant));
  }
  mutation.tried = mutants.size();

  explain::Trials trials(resources, problem);
  std::vector<MutantOutcome> outcomes(mutants.size());
  resources.workers.for_each(
      mutants.size(), "judging mutants", options.progress, [&](std::size_t i) {
        outcomes[i] = try_mutant(resources, mutants[i], trials, options.rerun);
      });

  for (std::size_t i = 0; i < mutants.size(); ++i) {
    const auto& [fate, counterexample] = outcomes[i];
    mutation.uncompilable += fate == Fate::uncompilable ? 1 : 0;
    mutation.killed += fate == Fate::killed ? 1 : 0;
    if (counterexample) {
      mutation.holes.push_back({change_of(problem, mutants[i]), *counterexample,
                                group_for(resources, problem, counterexample->input)});
    } else if (fate == Fate::survived) {
      mutation.survivors.push_back(change_of(problem, mutants[i]));
    }
  }
  return mutation;
}

Check check_mutation(const Problem& problem, const Mutation& mutation) {
  if (mutation.possible == 0) {
    return skipped_check("mutation", "no right solution is in C, C++, Java or Python");
  }
  Check check{
      .name = "mutation",
      .summary = fmt::format("{} of {}: {} killed, {} did not compile, {}, {}", mutation.tried,
                             plural(mutation.possible, "mutant"), mutation.killed,
                             mutation.uncompilable, plural(mutation.holes.size(), "hole"),
                             plural(mutation.survivors.size(), "other survivor"))};
  for (const Hole& hole : mutation.holes) {
    check.errors.push_back(
        {.file = (problem.folder / hole.change.file).lexically_normal(),
         .line = hole.change.line,
         .column = hole.change.column,
         .cause = "the cases have a hole: they all still pass if " + hole.change.description,
         .remedy = hole.group.empty()
                       ? "The input that shows it fits no group: widen one, or narrow `bounds`."
                       : fmt::format("Add the input that shows it to group '{}'; --add-cases does.",
                                     hole.group)});
  }
  if (mutation.uncompilable * 2 > mutation.tried) {
    check.warnings.push_back(
        {.file = problem.file,
         .cause = "most mutants did not compile, so they prove little",
         .remedy = "Add a right solution in plain C, C++, Java or Python, saved as UTF-8."});
  }
  const std::optional<std::string> obstacle = explain::why_not_searchable(problem);
  if (obstacle && !mutation.survivors.empty() && needs_program(problem)) {
    check.warnings.push_back(
        {.file = problem.file,
         .cause = "no input was sought that exposes the survivors: " + *obstacle,
         .remedy =
             "Give the problem a generator and a reference, or read the survivors yourself."});
  }
  return check;
}

std::vector<fs::path> fill_holes(const Problem& problem, const std::vector<Hole>& holes) {
  std::vector<fs::path> files;
  std::set<std::string> added;
  for (const Hole& hole : holes) {
    const std::string& input = hole.counterexample.input;
    if (!hole.group.empty() && added.insert(input).second) {
      files.push_back(formats::add_case(problem, hole.group, "mutant", input));
    }
  }
  return files;
}

}  // namespace gauntlet::author
