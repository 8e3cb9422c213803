// Works out which values are sizes, and moves each rule to the earliest value that decides it. The
// generator can then choose that value to fit, where it would else have to try again and again.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "description/item_parser.hpp"
#include "description/syntax.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

class Analysis {
 public:
  explicit Analysis(Syntax& syntax) : syntax_(syntax) {}

  void run() {
    for (const Total& total : syntax_.totals) note_use(total.term, false);
    visit(syntax_.steps, 0);
  }

 private:
  using Op = Formula::Op;

  void note_use(const Formula& formula, bool as_size) {
    for (const std::size_t id : items_in(formula)) {
      syntax_.items[id].is_used = true;
      syntax_.items[id].is_size |= as_size;
    }
  }

  void note_use(const Span& span, bool as_size) {
    note_use(span.low, as_size);
    note_use(span.high, as_size);
  }

  // A rule in a branch may bind only the items from `first` on, which are in that branch.
  void visit(const Block& steps, std::size_t first) {
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::require) {
        note_use(step.rule, false);
        source_ = {step.line, fmt::format("'{}'", printable_line(step.rule_text))};
        add_rule(step.rule, first);
      }
      for (const std::size_t id : step.items) visit_item(id, first);
      for (const Block& block : step.blocks) {
        visit(block, step.kind == Step::Kind::choice ? step.items.front() : first);
      }
    }
  }

  void visit_item(std::size_t id, std::size_t first) {
    Item& item = syntax_.items[id];
    item.is_size |= item.kind == Item::Kind::word;
    note_use(item.range, item.kind == Item::Kind::word || item.graph);
    if (item.count) note_use(*item.count, true);
    if (item.rows) note_use(*item.rows, true);
    for (const BoardRules::Quota& quota : item.board.quotas) note_use(quota.count, false);

    const Formula width = width_of(item.range);
    const std::vector<std::size_t> used = items_in(width);
    item.is_steady = !item.is_parents && (item.sequence == id || !has_total(width)) &&
                     (used.empty() || used.back() < item.sequence);
    if (item.graph) add_graph_rules(item, width, first);
    if (item.kind == Item::Kind::integer && item.count && !item.until.empty()) {
      if (const auto end = parse_integer(item.until)) {
        item.conditions.push_back({combine(Op::unequal, value_formula(id), number_formula(*end)),
                                   {item.line, fmt::format("that {} ends the list", *end)}});
      }
    }
    const Item& sequence = syntax_.items[item.sequence];
    const bool comes_each_time = item.sequence == id || item.sequence > first || first == 0;
    if (item.distinct && item.kind != Item::Kind::word && item.is_steady && comes_each_time) {
      source_ = word_of(item, "distinct");
      add_rule(combine(Op::at_most, sequence.count->low, width), first);
    }
  }

  static RuleSource word_of(const Item& item, std::string_view word) {
    return {item.line, fmt::format("'{}' of {}", word, title_of(item))};
  }

  void add_graph_rules(const Item& item, const Formula& vertices, std::size_t first) {
    const GraphRules& rules = *item.graph;
    if (rules.tree) return;
    const Formula fewer = combine(Op::subtract, vertices, number_formula(1));
    const Formula pairs = combine(Op::multiply, vertices, fewer);
    const auto limit = [&](std::string_view word, const Formula& most) {
      source_ = word_of(item, word);
      add_rule(combine(Op::at_most, item.count->low, most), first);
    };
    source_ = word_of(item, "connected");
    if (rules.connected) add_rule(combine(Op::at_most, fewer, item.count->high), first);
    if (rules.acyclic && !rules.directed) {
      limit("acyclic", fewer);
    } else if (rules.simple) {
      limit("simple",
            combine(Op::divide, pairs, number_formula(rules.has_both_directions() ? 1 : 2)));
    } else if (rules.loopless) {
      limit("loopless", combine(Op::multiply, pairs, number_formula(kMostValues)));
    }
  }

  void add_rule(const Formula& rule, std::size_t first) {
    if (rule.op == Op::both) {
      for (const Formula& part : rule.parts) add_rule(part, first);
    } else if (has_total(rule)) {
      add_cap(rule, first);
    } else if (const auto used = items_in(rule); !used.empty() && used.back() >= first) {
      Item& item = syntax_.items[used.back()];
      item.conditions.push_back({rule, source_});
      item.conditions.back().source.may_be_rare = rule.op != Op::less && rule.op != Op::at_most;
      for (std::size_t side = 0; side < 2 && rule.op == Op::equal; ++side) {
        const Formula& other = rule.parts[1 - side];
        if (rule.parts[side].op == Op::value && !has(items_in(other), used.back())) {
          item.equals = other;
        }
      }
    }
  }

  void add_cap(const Formula& rule, std::size_t first) {
    if (rule.op != Op::at_most && rule.op != Op::less && rule.op != Op::equal) return;
    if (rule.parts[0].op != Op::total || has_total(rule.parts[1])) return;
    const Total& total = syntax_.totals[rule.parts[0].index];
    const std::vector<std::size_t> used = items_in(rule.parts[1]);
    if (total.op == Op::least || total.sequences.empty()) return;
    const std::size_t outermost = total.sequences.front();
    if (outermost < first || (!used.empty() && used.back() >= outermost)) return;

    Cap cap{rule.parts[0].index,
            combine(Op::subtract, rule.parts[1], number_formula(rule.op == Op::less ? 1 : 0)),
            items_in(total.term), source_};
    std::erase_if(cap.items, [&](std::size_t id) { return id < outermost; });
    if (cap.items.empty()) return;
    if (total.op == Op::greatest) {
      return add_rule(combine(Op::at_most, total.term, cap.most), first);
    }
    for (const std::size_t id : cap.items) syntax_.items[id].caps.push_back(syntax_.caps.size());
    syntax_.caps.push_back(std::move(cap));
  }

  Syntax& syntax_;
  RuleSource source_;  // of the rule that is being added
};

}  // namespace

void analyse(Syntax& syntax) { Analysis(syntax).run(); }

}  // namespace gauntlet::description
