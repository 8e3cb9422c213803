// The input is read into entries. A step changes a copy of them, and `fit_input` carries the change
// to all that depends on it. The result is offered only if the reader accepts it and its Measure is
// less, so the steps come to an end.
//
// When no step is left, the input may still be far from the least. A few random steps that cut and
// change at once, and a few new small inputs, then look for a way out.
#include "description/shrinker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "description/bounds.hpp"
#include "description/fit.hpp"
#include "description/generator.hpp"
#include "description/measure.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::description {
namespace {

class Shrinker {
 public:
  Shrinker(const Syntax& syntax, const Bounds& bounds, const TryInput& attempt)
      : syntax_(syntax), bounds_(bounds), values_(bind_bounds(syntax, bounds)), attempt_(attempt) {}

  std::string run(const std::string& input) {
    Round round;
    if (read_input(syntax_, values_, input, &round)) return input;
    adopt(input, std::move(round));
    // A failure may need a long input. Its values then go to 0 before each place is tried.
    constexpr std::int64_t kFirstPlaces = 4;
    cut_all(kFirstPlaces);
    if (measure_.size > kLargestSmallSize) zero_items();
    std::size_t before = 0;
    do {
      before = steps_;
      cut_all(static_cast<std::int64_t>(measure_.size) + kFirstPlaces);
      // Values are lowered last: that takes many runs, and may leave no way to a shorter input.
      if (steps_ == before && explored_size_ != measure_.size) explore();
      if (steps_ == before) lower_all();
    } while (steps_ != before && !stopped_);
    return text_;
  }

 private:
  using Change = std::function<void(const Entries&)>;

  void adopt(std::string text, Round round) {
    text_ = std::move(text);
    round_ = std::move(round);
    entries_ = entries_of(round_);
    measure_ = measure_of(round_);
    ++steps_;
  }

  bool offer(std::string text) {
    if (!seen_.insert(std::hash<std::string>()(text)).second) return false;
    Round round;
    if (read_input(syntax_, values_, text, &round) || !(measure_of(round) < measure_)) return false;
    idle_work_ = 0;
    ++offers_;
    const Tried tried = attempt_(text);
    stopped_ = tried == Tried::stop;
    hurries_ |= tried == Tried::hurry;
    if (tried == Tried::taken) adopt(std::move(text), std::move(round));
    return tried == Tried::taken;
  }

  bool try_change(const Change& change, const Cut& cut = {}) {
    // The caller can stop only at an offer, and a huge input may have very many invalid steps.
    constexpr std::size_t kMostIdleWork = 20'000'000;
    constexpr std::size_t kWorkOfStep = 100;
    idle_work_ += kWorkOfStep + measure_.size;
    stopped_ |= idle_work_ > kMostIdleWork;
    if (stopped_) return false;
    check_interrupt();
    Round copy = round_;
    change(entries_of(copy));
    auto text = fit_input(syntax_, values_, copy, cut);
    return text && offer(std::move(*text));
  }

  const Item& item_of(const Entry& entry) const { return syntax_.items[entry.item]; }
  bool has_entry(std::size_t index) const { return index < entries_.size() && !stopped_; }

  // How many places the entry counts or holds, if a cut can take some.
  std::int64_t extent(const Entry& entry) const {
    const Item& item = item_of(entry);
    if (entry.is_letters) return item.range.is_exact ? 0 : std::ssize(entry.numbers);
    if (item.count) {
      return item.count->is_exact ? 0 : std::ssize(entry.numbers) + std::ssize(entry.rounds);
    }
    if (item.kind != Item::Kind::integer || !item.is_size) return 0;
    return std::clamp<std::int64_t>(entry.numbers.front(), 0, kMostValues);
  }

  static bool are_alike(const Entry& one, const Entry& other) {
    return one.item == other.item && one.is_letters == other.is_letters;
  }

