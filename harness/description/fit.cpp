#include "description/fit.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "description/graphs.hpp"
#include "description/printer.hpp"

namespace gauntlet::description {
namespace {

// Gives `values` this size. Those from `place` on go first, and the last one fills any lack.
template <typename Value>
void resize_at(std::vector<Value>& values, std::int64_t size, std::int64_t place) {
  const std::int64_t extra = std::ssize(values) - size;
  if (extra >= 0) {
    const auto first = values.begin() + std::clamp<std::int64_t>(place, 0, size);
    values.erase(first, first + extra);
    return;
  }
  // A much longer input cannot be a step towards a smaller one.
  if (values.empty() || -extra > std::ssize(values)) throw DeadEnd{};
  while (std::ssize(values) < size) values.push_back(values.back());
}

class Fitter {
 public:
  Fitter(const Syntax& syntax, const BoundValues& bounds, const Cut& cut)
      : syntax_(syntax),
        cut_(cut),
        state_(syntax, bounds),
        lowered_(syntax.items.size()),
        latest_(syntax.items.size()) {}

  // Nothing if a count had to be corrected after it was written, so that another pass is needed.
  std::optional<std::string> write(Round& entries) {
    fit_steps(syntax_.steps, entries);
    return is_stale_ ? std::nullopt : std::optional(printer_.finish(syntax_));
  }

 private:
  void fit_steps(const Block& steps, Round& entries) {
    auto entry = entries.begin();
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::repeat) {
        fit_repeat(step, *entry++);
      } else if (step.kind == Step::Kind::choice) {
        fit_steps(step.blocks[static_cast<std::size_t>(entry->numbers.front())],
                  entry->rounds.front());
        ++entry;
      } else if (step.kind == Step::Kind::line) {
        for (std::size_t i = 0; i < step.items.size(); ++i) fit_item(*entry++);
        if (step.items.empty() || !syntax_.items[step.items.front()].rows) printer_.end_line();
      }
    }
  }

  // By how much the cut has lowered a value of the formula.
  std::int64_t lowered_in(const Formula& formula) const {
    if (formula.op == Formula::Op::value) return lowered_[formula.index];
    std::int64_t most = 0;
    for (const Formula& part : formula.parts) most = std::max(most, lowered_in(part));
    return most;
  }

  // Makes a list, a word or the rounds as long as `span` now allows, less the entry's own cut.
  template <typename Value>
  void fit_size(std::vector<Value>& values, const Span& span, Entry& entry,
                std::int64_t shift = 0) {
    const Range counts = state_.counts(span, syntax_.items[entry.item]);
    const std::int64_t cut = std::exchange(entry.cut, 0);
    const bool is_cut = cut > 0 || lowered_in(span.high) > 0;
    resize_at(values, std::clamp(std::ssize(values) - cut, counts.low, counts.high),
              is_cut ? cut_.place - shift : kMostValues);
  }

  // The new number of a place, now that `length` places are gone.
  std::int64_t renumbered(std::int64_t place, std::int64_t length) const {
    if (place < cut_.place) return place;
    return std::max({place - length, cut_.place - 1, std::int64_t{0}});
  }

  void renumber(const Item& item, Range range, std::vector<std::int64_t>& numbers) const {
    const std::int64_t length = lowered_in(item.range.high);
    if (length == 0 || !cut_.renumbers || item.is_vertex) return;
    if (item.distinct && item.count) return close_gaps(numbers, range.low);
    // Places count from 1 if the range can start there.
    const std::int64_t first =
        item.is_parents ? range.low : std::clamp<std::int64_t>(range.low, 0, 1);
    for (std::int64_t& number : numbers) {
      if (number >= first) number = first + renumbered(number - first, length);
    }
  }

  // The children of a vertex that goes are given to its parent.
  void adopt_children(const Item& item, Range range, std::vector<std::int64_t>& parents) const {
    const std::int64_t length = lowered_in(item.range.high);
    for (std::int64_t& parent : parents) {
      const Wide place = Wide{parent} - range.low;
      if (place < std::max<std::int64_t>(cut_.place, 1) || place >= cut_.place + length) continue;
      if (place <= std::ssize(parents)) parent = parents[static_cast<std::size_t>(place - 1)];
    }
  }

