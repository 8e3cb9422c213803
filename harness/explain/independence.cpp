#include "explain/independence.hpp"

#include <algorithm>
#include <iterator>

#include "source/provided.hpp"

namespace gauntlet::explain {
namespace {

bool are_copies(const similarity::Features& one, const similarity::Features& other) {
  constexpr double kSharedByCopies = 0.8;
  similarity::Features common;
  std::ranges::set_intersection(one, other, std::back_inserter(common));
  const std::size_t all = one.size() + other.size() - common.size();
  return static_cast<double>(common.size()) >= kSharedByCopies * static_cast<double>(all);
}

}  // namespace

Independence::Independence(const Problem& problem, const std::vector<source::Language>& languages)
    : languages_(languages),
      unused_(problem.provide.empty() ? similarity::Unused::left_out : similarity::Unused::kept) {
  if (!problem.starter.empty()) starter_ = features_in(source::read_starter(problem.starter), "");
}

similarity::Features Independence::features_in(const source::Sources& sources,
                                               const std::string& language) const {
  std::vector<similarity::CodeFile> files;
  for (const auto& [name, text] : sources.files) {
    const source::Language* found = source::language_of_file(languages_, name);
    if (found == nullptr && sources.files.size() == 1) {
      found = source::language_named(languages_, language);
    }
    if (found != nullptr) files.push_back({name, text, found->family});
  }
  return similarity::features_of(similarity::plain_code_of(files, unused_));
}

bool Independence::admit(const RightProgram& program) {
  const similarity::Features all = features_in(program.sources, program.language);
  // An executable has no code to compare.
  if (all.empty()) return true;
  similarity::Features own;
  std::ranges::set_difference(all, starter_, std::back_inserter(own));
  if (std::ranges::any_of(admitted_, [&](const auto& other) { return are_copies(own, other); })) {
    return false;
  }
  admitted_.push_back(std::move(own));
  return true;
}

}  // namespace gauntlet::explain
