#include "explain/search.hpp"

#include <fmt/format.h>

#include <atomic>
#include <exception>

#include "explain/deadline.hpp"
#include "explain/shrink.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::explain {
namespace {

constexpr std::size_t kLongestShownText = 16384;
constexpr const char* kLacksGenerator = "it has no generator call that makes fresh inputs";

// Finds the first input of the schedule on which the program fails. Threads take blocks of inputs
// in order, and only the earliest failure or fault counts, so their number changes nothing.
class Sweep {
 public:
  Sweep(Trials& trials, const compile::Program& program, const SearchOptions& options)
      : trials_(trials),
        program_(program),
        options_(options),
        deadline_(options.seconds, options.clock),
        end_(options.runs) {}

  // Each pass makes up for the inputs that the one before left out.
  void run() {
    constexpr std::int64_t kMostInputsPerRun = 20;
    const std::int64_t most = kMostInputsPerRun * std::min<std::int64_t>(options_.runs, INT32_MAX);
    Workers& workers = trials_.resources().workers;
    while (true) {
      workers.for_each(options_.clock == Clock::wall ? workers.jobs() : 1,
                       [&](std::size_t /*job*/) {
                         while (try_next_block()) continue;
                       });
      if (fault_) std::rethrow_exception(fault_);
      if (failure_ || end_ >= most || runs() >= options_.runs || deadline_.passed()) return;
      // A class that agrees on next to nothing would cost each program all of its time.
      if (trials_.uses_class() && runs() * kMostInputsPerRun < end_) return;
      next_ = end_.exchange(std::min(options_.runs + left_out(), most));
    }
  }

  std::int64_t runs() const { return (failure_ ? end_ + 1 : done_.load()) - left_out(); }
  std::int64_t left_out() const {
    return std::ranges::count_if(left_out_, [&](std::int64_t index) { return index < end_; });
  }
  const std::optional<Trial>& failure() const { return failure_; }
  bool ran_out_of_time() const { return !failure_ && runs() < options_.runs && deadline_.passed(); }
  Recipe failing_recipe() const { return recipe(end_); }

 private:
  // An input that comes up again is run again, because that can expose a flaky program. An input
  // that took longer than this is not, and nor is one that the class answered.
  static constexpr double kSlowMilliseconds = 10;

  Recipe recipe(std::int64_t index) const {
    return scheduled_recipe(trials_.recipes(), options_.seed, index);
  }

  bool wanted(std::int64_t index) const {
    return index < end_ && (index == 0 || !deadline_.passed());
  }

  bool try_next_block() {
    // Most failures come early, so the blocks start small.
    const std::int64_t size = std::clamp<std::int64_t>(next_ / 2, 8, 256);
    const std::int64_t first = next_.fetch_add(size);
    std::vector<Recipe> recipes;
    for (std::int64_t i = first; i < first + size && wanted(i); ++i) recipes.push_back(recipe(i));
    if (recipes.empty()) return false;

    const auto planned = static_cast<std::size_t>(std::max(options_.runs, end_.load()));
    trials_.prefetch(recipes);
    const std::vector<bool> passed = trials_.quick_passes(program_, recipes);
    for (std::size_t i = 0; i < recipes.size(); ++i) {
      const std::int64_t index = first + static_cast<std::int64_t>(i);
      if (!wanted(index)) return false;
      if (!passed[i]) try_one(recipes[i], index);
      options_.progress("trying inputs", static_cast<std::size_t>(++done_), planned);
    }
    return true;
  }

  void try_one(const Recipe& next, std::int64_t index) {
    try {
      const auto input = trials_.generate(next);
      const std::string hash = input ? sha256(*input) : "";
      if (options_.avoid.contains(hash) || sure_passes_.find(hash)) return;
      std::optional<Trial> trial;
      if (input) {
        trial = trials_.uses_class() ? trials_.try_run(program_, *input, options_.agreement)
                                     : trials_.run(program_, *input);
      }
      if (!trial) {
        const std::scoped_lock lock(mutex_);
        left_out_.push_back(index);
      } else if (trial->failed()) {
        stop_at(index, std::move(trial), nullptr);
      } else if (trial->result.cpu_ms > kSlowMilliseconds || trials_.uses_class()) {
        sure_passes_.keep(hash, "");
      }
    } catch (const std::exception&) {
      stop_at(index, std::nullopt, std::current_exception());
    }
  }

