#include "repair/lenders.hpp"

#include <algorithm>

#include "source/edits/borrowed_edits.hpp"
#include "source/edits/name_matching.hpp"

namespace gauntlet::repair {

std::vector<Lender> nearest_lenders(const source::Tree& student, const std::string& language,
                                    std::span<const Donor> donors) {
  constexpr std::size_t kMostLenders = 6;
  constexpr std::size_t kMostBytesRead = 2 * kMebibyte;
  const source::Habits own = source::habits_of(student, {0, student.tokens.size()});
  // The key is minus the resemblance, so copies of one program fall together.
  std::map<double, Lender> nearest;
  std::size_t bytes = 0;
  for (const Donor& donor : donors) {
    if (donor.language != language || bytes > kMostBytesRead) continue;
    for (const auto& [name, text] : donor.sources.files) {
      if (text.size() > 4 * student.source.size() + 4000) continue;
      bytes += text.size();
      source::Tree tree = source::parse_tree(text, student.family);
      if (tree.phrases.empty()) continue;
      const double like =
          source::resemblance(own, source::habits_of(tree, {0, tree.tokens.size()}));
      nearest.try_emplace(-like, Lender{std::move(tree), donor.origin});
      if (nearest.size() > kMostLenders) nearest.erase(std::prev(nearest.end()));
    }
  }
  std::vector<Lender> lenders;
  lenders.reserve(nearest.size());
  for (auto& entry : nearest) lenders.push_back(std::move(entry.second));
  return lenders;
}

std::vector<source::Edit> edits_from(std::span<const Lender> lenders, const source::Tree& student) {
  std::vector<source::Edit> edits;
  double distance = 0;
  for (const Lender& lender : lenders) {
    for (source::Edit& edit : source::borrowed_edits(student, lender.tree)) {
      edit.cost += distance;
      edit.origin = lender.origin;
      edits.push_back(std::move(edit));
    }
    distance += 0.2;
  }
  return edits;
}

}  // namespace gauntlet::repair
