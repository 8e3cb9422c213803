#include "judge/cases/suite.hpp"

#include <fmt/core.h>

#include <atomic>
#include <set>
#include <tuple>

#include "guess/guess.hpp"
#include "judge/cases/case_maker.hpp"
#include "judge/cases/given_data.hpp"
#include "judge/cases/hashes.hpp"
#include "judge/unit/unit_tests.hpp"
#include "source/code.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// A case whose input or answer one of the problem's programs has to make.
struct PendingCase {
  const Group& group;
  Case& test;
  std::string key;
};

std::uint64_t case_seed(const Group& group, const Case& test, const GeneratorCall& call,
                        const std::optional<std::string>& seed) {
  Key key;
  key.add(test.origin.seed_group.empty() ? group.name : test.origin.seed_group);
  key.add(test.name).add(call.generator).add_all(call.arguments);
  if (seed && !test.origin.fixed) key.add(*seed);
  return key.number();
}

bool is_validated(const Problem& problem, const Case& test) {
  return problem.has_validator() && needs_valid_input(test);
}

std::string written_name(std::size_t index) { return fmt::format("written-{}", index); }

class SuiteMaker {
 public:
  SuiteMaker(compile::Resources& resources, const Problem& problem)
      : resources_(resources), problem_(problem), maker_(resources, problem) {
    for (const auto& [language, paths] : problem.provide) {
      provided_ += language + files_.provided(paths).hash();
    }
    for (const auto& [language, names] : problem.submit) provided_ += language + pack(names);
    for (const auto& [language, rule] : problem.build) {
      provided_ += language + pack(rule.flags) + pack(rule.link) + pack(rule.make) + rule.main;
      provided_ += files_.provided(rule.classpath).hash();
    }
  }

  // Takes the case from the cache, or notes that it has to be made.
  void want(const Group& group, Case& test) {
    PendingCase pending{group, test};
    pending.key = key_of(pending);
    if (const auto entry = resources_.store.find(pending.key)) return adopt(*entry, pending);
    for (const fs::path& program : makers_of(test)) needed_.insert(program);
    missing_.push_back(std::move(pending));
  }

  void make_missing(const Progress& progress) {
    const std::vector<fs::path> programs(needed_.begin(), needed_.end());
    report_together(programs.size(), "compiling the programs of " + problem_.name, progress,
                    [&](std::size_t i) {
                      resources_.builder.build_trusted(
                          programs[i], programs[i] == problem_.reference ? &problem_ : nullptr);
                    });
    report_together(missing_.size(), "generating the cases of " + problem_.name, progress,
                    [&](std::size_t i) { make(missing_[i]); });
  }

 private:
  // Building stops after this many faults. A broken generator fails in the same way for many cases,
  // and one that hangs takes a long time for each.
  static constexpr std::size_t kMostFaults = 4;

  void report_together(std::size_t count, const std::string& activity, const Progress& progress,
                       const std::function<void(std::size_t)>& step) {
    std::vector<std::optional<InputError>> errors(count);
    std::atomic<std::size_t> failed = 0;
    resources_.workers.for_each(count, activity, progress, [&](std::size_t i) {
      try {
        if (failed < kMostFaults) step(i);
      } catch (const InputError& error) {
        errors[i] = error;
        ++failed;
      }
    });
    Diagnostics faults;
    for (const auto& error : errors) {
      if (error) faults.add(*error);
    }
    faults.throw_if_any();
  }

  bool is_described(const Case& test) const {
    return test.origin.generate && problem_.is_described(*test.origin.generate);
  }

  std::vector<fs::path> makers_of(const Case& test) const {
    std::vector<fs::path> programs;
    if (is_validated(problem_, test) || is_described(test)) programs = problem_.validators;
    if (test.origin.generate && !is_described(test)) {
      programs.push_back(problem_.generators.at(test.origin.generate->generator));
    }
    if (test.needs_reference() && !problem_.reference.empty()) {
      programs.push_back(problem_.reference);
      const auto& checker = problem_.checker();
      if (checker && !checker->then.empty()) programs.push_back(checker->program);
    }
    return programs;
  }