  // The entries that a cut of entry `index` lowers.
  enum class Reach : std::uint8_t { alone, equals, all };
  bool try_cut(std::size_t index, std::int64_t length, Reach reach, const Cut& cut,
               const Change& also = nullptr) {
    const auto mark = [&](const Entries& copy) {
      const Entry& model = *copy[index];
      for (Entry* entry : copy) {
        const bool is_reached = reach != Reach::alone && are_alike(*entry, model) &&
                                (reach == Reach::all || extent(*entry) == extent(model));
        if (entry == &model || is_reached) entry->cut = length;
      }
      if (also) also(copy);
    };
    return try_change(mark, cut);
  }

  bool try_cuts_at(std::size_t index, std::int64_t length, std::int64_t place, Reach reach) {
    constexpr std::int64_t kLargestSideForAllColumns = 12;
    const std::int64_t size = extent(*entries_[index]);
    const std::size_t id = entries_[index]->item;
    const auto uses = [&](const Formula& formula) { return has(items_in(formula), id); };
    bool has_square = false;
    bool has_graph = false;
    bool has_places = false;
    for (const Item& item : syntax_.items) {
      has_square |= item.rows && uses(*item.rows) && uses(item.count->low);
      has_graph |= item.graph && !item.graph->tree && uses(item.range.high);
      has_places |= !item.is_vertex && !item.graph && uses(item.range.high);
    }
    std::vector<Cut> cuts = {{place, place}};
    if (has_graph) cuts.push_back({.place = place, .column = place, .contracts = false});
    if (has_places) cuts.push_back({.place = place, .column = place, .renumbers = false});
    const std::int64_t stride = size <= kLargestSideForAllColumns ? length : size / 2;
    for (std::int64_t column = 0; has_square && column < size; column += stride) {
      if (column != place) cuts.push_back({place, column});
    }
    return std::ranges::any_of(cuts,
                               [&](const Cut& cut) { return try_cut(index, length, reach, cut); });
  }

  // Takes out runs of places, the longest first. Each length is tried at up to `most_places`.
  void cut_entry(std::size_t index, Reach reach, std::int64_t most_places) {
    for (std::int64_t length = extent(*entries_[index]); length > 0;
         length = length == 3 ? 2 : length / 2) {
      for (std::int64_t place = 0;
           has_entry(index) && place < std::min(extent(*entries_[index]), most_places * length);) {
        if (!try_cuts_at(index, length, place, reach)) place += length;
      }
    }
  }

  // Whether the entry is the first of several of its item.
  bool leads_others(std::size_t index) const {
    const auto is_alike = [&](const Entry* other) { return are_alike(*other, *entries_[index]); };
    return *std::ranges::find_if(entries_, is_alike) == entries_[index] &&
           std::ranges::count_if(entries_, is_alike) > 1;
  }

  void cut_all(std::int64_t most_places) {
    for (std::size_t index = 0; has_entry(index); ++index) {
      if (extent(*entries_[index]) == 0) continue;
      for (const Reach reach : {Reach::all, Reach::equals}) {
        if (has_entry(index) && leads_others(index)) cut_entry(index, reach, most_places);
      }
      if (has_entry(index)) cut_entry(index, Reach::alone, most_places);
    }
  }

  bool has_values(const Entry& entry) const {
    const Item& item = item_of(entry);
    return !entry.numbers.empty() && item.kind != Item::Kind::choice &&
           (entry.is_letters || !item.is_size);
  }

