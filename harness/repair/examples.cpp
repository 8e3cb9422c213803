#include "repair/examples.hpp"

#include <algorithm>

#include "judge/attempt.hpp"
#include "source/edits/alignment.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

constexpr std::size_t kLargestExample = 16 << 10;

Example example_of(Case test) {
  Example example{.test = std::move(test)};
  const Expected& want = example.test.want;
  example.input = example.test.run.input.read(kLargestExample + 1);
  example.answer = want.output_rule
                       ? want.output_rule->equals.value_or(join(want.output_rule->contains, "\n"))
                       : want.output.read(kLargestExample + 1);
  example.is_small = std::max(example.input.size(), example.answer.size()) <= kLargestExample;
  if (!example.is_small) example.input = example.answer = "";
  return example;
}

// The start that two texts share tells nothing, and may be longer than all that is compared.
double nearness(std::string_view output, std::string_view answer) {
  constexpr std::size_t kMostPieces = 120;
  source::Pieces printed = source::pieces_of(trim(output), SIZE_MAX);
  source::Pieces wanted = source::pieces_of(trim(answer), SIZE_MAX);
  std::erase(wanted, "\r");
  const auto all = static_cast<double>(printed.size() + wanted.size());
  const auto shared = std::ranges::mismatch(printed, wanted).in1 - printed.begin();
  for (source::Pieces* pieces : {&printed, &wanted}) {
    pieces->erase(pieces->begin(), pieces->begin() + shared);
    pieces->resize(std::min(pieces->size(), kMostPieces));
  }
  const auto compared = static_cast<double>(printed.size() + wanted.size());
  return all == 0
             ? 1
             : (2 * static_cast<double>(shared) + compared * source::likeness(printed, wanted)) /
                   all;
}

}  // namespace

std::vector<Example> examples_of(const Task& task) {
  const Problem& problem = task.suite.problem;
  std::vector<Example> examples;
  for (std::size_t g = 0; g < problem.groups.size(); ++g) {
    const Group& group = problem.groups[g];
    for (std::size_t i = 0; i < group.cases.size() && !group.has_derived_cases(); ++i) {
      Example& example = examples.emplace_back(example_of(group.cases[i]));
      example.group = g;
      example.is_hidden = group.reveal != Reveal::cases;
      if (g < task.result.groups.size() && i < task.result.groups[g].cases.size()) {
        example.verdict = task.result.groups[g].cases[i].verdict;
      }
    }
  }
  std::ranges::stable_sort(examples, {}, [](const Example& one) {
    return std::pair(!one.is_small, one.input.size() + one.answer.size());
  });
  const auto fresh = [&](const std::string& input, const std::string& answer) {
    return example_of(
        case_like(problem.defaults, "fresh", Content::of_text(input), Content::of_text(answer)));
  };
  // One that a report has cut short is no longer an input.
  const std::optional<Counterexample>& found = task.result.counterexample;
  if (found && std::max(found->input.size(), found->expected.size()) < kLargestExample / 2) {
    examples.insert(examples.begin(), fresh(found->input, found->expected))->verdict =
        found->verdict;
  }
  // The student sees none of these, and their answers may have the texts of hidden cases.
  constexpr std::size_t kFreshInUse = 30;
  const std::size_t step = task.fresh.size() / kFreshInUse + 1;
  for (std::size_t i = 0; i < task.fresh.size(); ++i) {
    Example& example = examples.emplace_back(fresh(task.fresh[i].input, task.fresh[i].answer));
    example.is_hidden = true;
    example.is_spare = i % step != 0;
  }
  return examples;
}

std::string all_text_of(const Example& example, const Problem& problem,
                        compile::TeacherFiles& teacher) {
  const Case& test = example.test;
  std::vector<std::string> texts = test.run.arguments;
  texts.insert(texts.end(), {test.run.shell_line, test.run.input.read(kMebibyte),
                             test.want.output.read(kMebibyte), example.answer});
  for (const auto& [name, content] : test.run.files) texts.push_back(content.read(kMebibyte));
  // A file of tests may serve a hidden group too, so it never makes a text public.
  if (example.is_case() && example.is_hidden) {
    for (const auto& [name, text] : teacher.provided(problem.groups[example.group].tests).files) {
      texts.push_back(text);
    }
  }
  return join(texts, " ");
}

bool Marker::accepts(const Example& example, const std::string& output) const {
  const compile::Program none;
  const compile::SharedRun run{.output = output};
  judge::CaseJob job{context_, none, example.test};
  job.shared_run = &run;
  return judge::settle_case(job, nullptr).verdict == Verdict::AC;
}

double Marker::mark(const Example& example, const Outcome& outcome) {
  if (outcome.passed == true) return 1;
  if (outcome.ending == Ending::unknown_name) return 0;
  if (outcome.ending != Ending::finished) return outcome.ending == Ending::stopped ? 0.02 : 0.05;
  const auto [known, is_new] = marks_.try_emplace({&example, sha256(outcome.output)}, 1);
  if (is_new && (outcome.passed || !accepts(example, outcome.output))) {
    known->second = 0.1 + 0.7 * nearness(outcome.output, example.answer);
  }
  return known->second;
}

}  // namespace gauntlet::repair