  // The key of a case in the cache. No compiler is part of it, so a cached case needs none.
  std::string key_of(const PendingCase& pending) {
    const Case& test = pending.test;
    Key key;
    key.add("case")
        .add(test.origin.generate ? "" : test.built.input_hash)
        .add_all(bound_arguments(pending.group.bounds));
    key.add_number(test.needs_reference() ? 2 : 1).add_all(test.origin.needs_writes);
    const ExitRule& exit = test.want.exit;
    key.add(name_of(exit.kind)).add_number(exit.kind == ExitRule::Kind::code ? exit.code : 0);
    key.add(test.run.shell_line).add(test.run.name);
    // Without isolation, the problem's programs can read files that are no part of this key.
    key.add_number(resources_.sandbox.tier() == exec::Tier::none ? 0 : 1);
    key.add(provided_)
        .add_all(test.run.arguments)
        .add(pack(test.run.file_io))
        .add_all(test.built.file_hashes);
    for (const auto& [name, content] : test.run.files) key.add(name);
    if (const auto& call = test.origin.generate) {
      key.add_all(generator_arguments(*call, pending.group.bounds, test.built.seed));
      key.add(call->input.read()).add(call->file).add_number(call->writes_answer ? 1 : 0);
      for (const auto& [name, content] : call->given) key.add(resources_.store.hash(content));
    }
    if (!problem_.input.empty()) {
      key.add(problem_.input).add_number(description::kGeneratorVersion);
      key.add(is_described(test) ? std::to_string(test.built.seed) : "");
    }
    for (const fs::path& program : makers_of(test)) {
      const auto [known, is_new] = program_hashes_.try_emplace(program);
      if (is_new) known->second = files_.program_hash(program);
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
            fmt::format("case {}/{}: {}", pending.group.name, pending.test.name, fault.cause);
      }
      throw InputError(placed);
    }
  }

  void validate(const PendingCase& pending, const Content& input) {
    if (!is_validated(problem_, pending.test)) return;
    const auto fault = maker_.find_fault(input, pending.group.bounds);
    if (!fault) return;
    const bool blames_guess = guess::is_guessed(problem_.input) &&
                              maker_.description()->find_fault(input.read(), pending.group.bounds);
    const char* const guard =
        blames_guess || problem_.validators.empty() ? "description" : "validator";
    throw InputError(Diagnostic{
        .file = problem_.file,
        .line = pending.test.origin.line,
        .cause = fmt::format("the {} rejects the input: {}", guard, *fault),
        .remedy = blames_guess
                      ? "The description under 'input' was worked out from cases, so it may be "
                        "too narrow. Widen it, or correct the case."
                      : fmt::format("Correct the case, its group's bounds or the {}.", guard)});
  }

  void write_case(const PendingCase& pending, const fs::path& folder) {
    const auto& [group, test, key] = pending;
    const Content input =
        test.origin.generate ? Content::of_file(folder / "input") : test.run.input;
    if (test.origin.generate) {
      std::string answer;
      const Content made = Content::of_text(
          maker_.generate(*test.origin.generate, group.bounds, test.built.seed, &answer));
      made.write_to(input.file);
      if (test.origin.generate->writes_answer) write_file(folder / "answer", answer);
      validate(pending, problem_.input.empty() ? input : made);
    } else {
      validate(pending, input);
    }
    if (test.needs_reference()) {
      const Solved solved = maker_.solve(test, input);
      write_file(folder / "answer", solved.output);
      write_file(folder / "errors", solved.errors);
      write_file(folder / "exit", std::to_string(solved.exit_code));
      for (std::size_t i = 0; i < solved.writes.size(); ++i) {
        write_file(folder / written_name(i), solved.writes[i]);
      }
    }
    check_unchanged(test);
  }

  static void adopt(const StoreEntry& entry, const PendingCase& pending) {
    Case& test = pending.test;
    Expected& want = test.want;
    if (test.origin.generate) {
      test.run.input = Content::of_file(entry.folder / "input");
      test.built.input_hash = entry.hashes.at("input");
    }
    if (test.origin.needs_answer || (test.origin.generate && test.origin.generate->writes_answer)) {
      want.output = Content::of_file(entry.folder / "answer");
      test.built.output_hash = entry.hashes.at("answer");
    }
    if (want.errors && want.errors->from_reference) {
      want.errors->equals = read_file(entry.folder / "errors");
    }
    if (want.exit.kind == ExitRule::Kind::reference) {
      want.exit.code = std::stoi(read_file(entry.folder / "exit"));
    }
    for (std::size_t i = 0; i < test.origin.needs_writes.size(); ++i) {
      want.writes[test.origin.needs_writes[i]] = Content::of_file(entry.folder / written_name(i));
    }
  }

  compile::Resources& resources_;
  const Problem& problem_;
  compile::TeacherFiles& files_ = resources_.builder.teacher_files();
  CaseMaker maker_;
  std::string provided_;  // all that the reference is built with
  std::map<fs::path, std::string> program_hashes_;
  std::set<fs::path> needed_;
  std::vector<PendingCase> missing_;
};