  void stop_at(std::int64_t index, std::optional<Trial> failure, std::exception_ptr fault) {
    const std::scoped_lock lock(mutex_);
    if (index >= end_) return;
    end_ = index;
    failure_ = std::move(failure);
    fault_ = std::move(fault);
  }

  Trials& trials_;
  const compile::Program& program_;
  const SearchOptions& options_;
  Deadline deadline_;
  std::atomic<std::int64_t> end_;
  std::atomic<std::int64_t> next_ = 0;
  std::atomic<std::int64_t> done_ = 0;
  Memo sure_passes_;
  std::mutex mutex_;
  std::vector<std::int64_t> left_out_;  // their places in the schedule
  std::optional<Trial> failure_;
  std::exception_ptr fault_;
};

struct Steadiness {
  bool same_ending = true;
  bool same_output = true;
};

Steadiness repeat_failure(Trials& trials, const compile::Program& program, const Trial& failure) {
  // Only a complete output is compared. A program that was stopped may have printed any amount.
  const bool complete = failure.result.verdict == Verdict::WA;
  // Running out of time is slow, and the judge has already repeated a near miss.
  const int repeats = failure.result.verdict == Verdict::TLE ? 0 : 12;
  const Deadline deadline(1);
  Steadiness steadiness;
  for (int i = 0; i < repeats && steadiness.same_ending && (i < 2 || !deadline.passed()); ++i) {
    const Trial again = trials.rerun(program, failure);
    steadiness.same_ending = ends_alike(again, failure);
    steadiness.same_output &= !complete || again.actual == failure.actual;
  }
  return steadiness;
}

bool is_flaky(Steadiness steadiness) { return !steadiness.same_ending || !steadiness.same_output; }

Counterexample counterexample_of(Trials& trials, const Trial& failure) {
  return {.input = failure.input,
          .expected = failure.expected,
          .actual = failure.actual,
          .verdict = failure.result.verdict,
          .message = failure.result.message,
          .picture = trials.picture(failure.input)};
}

FailingInput investigate(Trials& trials, const compile::Program& program, const Recipe& recipe,
                         Trial failure, const SearchOptions& options) {
  // Only an input that matters is validated, which spares the others a run.
  if (const auto fault = trials.find_fault(failure.input, recipe.bounds)) {
    const Problem& problem = trials.problem();
    throw InputError(problem.is_described(recipe.call)
                         ? problem.file
                         : problem.generators.at(recipe.call.generator),
                     fmt::format("`{}` made an invalid input: {}", recipe.text(), trim(*fault)),
                     "Correct the generator, its arguments or the validator.");
  }
  const Steadiness steadiness = repeat_failure(trials, program, failure);
  FailingInput finding{
      .origin = recipe.text(), .bounds = recipe.bounds, .flaky = is_flaky(steadiness)};
  // A failure that comes and goes is not shrunk, because each step would succeed or fail by chance.
  if (steadiness.same_ending && options.shrink_seconds > 0) {
    Shrunk shrunk = shrink(trials, program, recipe, failure, options);
    if (!finding.flaky && shrunk.trial.input != failure.input) {
      finding.flaky = is_flaky(repeat_failure(trials, program, shrunk.trial));
    }
    finding.minimal = shrunk.minimal;
    finding.guessed = shrunk.guessed;
    failure = std::move(shrunk.trial);
  }
  finding.counterexample = counterexample_of(trials, failure);
  return finding;
}

// The panel has agreed on the answer. The whole class is asked only now, and may overrule it.
bool confirm_with_class(Trials& trials, FailingInput& finding, Agreement wanted) {
  Counterexample& example = finding.counterexample;
  finding.supporters = trials.class_answers()->supporters(example.input, example.expected, wanted);
  example.agreed_by = std::ssize(finding.supporters);
  return example.agreed_by > 0;
}

void refuse_unless_inputs_apply(const Problem& problem) {
  if (const auto reason = why_only_cases_apply(problem)) {
    throw InputError(problem.file.string(), "this problem cannot be stress-tested: " + *reason,
                     "Stress tests need a program that reads an input and prints its answer. Use "
                     "`gauntlet judge` for this problem.");
  }
}

}  // namespace

Counterexample bounded(Counterexample example) {
  if (example.picture.size() > kLongestShownText) example.picture.clear();
  for (std::string* text : {&example.input, &example.expected, &example.actual}) {
    *text = excerpt(*text, kLongestShownText);
  }
  return example;
}

