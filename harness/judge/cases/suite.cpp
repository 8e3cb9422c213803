#include "judge/cases/suite.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <set>
#include <tuple>

#include "judge/cases/case_maker.hpp"
#include "judge/cases/given_data.hpp"
#include "source/code.hpp"
#include "source/kit.hpp"
#include "source/sources.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// A case whose input or answer one of the problem's programs has to make.
struct PendingCase {
  const Group& group;
  const CaseSpec& spec;
  TestCase& test;
  std::string key;
};

std::uint64_t case_seed(const Group& group, const CaseSpec& spec, const GeneratorCall& call,
                        const std::optional<std::string>& seed) {
  Key key;
  key.add(group.name).add(spec.name).add(call.generator).add_all(call.arguments);
  if (seed && !spec.fixed) key.add(*seed);
  return key.number();
}

class SuiteMaker {
 public:
  SuiteMaker(compile::Resources& resources, const Problem& problem)
      : resources_(resources), problem_(problem), maker_(resources, problem) {}

  // Takes the case from the cache, or notes that it has to be made.
  void want(const Group& group, const CaseSpec& spec, TestCase& test) {
    PendingCase pending{group, spec, test};
    pending.key = key_of(pending);
    if (const auto entry = resources_.store.find(pending.key)) return adopt(*entry, pending);
    for (const fs::path& program : programs_of(spec)) needed_.insert(program);
    missing_.push_back(std::move(pending));
  }

  void make_missing(const Progress& progress) {
    const std::vector<fs::path> programs(needed_.begin(), needed_.end());
    report_together(programs.size(), "compiling the programs of " + problem_.name, progress,
                    [&](std::size_t i) { resources_.builder.build_trusted(programs[i]); });
    report_together(missing_.size(), "generating the cases of " + problem_.name, progress,
                    [&](std::size_t i) { make(missing_[i]); });
  }

 private:
  // A broken generator breaks many cases alike, and one that hangs takes long over each.
  static constexpr std::size_t kMostFaults = 4;

  void report_together(std::size_t count, const std::string& activity, const Progress& progress,
                       const std::function<void(std::size_t)>& step) {
    std::vector<std::optional<InputError>> errors(count);
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> failed = 0;
    resources_.workers.for_each(count, [&](std::size_t i) {
      try {
        if (failed < kMostFaults) step(i);
      } catch (const InputError& error) {
        errors[i] = error;
        ++failed;
      }
      progress(activity, ++done, count);
    });
    Diagnostics faults;
    for (const auto& error : errors) {
      if (error) faults.add(*error);
    }
    faults.throw_if_any();
  }

  std::vector<fs::path> programs_of(const CaseSpec& spec) const {
    std::vector<fs::path> programs = problem_.validators;
    if (spec.generate) programs.push_back(problem_.generators.at(spec.generate->generator));
    if (!spec.answer && !problem_.reference.empty()) programs.push_back(problem_.reference);
    return programs;
  }

  // No compiler is part of it, so cached cases need none.
  std::string key_of(const PendingCase& pending) {
    const CaseSpec& spec = pending.spec;
    Key key;
    key.add("case").add(pending.test.input_hash).add_all(bound_arguments(pending.group.bounds));
    key.add_number(spec.answer ? 1 : 0);
    if (spec.generate) {
      key.add_all(generator_arguments(*spec.generate, pending.group.bounds, pending.test.seed));
    }
    for (const fs::path& program : programs_of(spec)) {
      const auto [known, is_new] = program_hashes_.try_emplace(program);
      if (is_new) known->second = source::trusted_program_hash(program);
      key.add(known->second);
    }
    return key.hex();
  }

  void make(const PendingCase& pending) {
    try {
      adopt(resources_.store.obtain(pending.key,
                                    [&](const fs::path& folder) { write_case(pending, folder); }),
            pending);
    } catch (const InputError& error) {
      std::vector<Diagnostic> placed = error.diagnostics();
      for (Diagnostic& fault : placed) {
        fault.cause =
            fmt::format("case {}/{}: {}", pending.group.name, pending.spec.name, fault.cause);
      }
      throw InputError(placed);
    }
  }

