#include "guess/ranges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

bool is_small(const Known& known) {
  return known.least >= -kLargestFactor && known.most <= kLargestFactor;
}

// A formula of one or two known integers, {0} and {1}, that may bound a value. Many of them hold by
// chance, so most count only where values reach them.
struct Form {
  const char* text;
  std::int64_t (*value)(std::int64_t, std::int64_t);
  std::size_t reached;  // with how many different values
  bool has_two = false;
};

// In each list the tighter forms come first.
using I = std::int64_t;
constexpr Form kUpperForms[] = {
    {"{0}/2", [](I a, I) { return a / 2; }, 3},
    {"{0}-{1}", [](I a, I b) { return a - b; }, 3, true},
    {"{0}-1", [](I a, I) { return a - 1; }, 0},
    {"{0}", [](I a, I) { return a; }, 0},
    {"{0}+1", [](I a, I) { return a + 1; }, 2},
    {"{0}+{1}", [](I a, I b) { return a + b; }, 3, true},
    {"2*{0}", [](I a, I) { return 2 * a; }, 2},
    {"{0}*({0}-1)/2", [](I a, I) { return a * (a - 1) / 2; }, 2},
    {"{0}*({0}-1)", [](I a, I) { return a * (a - 1); }, 2},
    {"{0}*{1}-1", [](I a, I b) { return a * b - 1; }, 2, true},
    {"{0}*{1}", [](I a, I b) { return a * b; }, 2, true},
    {"{0}*{0}", [](I a, I) { return a * a; }, 2},
};
constexpr Form kLowerForms[] = {
    {"{0}+1", [](I a, I) { return a + 1; }, 0},
    {"{0}", [](I a, I) { return a; }, 0},
    {"{0}-1", [](I a, I) { return a - 1; }, 2},
    {"-{0}", [](I a, I) { return -a; }, 2},
};

struct Term {
  const Form* form;
  const Known* first;
  const Known* second;

  std::int64_t at(std::size_t round) const {
    return form->value(first->values[round], second->values[round]);
  }
  std::string text() const {
    return fmt::format(fmt::runtime(form->text), first->name, second->name);
  }
};