bool is_whole(const Counterexample& example) {
  // A cut never splits a character, so it may come a little early.
  return std::max(example.input.size(), example.expected.size()) + 4 < kLongestShownText;
}

std::optional<std::string> why_only_cases_apply(const Problem& problem) {
  if (problem.is_project()) return "it is a project, which only its own commands can run";
  if (!needs_program(problem)) return "only unit tests run a submission, and they take no input";
  if (!wants_only_an_answer(problem.defaults) || problem.defaults.want.output_rule) {
    return "its top level has 'expect', 'stderr', 'exit' or 'writes', which new inputs may not fit";
  }
  return std::nullopt;
}

std::optional<std::string> why_not_searchable(const Problem& problem) {
  if (auto reason = why_only_cases_apply(problem)) return reason;
  if (problem.reference.empty() && needs_reference(problem)) return "it has no reference solution";
  if (stress_recipes(problem).empty()) return kLacksGenerator;
  return std::nullopt;
}

std::optional<std::string> why_not_searchable(const Trials& trials) {
  if (!trials.uses_class()) return why_not_searchable(trials.problem());
  if (auto reason = why_only_cases_apply(trials.problem())) return reason;
  return trials.recipes().empty() ? std::optional(kLacksGenerator) : std::nullopt;
}

SearchOutcome search(Trials& trials, const compile::Program& program,
                     const SearchOptions& options) {
  const Problem& problem = trials.problem();
  refuse_unless_inputs_apply(problem);
  if (const auto reason = why_not_searchable(trials)) {
    throw InputError(problem.file.string(), "this problem cannot be stress-tested: " + *reason,
                     problem.reference.empty() && needs_reference(problem) ? kReferenceRemedy
                                                                           : kGeneratorRemedy);
  }
  trials.prepare();
  constexpr int kMostRounds = 3;
  SearchOptions next = options;
  SearchOutcome outcome;
  for (int round = 0; round < kMostRounds; ++round) {
    Sweep sweep(trials, program, next);
    sweep.run();
    outcome.runs = sweep.runs();
    outcome.left_out = sweep.left_out();
    outcome.ran_out_of_time = sweep.ran_out_of_time();
    const std::optional<Trial>& failure = sweep.failure();
    if (!failure) break;
    FailingInput finding = investigate(trials, program, sweep.failing_recipe(), *failure, next);
    outcome.is_disputed =
        trials.uses_class() && !confirm_with_class(trials, finding, options.agreement);
    if (outcome.is_disputed && finding.counterexample.input != failure->input) {
      // Shrinking leads to special values, such as zeros, on which other programs fail too.
      next.avoid.insert(sha256(finding.counterexample.input));
      finding.counterexample = counterexample_of(trials, *failure);
      finding.minimal = finding.guessed = false;
      outcome.is_disputed = !confirm_with_class(trials, finding, options.agreement);
    }
    if (!outcome.is_disputed) {
      outcome.finding = std::move(finding);
      break;
    }
    next.avoid.insert(sha256(finding.counterexample.input));
    // Shrinking would mostly end at a neighbour of that input, with the same dispute.
    next.agreement = Agreement::nearly_all;
  }
  return outcome;
}

SearchOutcome replay(Trials& trials, const compile::Program& program, const std::string& input) {
  refuse_unless_inputs_apply(trials.problem());
  // The input may come from a search under the bounds of any generator call, so all of those are
  // tried.
  std::vector<Bounds> candidates;
  for (const Recipe& recipe : trials.recipes()) {
    if (!has(candidates, recipe.bounds)) candidates.push_back(recipe.bounds);
  }
  const auto fitting = std::ranges::find_if(
      candidates, [&](const Bounds& some) { return !trials.find_fault(input, some); });
  const Bounds bounds = fitting != candidates.end() ? *fitting : usual_bounds(trials.problem());
  if (const auto fault = trials.find_fault(input, bounds)) {
    throw InputError("--replay", fmt::format("the input is invalid: {}", trim(*fault)),
                     input.ends_with('\n') ? "Correct the input."
                                           : "Write each line end as \\n, the last one too.");
  }
  const Trial trial = trials.run(program, input);
  if (!trial.failed()) return {.runs = 1};
  return {.runs = 1,
          .finding = FailingInput{.counterexample = counterexample_of(trials, trial),
                                  .bounds = bounds,
                                  .flaky = is_flaky(repeat_failure(trials, program, trial))}};
}

}  // namespace gauntlet::explain