  void write_case(const PendingCase& pending, const fs::path& folder) {
    const auto& [group, spec, test, key] = pending;
    const Content input = spec.generate ? Content::of_file(folder / "input") : test.input;
    if (spec.generate) {
      write_file(input.file, maker_.generate(*spec.generate, group.bounds, test.seed));
    }
    if (const auto fault = maker_.find_fault(input, group.bounds)) {
      throw InputError(Diagnostic{.file = problem_.file,
                                  .line = spec.line,
                                  .cause = "the validator rejects the input: " + *fault,
                                  .remedy = "Mend the case, its group's bounds or the validator."});
    }
    if (!spec.answer) write_file(folder / "answer", maker_.solve(input));
  }

  static void adopt(const StoreEntry& entry, const PendingCase& pending) {
    if (pending.spec.generate) {
      pending.test.input = Content::of_file(entry.folder / "input");
      pending.test.input_hash = entry.hashes.at("input");
    }
    if (!pending.spec.answer) {
      pending.test.answer = Content::of_file(entry.folder / "answer");
      pending.test.answer_hash = entry.hashes.at("answer");
    }
  }

  compile::Resources& resources_;
  const Problem& problem_;
  CaseMaker maker_;
  std::map<fs::path, std::string> program_hashes_;
  std::set<fs::path> needed_;
  std::vector<PendingCase> missing_;
};

// Everything about a case that needs no program.
TestCase given_parts(Store& store, const Problem& problem, const Group& group, const CaseSpec& spec,
                     const std::optional<std::string>& seed) {
  TestCase test{.name = spec.name};
  if (spec.generate) test.seed = case_seed(group, spec, *spec.generate, seed);
  if (spec.input) std::tie(test.input, test.input_hash) = cleaned_data(store, *spec.input, true);
  if (spec.answer) {
    // The comparisons allow for an answer's line ends themselves, and a checker may not.
    std::tie(test.answer, test.answer_hash) =
        cleaned_data(store, *spec.answer, problem.checker.has_value());
  }
  test.options = spec.options;
  if (spec.options) test.options_hash = hash_of_options(store, *spec.options);
  return test;
}

// An interactor from Polygon accepts any reply, and passes it on to a second program.
void refuse_deferred_verdict(const Checker& checker) {
  if (!checker.interactive || checker.convention != CheckerConvention::testlib) return;
  for (const auto& [name, text] : source::read_trusted_sources(checker.program).files) {
    if (fs::path(name).filename() == "testlib.h") continue;
    if (!source::Code(text, source::Syntax::c).has({"tout", "<<"})) continue;
    throw InputError(
        checker.program,
        "writes to 'tout' for a checker, and a checker after an interactor is not "
        "supported",
        "Have the interactor give the verdict with quitf, and write nothing to 'tout'.");
  }
}

}  // namespace

Suite build_suite(compile::Resources& resources, Problem problem,
                  const std::optional<std::string>& seed, const Progress& progress) {
  Suite suite{.problem = std::move(problem), .seed = seed};
  const std::vector<Group>& groups = suite.problem.groups;
  SuiteMaker maker(resources, suite.problem);
  suite.cases.resize(groups.size());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    suite.cases[g].reserve(groups[g].cases.size());
    for (const CaseSpec& spec : groups[g].cases) {
      TestCase& test = suite.cases[g].emplace_back(
          given_parts(resources.store, suite.problem, groups[g], spec, seed));
      if (spec.generate || !spec.answer || !suite.problem.validators.empty()) {
        maker.want(groups[g], spec, test);
      }
    }
  }
  maker.make_missing(progress);
  // A checker that does not compile is the teacher's fault, and is found before anyone is judged.
  if (suite.problem.checker) {
    refuse_deferred_verdict(*suite.problem.checker);
    resources.builder.build_trusted(suite.problem.checker->program);
  }

  Key key;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    for (const TestCase& test : suite.cases[g]) {
      key.add(groups[g].name).add(test.name).add(test.input_hash).add(test.answer_hash);
      if (test.options) key.add(test.options_hash);
    }
  }
  suite.hash = key.hex();
  return suite;
}

void write_cases(const Suite& suite, const fs::path& folder) {
  for (std::size_t g = 0; g < suite.cases.size(); ++g) {
    const fs::path group_folder = folder / suite.problem.groups[g].name;
    for (const TestCase& test : suite.cases[g]) {
      // Read first, because the target may be the very file that the case comes from.
      write_file_atomically(group_folder / (test.name + ".in"), test.input.read());
      write_file_atomically(group_folder / (test.name + ".ans"), test.answer.read());
    }
  }
}

}  // namespace gauntlet::judge
