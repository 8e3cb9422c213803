#include "judge/shared_cases.hpp"

#include <algorithm>
#include <cctype>

#include "judge/stored_results.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// On a larger input, starting the runtime is a small part of the time.
constexpr std::size_t kLargestSharedInput = 256 << 10;
constexpr std::size_t kMostBatchBytes = kMebibyte;
// Java keeps a thread for each case that ends with System.exit.
constexpr std::size_t kMostBatchCases = exec::kMostThreads / 2;
constexpr int kMostPoorBatches = 2;

// The places that a batch may take. The last are those just before `first`, because other jobs may
// have begun them a moment earlier.
std::vector<std::size_t> places_from(std::size_t first, std::size_t count, std::size_t jobs) {
  std::vector<std::size_t> places;
  for (std::size_t i = first; i < std::min(count, first + kMostBatchCases); ++i) {
    places.push_back(i);
  }
  for (std::size_t i = first - std::min({first, jobs - 1, kMostBatchCases / 2}); i < first; ++i) {
    places.push_back(i);
  }
  return places;
}

// Java prints an array as [I@1b6d3586, and Python a map as <map object at 0x7f2c31e8>. Such numbers
// depend on what the runtime did before.
std::string without_addresses(std::string_view output) {
  std::string kept;
  for (const char letter : output) {
    const bool is_address = kept.ends_with('@') || kept.ends_with(" at 0x");
    if (!is_address || std::isxdigit(static_cast<unsigned char>(letter)) == 0) kept += letter;
  }
  return kept;
}

std::string difference_record(const std::string& rules) { return "differs if shared: " + rules; }

}  // namespace

bool fits_batch(const Case& test) {
  const Invocation& run = test.run;
  const auto is_plain = [](const std::string& word) {
    return !contains(word, "{") && is_valid_utf8(word);
  };
  return test.probe == Probe{} && !test.check.drives_submission() && run.files.empty() &&
         run.file_io.empty() && run.shell_line.empty() && !test.want.errors &&
         test.want.writes.empty() && test.want.exit.allows(0) &&
         std::ranges::all_of(run.arguments, is_plain);
}

bool may_share_runtime(const Context& context, const compile::Program& program) {
  // A program that draws random numbers would get two chances to pass.
  return context.runtimes != nullptr && program.reach == compile::Reach::streams;
}

void flag_shared_difference(const Context& context, const Problem& problem,
                            const compile::Program& program, Result& result) {
  if (!may_share_runtime(context, program) ||
      !context.store.read(difference_record(rules_key(context, problem, program)))) {
    return;
  }
  result.flags.push_back(
      {.text = "The program printed something else when its cases shared a runtime",
       .remedy = "Each case was then run in a fresh process, and the score is from those runs. "
                 "Check whether the program depends on chance."});
}

SharedCases::SharedCases(const Context& context, const compile::Program& program,
                         const std::vector<PendingCase>& cases, std::string rules)
    : context_(context), program_(program), rules_(std::move(rules)) {
  for (const PendingCase& one : cases) {
    if (!fits_batch(*one.test)) continue;
    places_[one.test] = cases_.size();
    cases_.push_back(one);
  }
}

void SharedCases::run_batch_from(std::size_t first) {
  const PendingCase& leader = cases_[first];
  std::vector<const Case*> tests;
  std::vector<compile::BatchItem> items;
  std::size_t bytes = 0;
  for (const std::size_t i : places_from(first, cases_.size(), context_.workers.jobs())) {
    const Case& test = *cases_[i].test;
    if (bytes > kMostBatchBytes) break;
    if (!places_.contains(&test) || cases_[i].is_revealed != leader.is_revealed ||
        test.limits != leader.test->limits) {
      continue;
    }
    std::string input = test.run.input.read(kLargestSharedInput + 1);
    if (input.size() > kLargestSharedInput) {
      places_.erase(&test);
      if (i == first) return;
      continue;
    }
    bytes += input.size();
    tests.push_back(&test);
    items.push_back({test.run.arguments, std::move(input)});
  }
  if (items.size() < compile::kSmallestSharedBatch) return;

  std::vector<compile::SharedRun> runs =
      context_.runtimes->run(program_, leader.test->limits, items);
  if (runs.size() < compile::kSmallestSharedBatch) ++poor_batches_;
  // The case at which the batch stopped is not tried in another.
  for (std::size_t i = 0; i <= runs.size() && i < tests.size(); ++i) places_.erase(tests[i]);
  for (std::size_t i = 0; i < runs.size(); ++i) runs_[tests[i]] = std::move(runs[i]);
}

std::optional<compile::SharedRun> SharedCases::take(const Case& test) {
  const std::scoped_lock lock(mutex_);
  if (differed_) return std::nullopt;
  if (const auto place = places_.find(&test);
      place != places_.end() && poor_batches_ < kMostPoorBatches) {
    run_batch_from(place->second);
  }
  places_.erase(&test);
  auto taken = runs_.extract(&test);
  return taken ? std::optional(std::move(taken.mapped())) : std::nullopt;
}

CaseResult SharedCases::settle(const CaseJob& job, std::string* output_start) {
  std::optional<compile::SharedRun> run;
  try {
    run = take(job.test);
  } catch (const MachineError& error) {
    return {.name = job.test.name, .verdict = Verdict::JE, .message = error.what()};
  }
  if (!run) return settle_case(job, output_start);

  CaseJob compared = job;
  compared.wants_start = true;
  compared.shared_run = &*run;
  std::string shared_output;
  CaseResult result = settle_case(compared, &shared_output);
  if (result.verdict == Verdict::AC) {
    result.shared_runtime = true;
    *output_start = std::move(shared_output);
    return result;
  }
  const Verdict shared_verdict = result.verdict;
  compared.shared_run = nullptr;
  result = settle_case(compared, output_start);
  if (shared_verdict == Verdict::JE || result.verdict == Verdict::JE) return result;
  if (result.verdict != shared_verdict ||
      without_addresses(*output_start) != without_addresses(shared_output)) {
    differed_ = true;
    context_.store.write(difference_record(rules_), "");
  }
  return result;
}

bool SharedCases::accepts(const Case& test) {
  const std::optional<compile::SharedRun> run = take(test);
  if (!run) return false;
  CaseJob job{context_, program_, test};
  job.shared_run = &*run;
  return settle_case(job, nullptr).verdict == Verdict::AC;
}

}  // namespace gauntlet::judge
