#include "guess/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "description/cursor.hpp"
#include "guess/shapes.hpp"
#include "guess/unstated.hpp"
#include "guess/values.hpp"
#include "guess/words.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

using Lines = std::vector<const Line*>;

bool is_plain_word(std::string_view token) {
  return std::ranges::all_of(token, [](char c) { return c >= 'a' && c <= 'z'; });
}

// Whether the lines are words with uneven space around them, which a program may have to handle.
bool are_uneven_text(const Lines& lines) {
  std::ptrdiff_t words = 0;
  bool uneven = false;
  for (const Line* line : lines) {
    for (const std::string_view token : line->tokens) words += is_numeral(token) ? -4 : 1;
    const std::string_view inside = trim(line->text);
    uneven |= contains(inside, "  ") || contains(inside, "\t") || line->text.starts_with(' ');
  }
  return uneven && words > 0;
}

// Whether each line starts with one of a few words, and numbers follow in some.
bool start_with_keyword(const Lines& lines) {
  const auto starts_with_word = [](const Line* line) { return !is_numeral(line->tokens[0]); };
  const auto ends_with_number = [](const Line* line) { return is_numeral(line->tokens.back()); };
  return are_commands(lines) && std::ranges::all_of(lines, starts_with_word) &&
         std::ranges::any_of(lines, ends_with_number);
}

// Whether the lines are a few decimals in order. Formulas cannot say that, but a list can.
bool are_ordered_decimals(const Lines& lines) {
  Tokens tokens;
  Rounds groups;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    tokens.insert(tokens.end(), lines[i]->tokens.begin(), lines[i]->tokens.end());
    groups.resize(tokens.size(), static_cast<std::uint32_t>(i));
  }
  const auto decimals = decimals_of(tokens);
  const std::string order = decimals ? order_of(decimals->scaled, groups) : "";
  return order.ends_with("sorted") || order.ends_with("descending");
}

// Whether no line comes twice in one repeat, although each of its values does.
bool differ_only_as_wholes(const Lines& lines, std::size_t singles, const Rounds& owners) {
  const auto differ = [&](const Tokens& tokens) {
    return order_of(ranks_of(tokens), owners).starts_with(" distinct");
  };
  if (singles == 0 || (singles == 1 && pieces_of(column_of(lines, 0)).empty())) return false;
  for (std::size_t place = 0; singles > 1 && place < singles; ++place) {
    if (differ(column_of(lines, place))) return false;
  }
  std::vector<std::string> texts;
  texts.reserve(lines.size());
  for (const Line* line : lines) texts.push_back(description::without_layout(line->text));
  return differ({texts.begin(), texts.end()});
}

// Whether `later` has never come more often than `earlier`, as with pop and push.
bool never_overtakes(const Rounds& later, const Rounds& earlier, const Rounds& owners) {
  constexpr std::size_t kFewestTimes = 3;
  std::size_t next = 0;
  for (const std::uint32_t round : later) {
    while (next < earlier.size() && owners[earlier[next]] < owners[round]) ++next;
    if (next == earlier.size() || earlier[next] > round) return false;
    ++next;
  }
  return later.size() >= kFewestTimes;
}

// The roles of the single values in the first of these parts.
std::vector<Role> roles_of(std::span<const Part> parts, const Lines& lines,
                           std::size_t first_slot) {
  std::vector<Role> roles;
  for (std::size_t place = 0; place < parts[0].singles; ++place) {
    const auto uses = [&](const Part& part) { return part.uses(first_slot + place); };
    roles.push_back(std::ranges::any_of(parts, uses) ? Role::count : Role::value);
  }
  const auto has_keyword = [](const Line* line) {
    return is_plain_word(line->tokens[0]) && is_numeral(line->tokens.back());
  };
  if (!roles.empty() && std::ranges::all_of(lines, has_keyword)) roles[0] = Role::keyword;
  if (!has(roles, Role::count)) return roles;
  for (Role& role : std::span(roles).first(std::min<std::size_t>(roles.size(), 2))) {
    if (role == Role::value) role = Role::size;
  }
  return roles;
}

class DescriptionWriter {
 public:
  explicit DescriptionWriter(const Sample& any_sample) : any_sample_(any_sample) {}

  std::string write(const Outline& outline, Fit fit) {
    Scope top{.owners = outline.found.owners, .fit = fit};
    top.inputs = top.each_round();
    write_parts(outline.parts, outline.found, top, 0);
    return std::move(text_);
  }

 private:
  void put(int depth, const std::string& line) {
    text_ += std::string(2 * static_cast<std::size_t>(depth), ' ') + line + '\n';
  }

  void put_rules(int depth, const std::vector<std::string>& rules) {
    if (!rules.empty()) put(depth, "require " + join(rules, " and "));
  }