// One end of a range: the outermost value, and the formulas that no value goes beyond.
class RangeEnd {
 public:
  RangeEnd(const Numbers& values, const Rounds& rounds, const Scope& scope, bool is_upper)
      : scope_(scope), is_upper_(is_upper), count_(values.size()), extreme_(values[0]) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (outermost_.empty() || outermost_.back().first != rounds[i]) {
        outermost_.emplace_back(rounds[i], values[i]);
      }
      if (is_beyond(values[i], outermost_.back().second)) outermost_.back().second = values[i];
      if (is_beyond(values[i], extreme_)) extreme_ = values[i];
    }
  }

  std::string text(bool widens) {
    for (const Form& form : is_upper_ ? std::span<const Form>(kUpperForms) : kLowerForms) {
      for (const Known& first : scope_.known) {
        if (!form.has_two) consider({&form, &first, &first});
        for (const Known& second : scope_.known) {
          if (form.has_two && &first != &second) consider({&form, &first, &second});
        }
      }
    }
    std::vector<std::string> ends;
    ends.reserve(terms_.size() + 1);
    if (std::ranges::none_of(terms_, [&](const Term& term) { return spans_values(term); })) {
      ends.push_back(std::to_string(widens ? widened_end() : extreme_));
    }
    for (const Term& term : terms_) ends.push_back(term.text());
    if (ends.size() == 1) return ends[0];
    return fmt::format("{}({})", is_upper_ ? "min" : "max", join(ends, ", "));
  }

 private:
  bool is_beyond(std::int64_t one, std::int64_t other) const {
    return is_upper_ ? one > other : one < other;
  }

  // The next of 9, 99, 999 and so on. Cases without 0 or negative values may have a reason.
  std::int64_t widened_end() const {
    if (is_upper_ != (extreme_ > 0)) return is_upper_ ? extreme_ : std::min<I>(extreme_, 1);
    // A larger value might not fit the type that the statement has in mind.
    if (std::abs(static_cast<double>(extreme_)) >= 1e9 || std::abs(extreme_) <= 1) return extreme_;
    // A single value in the millions suggests that any int will do.
    if (extreme_ >= 1'000'000 && outermost_.size() == count_ && !scope_.repeats) return INT32_MAX;
    std::int64_t round = 9;
    for (; round < std::abs(extreme_); round = 10 * round + 9) {
      // A case that ends at 100 or 1000 was most likely written for the statement's limit.
      if (round + 1 == std::abs(extreme_)) return extreme_;
    }
    return is_upper_ ? round : -round;
  }

  bool holds(const Term& term) const {
    std::set<std::int64_t> reached;
    for (const auto& [round, value] : outermost_) {
      const std::int64_t end = term.at(round);
      if (is_beyond(value, end)) return false;
      if (value == end && reached.size() < term.form->reached) reached.insert(end);
    }
    return reached.size() == term.form->reached;
  }

  // Whether the term ever cuts off a value that the constant end allows.
  bool narrows(const Term& term) const {
    for (std::size_t round = 0; round < scope_.owners.size(); ++round) {
      if (is_beyond(extreme_, term.at(round))) return true;
    }
    return false;
  }

  // Whether `loose` follows from `tight`. The cases alone do not show it for a formula that the
  // earlier ranges know nothing of.
  bool implies(const Term& tight, const Term& loose) const {
    if (tight.form->reached > 0 && loose.form->reached == 0 && tight.first != loose.first) {
      return false;
    }
    for (std::size_t round = 0; round < scope_.owners.size(); ++round) {
      if (is_beyond(tight.at(round), loose.at(round))) return false;
    }
    return true;
  }

  // Whether statements seldom have such a bound: a count from outside a repeat as the lower end of
  // a value in it, or in one formula with such a value.
  bool is_far_fetched(const Term& term) const {
    const auto is_outer = [&](const Known* known) {
      return known < scope_.known.data() + scope_.inherited;
    };
    const auto is_outer_count = [&](const Known* known) {
      return known->is_count && is_outer(known);
    };
    if (!is_outer_count(term.first) && !is_outer_count(term.second)) return false;
    return is_outer(term.first) != is_outer(term.second) || (!is_upper_ && term.form->reached == 0);
  }

  void consider(const Term& term) {
    constexpr std::size_t kMostTerms = 3;
    constexpr std::size_t kFewestRounds = 5;
    constexpr std::size_t kFewestIfFarFetched = 16;
    if (term.first->least == term.first->most || term.second->least == term.second->most) return;
    if (scope_.fit == Fit::wide && term.form->reached > 0 && !term.first->is_count) return;
    if (term.form->reached > 0 && !(is_small(*term.first) && is_small(*term.second))) return;
    if (term.form->reached > 0 && outermost_.size() < kFewestRounds) return;
    if (is_far_fetched(term) && outermost_.size() < kFewestIfFarFetched) return;
    if (!holds(term) || !narrows(term)) return;
    if (std::ranges::any_of(terms_, [&](const Term& kept) { return implies(kept, term); })) return;
    std::erase_if(terms_, [&](const Term& kept) { return implies(term, kept); });
    if (terms_.size() < kMostTerms) terms_.push_back(term);
  }

  // Whether the values go about as far as the term ever does, so that no constant end is needed.
  bool spans_values(const Term& term) const {
    if (term.form->has_two) return false;
    const auto reach = static_cast<double>(extreme_);
    return std::ranges::all_of(std::array{term.first->least, term.first->most}, [&](I known) {
      const std::int64_t end = term.form->value(known, known);
      return !is_beyond(end, extreme_) ||
             std::abs(static_cast<double>(end) - reach) < std::abs(reach) / 20;
    });
  }

  const Scope& scope_;
  bool is_upper_;
  std::size_t count_;
  std::int64_t extreme_;
  std::vector<std::pair<std::uint32_t, std::int64_t>> outermost_;  // a value for each round
  std::vector<Term> terms_;
};

std::string range_text(const Numbers& values, const Rounds& rounds, const Scope& scope,
                       bool widens) {
  if (std::string same = scope.name_of(values, rounds); !same.empty()) return same;
  const std::string lower = RangeEnd(values, rounds, scope, false).text(widens);
  const std::string upper = RangeEnd(values, rounds, scope, true).text(widens);
  return lower == upper ? lower : lower + ".." + upper;
}

}  // namespace

std::string range_of(const Numbers& values, const Rounds& rounds, const Scope& scope) {
  return range_text(values, rounds, scope, false);
}

std::string range_of_values(const Numbers& values, const Rounds& rounds, const Scope& scope) {
  const auto [least, most] = std::ranges::minmax(values);
  return range_text(values, rounds, scope, scope.fit == Fit::wide && least < most);
}

}  // namespace gauntlet::guess