void hash_files(Store& store, Case& test) {
  test.built.file_hashes.clear();
  for (const auto& [name, content] : test.run.files) {
    note_stamp(content, test);
    test.built.file_hashes.push_back(store.hash(content));
  }
}

// Builds the parts of a case that need no program. Data is cleaned only once.
void build_given_parts(Store& store, const Group& group, Case& test,
                       const std::optional<std::string>& seed) {
  Built& built = test.built;
  if (test.origin.generate) {
    built.seed = case_seed(group, test, *test.origin.generate, seed);
  } else if (built.input_hash.empty()) {
    note_stamp(test.run.input, test);
    std::tie(test.run.input, built.input_hash) = cleaned_data(store, test.run.input, true);
  }
  if (!test.origin.needs_answer && built.output_hash.empty()) {
    note_stamp(test.want.output, test);
    // The comparisons allow for an answer's line ends themselves, and a checker may not.
    std::tie(test.want.output, built.output_hash) =
        cleaned_data(store, test.want.output, test.check.checker.has_value());
  }
  hash_files(store, test);
  check_unchanged(test);
}

// Stored locks fix these bytes, so the later keys of a rule add some only where they are set.
std::string packed_rule(const std::optional<TextRule>& rule) {
  if (!rule) return pack(false);
  const std::string later = pack(rule->one_of) + pack(rule->trimmed);
  return pack(true) + pack(rule->equals) + pack(rule->contains) + pack(rule->matches) +
         pack(rule->lacks) + pack(rule->from_reference) +
         (rule->one_of.empty() && !rule->trimmed ? "" : later);
}

// The hash of a case that wants only an answer is that of the answer, as stored locks have it.
void hash_expected(Store& store, Case& test) {
  const Expected& want = test.want;
  test.built.answer_hash = test.built.output_hash;
  if (want.is_only_an_answer()) return;
  Key key;
  key.add(test.built.output_hash).add(packed_rule(want.output_rule)).add(packed_rule(want.errors));
  key.add(pack(want.exit));
  if (want.passing_exit) key.add_number(*want.passing_exit);
  for (const auto& [name, content] : want.writes) {
    if (!has(test.origin.needs_writes, name)) note_stamp(content, test);
    key.add(name).add(store.hash(content));
  }
  test.built.answer_hash = key.hex();
}

// Refuses an interactor that accepts any reply, and leaves the verdict to a checker that nothing
// names.
void refuse_deferred_verdict(const Checker& checker) {
  if (!checker.interactive || !checker.is_testlib() || !checker.then.empty()) return;
  if (checker.call && !has(*checker.call, "output")) return;
  for (const auto& [name, text] : source::read_trusted_sources(checker.program).files) {
    if (fs::path(name).filename() == "testlib.h") continue;
    if (!source::Code(text, source::Syntax::c).has({"tout", "<<"})) continue;
    throw InputError(
        checker.program, "writes to 'tout' for a checker, and no checker follows it",
        "Name that checker under 'then' in a gauntlet.yaml, or give the verdict with quitf.");
  }
}

}  // namespace

Suite build_suite(compile::Resources& resources, Problem problem,
                  const std::optional<std::string>& seed, const Progress& progress) {
  Suite suite{.problem = std::move(problem), .seed = seed};
  list_unit_tests(resources, suite.problem);
  const std::vector<std::string> chosen = std::exchange(suite.problem.chosen_cases, {});
  suite.problem = select_cases(std::move(suite.problem), {}, chosen);
  hash_files(resources.store, suite.problem.defaults);
  SuiteMaker maker(resources, suite.problem);
  for (Group& group : suite.problem.groups) {
    for (Case& test : group.cases) {
      build_given_parts(resources.store, group, test, seed);
      if (test.probe.kind != Probe::Kind::output) continue;
      if (test.origin.generate || test.needs_reference() || is_validated(suite.problem, test)) {
        maker.want(group, test);
      }
    }
  }
  maker.make_missing(progress);
  for (Group& group : suite.problem.groups) {
    for (Case& test : group.cases) hash_expected(resources.store, test);
  }
  // A checker that does not compile is the teacher's fault, and is found before anyone is judged.
  if (const auto& checker = suite.problem.checker()) {
    refuse_deferred_verdict(*checker);
    resources.builder.build_trusted(checker->program);
    if (!checker->then.empty()) resources.builder.build_trusted(checker->then);
  }

  suite.hash = hash_of_cases(suite.problem);
  return suite;
}

}  // namespace gauntlet::judge