  // Moves a number towards 0, as far as the failure stays. `set` puts a number in its place.
  void lower(std::int64_t number, Range range, const std::function<bool(std::int64_t)>& set) {
    const std::int64_t goal = std::clamp<std::int64_t>(0, range.low, range.high);
    if (number == goal || set(goal)) return;
    if (number < 0 && number != INT64_MIN && -number <= range.high && set(-number)) {
      number = -number;
    }
    const Wide sign = number > goal ? 1 : -1;
    // Small numbers are tried first. Then the gap to the greatest one that passed is halved.
    Wide passed = 0;
    Wide failed = magnitude(Wide{number} - goal);
    for (Wide distance = 1; distance < failed;
         distance = distance < 3 ? distance + 1 : distance * 8) {
      (set(narrow(goal + sign * distance)) ? failed : passed) = distance;
    }
    while (failed - passed > 1) {
      const Wide middle = (passed + failed) / 2;
      (set(narrow(goal + sign * middle)) ? failed : passed) = middle;
    }
  }

  // Changes each number of each entry that `is_chosen`.
  bool try_on_numbers(const std::function<bool(const Entry&)>& is_chosen,
                      const std::function<void(std::int64_t&)>& change) {
    return try_change([&](const Entries& copy) {
      for (Entry* entry : copy) {
        if (has_values(*entry) && is_chosen(*entry)) std::ranges::for_each(entry->numbers, change);
      }
    });
  }

  // Equal values often have to stay equal, so they move together first.
  void lower_equals(std::size_t index, std::size_t place) {
    const Item::Kind kind = item_of(*entries_[index]).kind;
    const auto is_chosen = [&](const Entry& entry) { return item_of(entry).kind == kind; };
    std::int64_t current = entries_[index]->numbers[place];
    std::int64_t equals = 0;
    for (const Entry* entry : entries_) {
      if (has_values(*entry) && is_chosen(*entry)) {
        equals += std::ranges::count(entry->numbers, current);
      }
    }
    if (equals < 2) return;
    // Vertices and letters are names, so two of them may trade places.
    const bool trades = kind == Item::Kind::word || item_of(*entries_[index]).is_vertex;
    lower(current, entries_[index]->range, [&](std::int64_t lower_number) {
      const auto replace = [&](bool both) {
        return try_on_numbers(is_chosen, [&](std::int64_t& number) {
          number = number == current                ? lower_number
                   : both && number == lower_number ? current
                                                    : number;
        });
      };
      const bool is_taken = replace(false) || (trades && replace(true));
      if (is_taken) current = lower_number;
      return is_taken;
    });
  }

  void lower_entry(std::size_t index) {
    const auto count = [&] { return has_entry(index) ? entries_[index]->numbers.size() : 0; };
    const auto set_run = [&](std::size_t first, std::size_t length, std::int64_t number) {
      return try_change([&](const Entries& copy) {
        std::vector<std::int64_t>& numbers = copy[index]->numbers;
        for (std::size_t i = first; i < std::min(first + length, numbers.size()); ++i) {
          numbers[i] = number;
        }
      });
    };
    for (std::size_t length = count(); length > 1; length /= 2) {
      for (std::size_t first = 0; first < count(); first += length) set_run(first, length, 0);
    }
    if (count() > 1) {
      const std::int64_t first = std::max<std::int64_t>(entries_[index]->range.low, 0);
      try_change([&](const Entries& copy) { close_gaps(copy[index]->numbers, first); });
    }
    for (std::size_t place = 0; place < count(); ++place) {
      lower_equals(index, place);
      if (place >= count()) break;
      lower(entries_[index]->numbers[place], entries_[index]->range,
            [&](std::int64_t number) { return set_run(place, 1, number); });
    }
  }

  void zero_items() {
    for (std::size_t id = 0; id < syntax_.items.size(); ++id) {
      try_on_numbers([&](const Entry& entry) { return entry.item == id; },
                     [](std::int64_t& number) { number = 0; });
    }
  }

