#include "explain/data_sets.hpp"

#include <map>

#include "explain/deadline.hpp"
#include "explain/shrink.hpp"
#include "explain/symptoms.hpp"

namespace gauntlet::explain {
namespace {

// Whether the two parts hold the lines of the whole between them. A line with the number of data
// sets may be missing from both.
bool share_lines_of(const std::string& whole, const std::string& first, const std::string& second) {
  std::map<std::string, int> missing;
  for (const std::string& line : normal_lines(whole)) ++missing[line];
  for (const std::string& line : normal_lines(first + "\n" + second)) --missing[line];
  int count = 0;
  for (const auto& entry : missing) count += std::max(entry.second, 0);
  return count <= 1;
}

}  // namespace

bool fails_only_together(Trials& trials, const compile::Program& program, const Trial& failure,
                         const Bounds& bounds) {
  const std::vector<std::string> answer = normal_lines(failure.expected);
  const bool can_cut = !trials.problem().shrinker.empty() || !trials.problem().validators.empty();
  if (answer.size() < 2 || !can_cut) return false;

  std::vector<Trial> parts;
  const auto make_up_whole = [&](const Trial& first, const Trial& second) {
    return normal_lines(first.expected + "\n" + second.expected) == answer &&
           share_lines_of(failure.input, first.input, second.input);
  };
  const Deadline deadline(2);
  bool found = false;
  offer_steps(trials, failure.input, bounds, [&](const std::string& input) {
    if (deadline.passed()) return true;
    if (trials.find_fault(input, bounds)) return false;
    const auto part = trials.try_run(program, input);
    if (!part || part->failed() || trim(part->expected).empty()) return false;
    parts.push_back(*part);
    found = std::any_of(parts.begin(), parts.end(), [&](const Trial& other) {
      return make_up_whole(other, *part) || make_up_whole(*part, other);
    });
    return found;
  });
  return found;
}

}  // namespace gauntlet::explain
