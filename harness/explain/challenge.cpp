// What the Explainer does for --challenge. Only the teacher sees it, so no hidden case is avoided.
#include <fmt/core.h>

#include "explain/deadline.hpp"
#include "explain/explain.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::explain {
namespace {

// Answers may start with the same long prompt, so a long one is shown by its end.
std::string quoted_end(std::string_view answer) {
  constexpr std::size_t kLongest = 80;
  answer = trim(answer);
  if (answer.size() <= kLongest) return yaml_string(answer);
  return yaml_string("…" + printable(answer.substr(answer.size() - kLongest)));
}

std::string words_for_split(Trials& trials, double seconds) {
  constexpr std::int64_t kInputs = 100;
  constexpr std::size_t kLongestInput = 400;
  const Deadline deadline(seconds);
  std::size_t agreed = 0;
  std::vector<std::string> scattered;
  for (std::int64_t i = 0; i < kInputs && !deadline.passed(); ++i) {
    const auto input = trials.make_input(scheduled_recipe(trials.recipes(), "", i));
    if (!input || input->size() > kLongestInput) continue;
    if (trials.class_answers()->agreed_answer(*input, Agreement::most_who_answer)) {
      ++agreed;
    } else if (const auto parties = trials.class_answers()->split_on(*input)) {
      const auto& [one, other] = *parties;
      return fmt::format(
          "The programs with full marks disagree on the input {}: of those that were asked, {} "
          "answer {}, and {} answer {}",
          yaml_string(*input), one.votes, quoted_end(one.answer), other.votes,
          quoted_end(other.answer));
    } else {
      scattered.push_back(*input);
    }
  }
  if (scattered.size() <= agreed) return "";
  return fmt::format(
      "The challenge shows little, because the programs with full marks agree on only {} of {} new "
      "inputs. One without an agreed answer is {}",
      agreed, agreed + scattered.size(), yaml_string(scattered[0]));
}

}  // namespace

std::optional<Counterexample> Explainer::challenge(const source::Sources& sources) {
  if (why_not_searchable(*searchable().trials)) return std::nullopt;
  const compile::Build build = judged_build(resources_, suite_, sources);
  if (!build.program) return std::nullopt;
  SearchOptions options{.runs = 500,
                        .seconds = 2 * options_.seconds,
                        .shrink_seconds = options_.seconds,
                        .clock = Clock::processor,
                        .seed = suite_.seed.value_or(""),
                        .agreement = Agreement::most_who_answer};
  const auto find = [&] {
    Explanation found;
    const Budget budget(options.seconds + options.shrink_seconds);
    auto finding = search(*searchable_.trials, *build.program, options).finding;
    options.runs = kWiderRuns;
    if (!finding && searchable_.wider) {
      finding = search(*searchable_.wider, *build.program, options).finding;
    }
    if (finding) {
      found.counterexample = bounded(finding->counterexample);
      found.supporters = finding->supporters;
    }
    if (needs_class()) found.made_with = right_.ids();
    return found;
  };
  return recall_or(key_for(build).add("challenge").add(options.seed).add_number(options.seconds),
                   find)
      .counterexample;
}

std::string Explainer::describe_split() {
  Trials& trials = *searchable().trials;
  if (!trials.uses_class() || why_not_searchable(trials)) return "";
  const auto find = [&] {
    return Explanation{.note = words_for_split(trials, options_.seconds),
                       .made_with = right_.ids()};
  };
  return recall_or(key_for_problem().add("split").add(fingerprint()).add(version()), find).note;
}

}  // namespace gauntlet::explain