  void fit_item(Entry& entry) {
    const std::size_t id = entry.item;
    const Item& item = syntax_.items[id];
    if (item.kind == Item::Kind::word) return fit_words(entry);
    const Range range = state_.range(item.range);
    std::vector<std::int64_t>& numbers = entry.numbers;
    std::int64_t rows = 1;
    if (item.is_parents) adopt_children(item, range, numbers);
    if (item.rows) {
      rows = fit_sides(entry);
    } else if (item.count) {
      fit_size(numbers, *item.count, entry, item.is_parents ? 1 : 0);
    }
    if (range.low > range.high && !numbers.empty()) throw DeadEnd{};
    const std::int64_t before = item.count ? 0 : numbers.front();
    const std::int64_t cut = std::exchange(entry.cut, 0);
    if (cut == 0) renumber(item, range, numbers);
    if (item.equals && !item.count) numbers = {narrow(state_.evaluate(*item.equals))};
    for (std::int64_t i = 0; std::int64_t& number : numbers) {
      const Range allowed = range_at(item, range, i++);
      number = std::clamp(narrow(Wide{number} - cut), allowed.low, allowed.high);
    }
    lowered_[id] =
        cut > 0 && !item.count ? std::min(cut, narrow(Wide{before} - numbers.front())) : 0;
    latest_[id] = &entry;
    item.kind == Item::Kind::squares ? write_board(entry, rows) : write_numbers(entry, rows);
  }

  std::int64_t fit_sides(Entry& entry) {
    const Item& item = syntax_.items[entry.item];
    const auto [rows, columns] = state_.sides(item);
    std::vector<std::vector<std::int64_t>> lines;
    for (auto first = entry.numbers.begin(); first != entry.numbers.end(); first += entry.columns) {
      lines.emplace_back(first, first + entry.columns);
    }
    if (columns > 0) resize_at(lines, rows, lowered_in(*item.rows) > 0 ? cut_.place : kMostValues);
    entry.numbers.clear();
    entry.columns = columns;
    for (std::vector<std::int64_t>& line : lines) {
      resize_at(line, columns, lowered_in(item.count->low) > 0 ? cut_.column : kMostValues);
      entry.numbers.insert(entry.numbers.end(), line.begin(), line.end());
    }
    return rows;
  }

