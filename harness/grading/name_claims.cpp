#include "grading/name_claims.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "grading/intake/words.hpp"
#include "source/declared_names.hpp"
#include "source/file_kinds.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// A pattern may begin at any folder, because students wrap their work in folders of their own.
bool fits_pattern(const std::string& file, const std::string& pattern) {
  const std::string wanted = fold(pattern);
  for (std::string rest = fold(file);; rest.erase(0, rest.find('/') + 1)) {
    if (::fnmatch(wanted.c_str(), rest.c_str(), FNM_PATHNAME) == 0) return true;
    if (!contains(rest, "/")) return false;
  }
}

// How well a path fits a problem's name: by the kind of claim, then by how deep in the path the
// name stands, and then by the length of the name.
using NameFit = std::tuple<Naming, std::size_t, std::size_t>;

NameFit fit_of(const fs::path& file, const std::string& problem) {
  const std::string letters = fold_to_letters(problem);
  // a.out is what the compiler calls any program, not one for the problem "a".
  const std::string stem = file.filename() == "a.out" ? "" : source::without_uuid(file.stem());
  if (letters.empty()) return {};
  const std::string original = source::without_copy_number(stem);
  if (fold_to_letters(original) == letters) return {Naming::whole, 0, letters.size()};
  // sum-2 is as likely a copy of sum as it is sum2, so its number adds nothing to the length.
  const std::size_t number = fold_to_letters(stem).size() - fold_to_letters(original).size();
  const bool needs_number =
      !find_run(words_of(original), letters) && !contains(fold(stem), fold(problem));
  const std::size_t length = letters.size() - (needs_number ? std::min(number, letters.size()) : 0);
  if (fold_to_letters(stem) == letters) return {Naming::whole, 0, length};
  if (find_run(words_of(stem), letters)) return {Naming::part, 0, length};
  NameFit fit;
  std::size_t depth = 0;
  for (const fs::path& folder : file.parent_path()) {
    ++depth;
    if (find_run(words_of(folder.string()), letters)) fit = {Naming::folder, depth, letters.size()};
  }
  return fit;
}

// Whether the file's name holds another problem's too, and not as a part of this one's.
bool names_another(const std::vector<NameFit>& fits, const std::vector<Target>& targets,
                   std::size_t best) {
  if (std::get<Naming>(fits[best]) != Naming::part) return false;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (std::get<Naming>(fits[i]) == Naming::part &&
        !contains(fold_to_letters(targets[best].name), fold_to_letters(targets[i].name))) {
      return true;
    }
  }
  return false;
}

// A name under `submit` counts for more than the problem's own, unless several problems have it.
void add_declared_claims(const std::string& file, const MatchRules& rules,
                         std::vector<Naming>& claims) {
  std::vector<source::NameFit> fits(claims.size(), source::NameFit::none);
  for (std::size_t i = 0; i < claims.size(); ++i) {
    for (const std::vector<std::string>& names : rules.targets[i].provided.declared) {
      claims[i] = std::min(claims[i], Naming::part);
      fits[i] = std::max(fits[i],
                         source::fit_of(file, names[source::leading_name(names)], rules.languages));
    }
  }
  const auto best = std::ranges::max_element(fits);
  if (best == fits.end() || *best < source::NameFit::part || std::ranges::count(fits, *best) > 1) {
    return;
  }
  Naming& claim = claims[static_cast<std::size_t>(best - fits.begin())];
  claim = std::max(claim, *best == source::NameFit::part ? Naming::part : Naming::whole);
}

}  // namespace

std::vector<Naming> claims_of(const std::string& file, const MatchRules& rules) {
  const std::vector<Target>& targets = rules.targets;
  std::vector<NameFit> fits;
  fits.reserve(targets.size());
  for (const Target& target : targets) fits.push_back(fit_of(file, target.name));
  std::vector<Naming> claims(targets.size(), Naming::none);
  const auto best = std::max_element(fits.begin(), fits.end());
  const auto index = static_cast<std::size_t>(best - fits.begin());
  if (best != fits.end() && std::ranges::count(fits, *best) == 1 &&
      !names_another(fits, targets, index)) {
    claims[index] = std::get<Naming>(*best);
  }
  add_declared_claims(file, rules, claims);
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

}  // namespace gauntlet::grading