  void lower_all() {
    zero_items();
    // Neighbours often have to stay neighbours, so all integers also move by the same amount.
    const auto is_integer = [&](const Entry& entry) {
      return item_of(entry).kind == Item::Kind::integer;
    };
    for (std::int64_t step = std::int64_t{1} << 60; step > 0; step /= 2) {
      const auto is_large = [&](const Entry* entry) {
        return has_values(*entry) && is_integer(*entry) &&
               std::ranges::any_of(entry->numbers,
                                   [&](Wide number) { return magnitude(number) > step; });
      };
      if (step < 16 || std::ranges::none_of(entries_, is_large)) continue;
      try_on_numbers(is_integer, [&](std::int64_t& number) {
        if (magnitude(number) > step) number -= number > 0 ? step : -step;
      });
    }
    for (std::size_t index = 0; has_entry(index); ++index) {
      if (has_values(*entries_[index])) lower_entry(index);
    }
  }

  void change_at_random(const Entries& copy) {
    Entries valued = copy;
    std::erase_if(valued, [&](const Entry* entry) { return !has_values(*entry); });
    for (int left = random_.below(3); left >= 0 && !valued.empty(); --left) {
      Entry& entry = *random_.pick(valued);
      const std::int64_t number =
          random_.chance(25) ? random_.pick(entry.numbers) : any_value(entry.range, random_);
      if (random_.chance(15)) std::ranges::fill(entry.numbers, number);
      entry.numbers[random_.bits() % entry.numbers.size()] = number;
    }
  }

  bool try_random_cut() {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      if (extent(*entries_[index]) > 0) indexes.push_back(index);
    }
    if (indexes.empty()) return false;
    const std::size_t index = random_.pick(indexes);
    Cut cut;
    cut.place = uniform({0, extent(*entries_[index]) - 1}, random_);
    cut.column = uniform({0, extent(*entries_[index]) - 1}, random_);
    const Reach reach = random_.chance(50) ? Reach::alone : Reach::equals;
    return try_cut(index, 1, reach, cut, [&](const Entries& copy) { change_at_random(copy); });
  }

  bool try_new_input(std::int64_t largest) {
    const std::string sizes = fmt::format("sizes=0..{}", uniform({1, largest}, random_));
    try {
      std::string text = generate_input(syntax_, read_call(syntax_, {sizes}, bounds_),
                                        random_.bits(), kLongestNewInput);
      Round round;
      if (read_input(syntax_, values_, text, &round)) return false;
      return measure_of(round).size < measure_.size && offer(std::move(text));
    } catch (const InputError&) {
      can_generate_ = false;
      return false;
    }
  }

  void explore() {
    constexpr std::size_t kMostOffers = 240;
    constexpr int kMostTries = 1500;
    explored_size_ = measure_.size;
    if (measure_.size > kLargestSmallSize) return;
    std::int64_t largest = 1;
    for (const Entry* entry : entries_) largest = std::max(largest, extent(*entry));
    const std::size_t last_offer = offers_ + kMostOffers;
    for (int tried = 0; tried < kMostTries && offers_ < last_offer && !stopped_ && !hurries_;
         ++tried) {
      const bool is_new = can_generate_ && tried % 2 == 0;
      if (is_new ? try_new_input(std::min<std::int64_t>(largest, 12)) : try_random_cut()) return;
    }
  }

  static constexpr std::size_t kLargestSmallSize = 400;
  static constexpr std::size_t kLongestNewInput = 1 << 20;

  const Syntax& syntax_;
  const Bounds& bounds_;
  BoundValues values_;
  const TryInput& attempt_;
  Random random_{0};

  // The smallest input so far.
  std::string text_;
  Round round_;
  Entries entries_;
  Measure measure_;

  std::unordered_set<std::size_t> seen_;  // hashes of texts
  std::size_t steps_ = 0;
  std::size_t offers_ = 0;
  std::size_t idle_work_ = 0;  // since the last offer
  std::size_t explored_size_ = 0;
  bool can_generate_ = true;
  bool hurries_ = false;
  bool stopped_ = false;
};

}  // namespace

std::string shrink_input(const Syntax& syntax, const Bounds& bounds, const std::string& input,
                         const TryInput& attempt) {
  return Shrinker(syntax, bounds, attempt).run(input);
}

}  // namespace gauntlet::description