  void write_parts(const std::vector<Part>& parts, const Found& found, Scope& scope, int depth) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].is_repeat()) {
        write_repeat(parts[i], found.body[i], scope, depth);
      } else {
        write_line(parts[i], found.body[i].lines,
                   roles_of(std::span(parts).subspan(i), found.body[i].lines, scope.slots.size()),
                   scope, depth);
      }
    }
  }

  void write_line(const Part& part, const Lines& lines, const std::vector<Role>& roles,
                  Scope& scope, int depth) {
    const std::size_t slots = scope.slots.size();
    scope.slots.resize(slots + part.singles);
    const bool is_open = part.extent == Extent::open && part.singles == 0;
    const bool is_free = is_open || (part.extent == Extent::none && !has(roles, Role::count));
    if (is_open ? are_commands(lines) : is_free && part.singles > 1 && start_with_keyword(lines)) {
      write_commands(lines, scope, depth);
      return;
    }
    LineWriter line(scope, names_, earlier_words_);
    if (is_free && are_uneven_text(lines)) {
      line.add_text(lines);
    } else if (is_free && part.singles > 2 && are_ordered_decimals(lines)) {
      line.add_list(lines, 0, std::to_string(part.singles));
    } else {
      for (std::size_t place = 0; place < part.singles; ++place) {
        scope.slots[slots + place] = line.add_single(column_of(lines, place), roles[place]);
      }
      if (part.extent != Extent::none) {
        line.add_list(lines, part.singles,
                      part.extent == Extent::counted ? part.count.text(scope.slots) : "");
      }
    }
    put(depth, line.text());
    put_rules(depth, line.rules());
  }

  void write_commands(const Lines& lines, const Scope& scope, int depth) {
    std::map<std::string_view, Rounds> rounds_of;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      rounds_of[lines[i]->tokens[0]].push_back(static_cast<std::uint32_t>(i));
    }
    put(depth, "one of:");
    std::map<std::string_view, std::string> name_of;
    for (const auto& [keyword, rounds] : rounds_of) {
      Lines own;
      for (const std::uint32_t round : rounds) own.push_back(lines[round]);
      Scope inner = scope.inner(rounds, false);
      LineWriter line(inner, names_, earlier_words_);
      const std::string word = lowercase(keyword);
      name_of[keyword] = names_.take(is_plain_word(word) ? word : "command");
      line.add_written(name_of[keyword] + ": " + in_quotes(keyword));
      for (std::size_t place = 1; place < own[0]->tokens.size(); ++place) {
        line.add_single(column_of(own, place));
      }
      put(depth + 1, line.text());
      put_rules(depth + 2, line.rules());
    }
    std::vector<std::string> rules;
    for (const auto& [later, later_rounds] : rounds_of) {
      for (const auto& [earlier, earlier_rounds] : rounds_of) {
        if (later == earlier || !scope.repeats) continue;
        if (!never_overtakes(later_rounds, earlier_rounds, scope.owners)) continue;
        rules.push_back(fmt::format("count({}) <= count({})", name_of[later], name_of[earlier]));
      }
    }
    put_rules(depth, rules);
  }

  // False if the rows are neither a graph nor a board.
  bool write_shape(const Part& part, const Rows& rows, int depth) {
    refuse_mirrored_table(rows);
    if (part.extent == Extent::open) return false;
    if (const std::string board = board_of(rows); !board.empty()) {
      put(depth, names_.take("grid") + board);
      return true;
    }
    const std::string graph =
        part.singles >= 2 && part.extent == Extent::none ? graph_of(rows) : "";
    if (graph.empty()) return false;
    Scope inner = rows.scope.inner(rows.owners, false);
    LineWriter line(inner, names_, earlier_words_);
    line.add_written(names_.take("edges") + graph);
    for (std::size_t place = 2; place < part.singles; ++place) {
      line.add_single(column_of(rows.lines, place));
    }
    put(depth, line.text());
    return true;
  }

  std::string head_of(const Part& part, const Found& found, const Scope& scope) const {
    const bool is_distinct =
        part.body.size() == 1 &&
        differ_only_as_wholes(found.body[0].lines, part.body[0].singles, found.owners);
    const char* const times = is_distinct ? "times distinct" : "times";
    if (part.extent == Extent::counted) {
      return fmt::format("repeat {} {}:", part.count.text(scope.slots), times);
    }
    Numbers rounds(scope.owners.size());
    for (const std::uint32_t owner : found.owners) ++rounds[owner];
    const auto [fewest, most] = std::ranges::minmax(rounds);
    const std::string head = fmt::format("repeat {}..{} {}", fewest, most, times);
    if (part.extent == Extent::open) return head + ":";
    const auto last = any_sample_.lines()[any_sample_.end() - 1].tokens;
    return fmt::format("{} until {}:", head, in_quotes(join({last.begin(), last.end()}, " ")));
  }

  void write_repeat(const Part& part, const Found& found, const Scope& scope, int depth) {
    if (found.owners.empty()) throw Unclear{"they have no lines in common"};
    if (part.extent == Extent::counted && part.body.size() == 1 && !part.body[0].is_repeat()) {
      const Rows rows{found.body[0].lines, found.owners, scope, part.count.text(scope.slots)};
      if (write_shape(part.body[0], rows, depth)) return;
      refuse_rule_of_rows(rows);
    }
    put(depth, head_of(part, found, scope));
    Scope inner = scope.inner(found.owners, true);
    write_parts(part.body, found, inner, depth + 1);
    std::vector<std::string> rules;
    for (const Known& known : std::span(inner.known).subspan(inner.inherited)) {
      std::string rule = rule_of_sum(known.name, known.values, found.owners, scope);
      if (!rule.empty()) rules.push_back(std::move(rule));
    }
    put_rules(depth, rules);
  }

  const Sample& any_sample_;
  Names names_;
  EarlierWords earlier_words_;
  std::string text_;
};

}  // namespace

std::string write_description(const Outline& outline, const Sample& any_sample, Fit fit) {
  return DescriptionWriter(any_sample).write(outline, fit);
}

}  // namespace gauntlet::guess