  void write_numbers(const Entry& entry, std::int64_t rows) {
    const Item& item = syntax_.items[entry.item];
    const std::int64_t columns = item.rows ? entry.columns : std::ssize(entry.numbers);
    auto number = entry.numbers.begin();
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t column = 0; column < columns; ++column, ++number) {
        printer_.number(item, column, *number);
        state_.set(entry.item, *number);
      }
      if (item.rows) printer_.end_line();
    }
  }

  void write_board(const Entry& entry, std::int64_t rows) {
    const Item& item = syntax_.items[entry.item];
    printer_.board(item, letters_of(item, entry), rows);
  }

  void fit_words(Entry& entry) {
    const Item& item = syntax_.items[entry.item];
    if (item.count) fit_size(entry.rounds, *item.count, entry);
    for (std::int64_t column = 0; Round& word : entry.rounds) {
      Entry& letters = word.front();
      const std::int64_t before = std::ssize(letters.numbers);
      fit_size(letters.numbers, item.range, letters);
      lowered_[entry.item] = before - std::ssize(letters.numbers);
      printer_.word(item, column++, letters_of(item, letters));
      state_.set(entry.item, std::ssize(letters.numbers));
    }
  }

  // Takes `length` vertices out of a graph. Each edge stays, goes, or merges its two ends.
  void remove_vertices(const Item& item, Entry& entry, std::int64_t length) const {
    const auto end_of = [&](const Round& edge, std::size_t side) {
      const Wide place = Wide{edge[side].numbers.front()} - entry.range.low;
      return static_cast<std::uint32_t>(
          std::clamp<Wide>(place, 0, Wide{entry.range.high} - entry.range.low));
    };
    const auto is_gone = [&](std::int64_t vertex) {
      return vertex >= cut_.place && vertex < cut_.place + length;
    };
    Components merged;
    // A vertex merges along an edge that leads to it, if it can. A directed tree so stays one.
    for (std::size_t side = 0; side < 2 && (cut_.contracts || item.graph->tree); ++side) {
      for (const Round& edge : entry.rounds) {
        const std::uint32_t other = end_of(edge, 1 - side);
        if (is_gone(merged.root_of(other))) merged.join(end_of(edge, side), other);
      }
    }
    std::set<Edge> seen;
    std::vector<Round> kept;
    for (Round& edge : entry.rounds) {
      std::uint32_t from = merged.root_of(end_of(edge, 0));
      std::uint32_t to = merged.root_of(end_of(edge, 1));
      if (is_gone(from) || is_gone(to) || (from == to && end_of(edge, 0) != end_of(edge, 1))) {
        continue;
      }
      if (item.graph->ordered && from > to) std::swap(from, to);
      const bool is_turned = !item.graph->directed && from > to;
      if (item.graph->simple && !seen.insert(is_turned ? Edge{to, from} : Edge{from, to}).second) {
        continue;
      }
      edge[0].numbers = {entry.range.low + renumbered(from, length)};
      edge[1].numbers = {entry.range.low + renumbered(to, length)};
      kept.push_back(std::move(edge));
    }
    entry.rounds = std::move(kept);
  }

  void fit_repeat(const Step& step, Entry& entry) {
    const Item& item = syntax_.items[entry.item];
    const std::int64_t vertices_gone = item.graph ? lowered_in(item.range.high) : 0;
    if (vertices_gone > 0) remove_vertices(item, entry, vertices_gone);
    const Formula& count = item.count->low;
    if (vertices_gone > 0 && item.count->is_exact && count.op == Formula::Op::value &&
        lowered_[count.index] == 0 && latest_[count.index] != nullptr) {
      latest_[count.index]->numbers = {std::ssize(entry.rounds)};
      is_stale_ = true;
    } else {
      fit_size(entry.rounds, *item.count, entry);
    }
    state_.start(entry.item, std::ssize(entry.rounds));
    for (std::int64_t place = 0; Round& round : entry.rounds) {
      state_.move_to(entry.item, place++);
      fit_steps(step.blocks.front(), round);
    }
    if (!item.until.empty()) printer_.line(item.until);
  }

  const Syntax& syntax_;
  const Cut& cut_;
  State state_;
  Printer printer_;
  std::vector<std::int64_t> lowered_;  // how much the cut took from each item's latest value
  std::vector<Entry*> latest_;
  bool is_stale_ = false;
};

}  // namespace

void close_gaps(std::vector<std::int64_t>& numbers, std::int64_t first) {
  std::vector<std::int64_t> sorted = numbers;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  for (std::int64_t& number : numbers) {
    number = narrow(Wide{first} + (std::ranges::lower_bound(sorted, number) - sorted.begin()));
  }
}

std::string letters_of(const Item& item, const Entry& entry) {
  std::string text;
  for (const std::int64_t rank : entry.numbers) {
    const std::string& letters = item.alphabet_at(text.size()).letters();
    text += letters[static_cast<std::size_t>(
        std::clamp<std::int64_t>(rank, 0, std::ssize(letters) - 1))];
  }
  return text;
}

std::optional<std::string> fit_input(const Syntax& syntax, const BoundValues& bounds,
                                     Round& entries, const Cut& cut) {
  try {
    auto text = Fitter(syntax, bounds, cut).write(entries);
    return text ? text : Fitter(syntax, bounds, cut).write(entries);
  } catch (const DeadEnd&) {
    return std::nullopt;
  }
}

}  // namespace gauntlet::description
