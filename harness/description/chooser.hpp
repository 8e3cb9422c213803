// Chooses the generator's single values, so that they fit the call and the rules that are known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "description/call.hpp"
#include "description/series.hpp"
#include "description/state.hpp"

namespace gauntlet::description {

// Each function throws DeadEnd if it finds no value.
class Chooser {
 public:
  Chooser(const Syntax& syntax, const Call& call, const Wish& sizes, State& state, Random& random);

  // The next number of an item. The caller gives it to the state.
  std::int64_t number(std::size_t id, Range range) {
    Source& source = sources_[id];
    const Run& run = state_.run(source.sequence);
    if (!source.is_plain || is_retry_ || source.run != run.number || range.low > range.high) {
      return careful_number(id, range);
    }
    return source.series.at(run.place, range, random_);
  }
  // The length of a list, or the rounds of a repeat.
  std::int64_t count(std::size_t id, Range counts);
  std::string word(std::size_t id);

  // While a round is tried again, values leave their series, which may be why it failed.
  void set_retry(bool is_retry) { is_retry_ = is_retry; }

 private:
  struct Source {
    std::size_t sequence = 0;
    bool is_plain = false;  // no rule and no wish but the range
    std::uint64_t run = UINT64_MAX;
    Series series;
    bool shares_evenly = false;  // of a capped sum: or else the first rounds may take it all
    std::uint64_t words_run = UINT64_MAX;
    bool repeats_words = false;
    std::vector<std::string> words;  // drawn ahead, or the first few
  };

  Wish wish_for(const Wish& own, bool is_size, const Item& item, Range& range) const;
  std::int64_t careful_number(std::size_t id, Range range);
  void start_series(std::size_t id, Range range, Wish::End end);
  Range narrowed(std::size_t id, Range range);
  bool holds(const Formula& condition, std::size_t id, std::int64_t value);
  bool is_within(const Cap& cap, std::size_t id, std::int64_t value, bool evenly);
  const RuleSource* rule_broken_by(std::size_t id, std::int64_t value);
  std::string fresh_word(std::size_t id, bool is_plain);
  void draw_words_ahead(std::size_t id);

  const Syntax& syntax_;
  const Call& call_;
  Wish sizes_;
  State& state_;
  Random& random_;
  std::vector<Source> sources_;
  bool is_retry_ = false;
};

}  // namespace gauntlet::description
