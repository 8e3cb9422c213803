#include "similarity/wrong_outputs.hpp"

#include <algorithm>

#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::similarity {

std::vector<WrongOutput> wrong_outputs_of(const Result& result) {
  constexpr std::size_t kMostOutputs = 16;
  std::vector<WrongOutput> outputs;
  for (const GroupResult& group : result.groups) {
    for (const CaseResult& test : group.cases) {
      if (test.verdict != Verdict::WA || outputs.size() == kMostOutputs) continue;
      // A stored report has only the printable form, and `merge` must find the same.
      const std::string start = printable(test.transcript ? test.transcript->actual : "");
      const std::string line =
          printable(test.difference ? test.difference->actual.value_or("") : "");
      if (trim(start).empty() && trim(line).empty()) continue;
      outputs.push_back({group.name + "/" + test.name,
                         Key().add(start).add(line).hex().substr(0, 15),
                         excerpt(line.empty() ? start : line, 80)});
    }
  }
  std::ranges::sort(outputs);
  return outputs;
}

void OutputCounts::add_program(const std::vector<WrongOutput>& outputs) {
  ++programs_;
  for (const WrongOutput& output : outputs) ++counts_[output];
}

std::vector<SharedOutput> OutputCounts::rare_in_both(const std::vector<WrongOutput>& one,
                                                     const std::vector<WrongOutput>& other) const {
  const std::size_t most = std::min(std::max<std::size_t>(3, programs_ / 20), programs_ / 2);
  std::vector<SharedOutput> shared;
  for (const WrongOutput& output : one) {
    if (!std::ranges::binary_search(other, output)) continue;
    const std::size_t count = counts_.at(output);
    if (count <= most) shared.push_back({output, count - 2});
  }
  return shared;
}

double with_shared_outputs(double similarity, std::size_t shared) {
  const auto count = static_cast<double>(shared);
  return similarity + similarity * (1 - similarity) * count / (count + 1) / 2;
}

}  // namespace gauntlet::similarity
