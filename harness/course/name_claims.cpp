#include "course/name_claims.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "course/programs.hpp"
#include "encoding/unicode.hpp"
#include "intake/words.hpp"

namespace gauntlet {
namespace {

// A pattern may begin at any folder, because students wrap their work in folders of their own.
bool fits_pattern(const std::string& file, const std::string& pattern) {
  const std::string wanted = fold(pattern);
  for (std::string rest = fold(file);; rest.erase(0, rest.find('/') + 1)) {
    if (::fnmatch(wanted.c_str(), rest.c_str(), FNM_PATHNAME) == 0) return true;
    if (!contains(rest, "/")) return false;
  }
}

// The strength, then how near to the file the name stands, then its length.
using NameFit = std::tuple<Naming, std::size_t, std::size_t>;

NameFit fit_of(const fs::path& file, const std::string& problem) {
  const std::string letters = fold_to_letters(problem);
  // a.out is what the compiler calls any program, not one for the problem "a".
  const std::string stem = file.filename() == "a.out" ? "" : file.stem().string();
  if (letters.empty()) return {};
  if (fold_to_letters(stem) == letters || fold_to_letters(without_copy_number(stem)) == letters) {
    return {Naming::whole, 0, letters.size()};
  }
  if (find_run(words_of(stem), letters)) return {Naming::part, 0, letters.size()};
  NameFit fit;
  std::size_t depth = 0;
  for (const fs::path& folder : file.parent_path()) {
    ++depth;
    if (find_run(words_of(folder.string()), letters)) fit = {Naming::folder, depth, letters.size()};
  }
  return fit;
}

}  // namespace

std::vector<Naming> claims_of(const std::string& file, const std::vector<Target>& targets) {
  std::vector<NameFit> fits;
  fits.reserve(targets.size());
  for (const Target& target : targets) fits.push_back(fit_of(file, target.name));
  std::vector<Naming> claims(targets.size(), Naming::none);
  const auto best = std::max_element(fits.begin(), fits.end());
  if (best != fits.end() && std::count(fits.begin(), fits.end(), *best) == 1) {
    claims[static_cast<std::size_t>(best - fits.begin())] = std::get<Naming>(*best);
  }
  bool by_pattern = false;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (const std::string& pattern : targets[i].patterns) {
      if (!fits_pattern(file, pattern)) continue;
      claims[i] = std::max(claims[i], Naming::pattern);
      by_pattern = true;
    }
  }
  // rooks.zip/q2.c is for the problem whose pattern is q2.*.
  if (by_pattern) std::replace(claims.begin(), claims.end(), Naming::folder, Naming::none);
  return claims;
}

}  // namespace gauntlet
