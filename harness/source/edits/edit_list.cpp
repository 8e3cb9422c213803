#include "source/edits/edit_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/text.hpp"

namespace gauntlet::source {
namespace {

bool has_overlap(const Edit& edit) {
  const auto overlap = [](const Splice& one, const Splice& next) {
    return one.end() > next.offset;
  };
  return std::ranges::adjacent_find(edit.splices, overlap) != edit.splices.end();
}

bool goes_on_with_clause(const Tree& tree, std::size_t statement) {
  return tree.is(tree.statements[statement].span.first, " elif else except finally ");
}

// A line that was copied has its mistake in each copy, and mending one may show no gain.
void add_repeated_edits(const Tree& tree, std::vector<Edit>& edits) {
  constexpr double kLikelyCost = 3;
  constexpr std::size_t kMostCopies = 3;
  std::map<std::string, Edit> alike;
  for (const Edit& edit : edits) {
    if (edit.splices.size() > 1 || edit.cost > kLikelyCost || edit.adds_statement ||
        edit.kind == EditKind::type) {
      continue;
    }
    const Splice& splice = edit.splices[0];
    const auto first = static_cast<std::size_t>(
        std::ranges::lower_bound(tree.tokens, splice.offset, {}, &Token::offset) -
        tree.tokens.begin());
    const std::string key =
        fmt::format("{}{}\n{}\n{}", tree.at(first - 2), tree.at(first - 1),
                    tree.source.substr(splice.offset, splice.length), splice.text);
    Edit& together =
        alike.try_emplace(key, Edit{.kind = edit.kind, .cost = edit.cost + 1}).first->second;
    if (!has(together.splices, splice)) together.splices.push_back(splice);
  }
  for (auto& [key, edit] : alike) {
    std::ranges::sort(edit.splices);
    if (edit.splices.size() > 1 && edit.splices.size() <= kMostCopies && !has_overlap(edit)) {
      edits.push_back(std::move(edit));
    }
  }
}

std::vector<Edit> all_edits(const Tree& tree) {
  EditList list(tree);
  for (const Phrase& phrase : tree.phrases) {
    list.enter(phrase.statement);
    // An array of another size, other than a larger one, helps only by chance.
    if (phrase.role == Phrase::Role::size) {
      add_size_edits(list, phrase);
      continue;
    }
    add_operator_edits(list, phrase);
    add_operand_edits(list, phrase);
    add_call_edits(list, phrase);
  }
  add_statement_edits(list);
  add_type_edits(list);
  return list.take();
}

}  // namespace

std::vector<Gap> gaps_of(const Tree& tree) {
  using Kind = Statement::Kind;
  std::vector<Gap> gaps;
  for (std::size_t block = 0; block < tree.statements.size(); ++block) {
    const std::vector<std::size_t>& inner = tree.statements[block].children;
    if (tree.statements[block].kind != Kind::block || inner.empty()) continue;
    if (tree.is_python() && !tree.starts_line(tree.statements[block].span.first)) continue;
    if (tree.statements[inner[0]].kind != Kind::label) gaps.push_back({block, inner[0], true});
    for (std::size_t i = 0; i < inner.size(); ++i) {
      const Statement& before = tree.statements[inner[i]];
      const bool is_last = i + 1 == inner.size();
      if (before.kind == Kind::jump || before.kind == Kind::label) continue;
      if (is_last || !goes_on_with_clause(tree, inner[i + 1])) {
        gaps.push_back({block, inner[i], false, is_last});
      }
    }
  }
  return gaps;
}

int line_of(const Tree& tree, std::size_t statement) {
  if (tree.enclosing(statement, Statement::Kind::function) == kNowhere) return 0;
  const Statement& own = tree.statements[statement];
  if (!goes_on_with_clause(tree, statement)) return tree.tokens[own.span.first].line;
  // What comes after an `else` is reached without it too.
  const std::vector<std::size_t>& siblings = tree.statements[own.parent].children;
  const auto place = std::ranges::find(siblings, statement);
  return place == siblings.begin() ? 0 : line_of(tree, place[-1]);
}

Splice EditList::replacing(Span span, std::string text) const {
  return {tree.begin_of(span), tree.end_of(span) - tree.begin_of(span), std::move(text)};
}

Splice EditList::replacing(std::size_t token, std::string text) const {
  return replacing(Span{token, token + 1}, std::move(text));
}

Splice EditList::inserting(const Gap& gap, const std::string& statement) const {
  const Span beside = tree.statements[gap.neighbour].span;
  const std::string text = statement + (tree.is_python() ? "" : ";");
  const std::string line_start =
      (contains(tree.source, "\r\n") ? "\r\n" : "\n") + tree.indentation(beside.first);
  if (gap.is_first) {
    return {tree.begin_of(beside), 0, text + (tree.starts_line(beside.first) ? line_start : " ")};
  }
  const std::size_t end = tree.end_of(beside);
  const std::size_t line_end = std::min(tree.source.find_first_of("\r\n", end), tree.source.size());
  const std::string_view rest = trim(tree.source.substr(end, line_end - end));
  if (rest.empty() || rest.starts_with(tree.is_python() ? "#" : "//")) {
    return {line_end, 0, line_start + text};
  }
  return {end, 0, (tree.is_python() ? "; " : " ") + text};
}

Splice EditList::dropping(std::size_t statement) const {
  const Statement& own = tree.statements[statement];
  const Statement& outer = tree.statements[own.parent];
  if (tree.is_python()) {
    const bool has_own_lines = tree.starts_line(own.span.first) && tree.starts_line(own.span.end);
    return replacing(own.span, outer.children.size() > 1 && has_own_lines ? "" : "pass");
  }
  return replacing(own.span, outer.kind == Statement::Kind::block ? "" : ";");
}

Edit& EditList::add(EditKind kind, double cost, std::vector<Splice> splices) {
  std::ranges::sort(splices);
  return edits_.emplace_back(Edit{std::move(splices), kind, cost, line_});
}

Edit& EditList::replace(EditKind kind, double cost, Span span, std::string text) {
  if (span.empty()) return add(kind, cost, {});
  return add(kind, cost, {replacing(span, std::move(text))});
}

Edit& EditList::replace(EditKind kind, double cost, std::size_t token, std::string text) {
  return replace(kind, cost, Span{token, token + 1}, std::move(text));
}

Edit& EditList::insert(EditKind kind, double cost, const Gap& gap, const std::string& statement) {
  enter(gap.neighbour);
  Edit& edit = add(kind, cost, {inserting(gap, statement)});
  edit.adds_statement = true;
  return edit;
}

std::vector<Edit> EditList::take() {
  for (Edit& edit : edits_) {
    std::erase_if(edit.splices, [&](const Splice& splice) {
      return tree.source.substr(splice.offset, splice.length) == splice.text;
    });
  }
  std::erase_if(edits_, [](const Edit& edit) { return edit.splices.empty() || has_overlap(edit); });
  return std::move(edits_);
}

std::string edited(std::string_view source, const std::vector<Splice>& splices) {
  std::string text;
  std::size_t done = 0;
  for (const Splice& splice : splices) {
    text.append(source.substr(done, splice.offset - done)).append(splice.text);
    done = splice.end();
  }
  return text.append(source.substr(done));
}

void rank_edits(std::vector<Edit>& edits) {
  std::ranges::stable_sort(edits, {}, &Edit::cost);
  std::set<std::vector<Splice>> seen;
  std::erase_if(edits, [&](const Edit& edit) { return !seen.insert(edit.splices).second; });
}

std::vector<Edit> repair_edits(const Tree& tree) {
  std::vector<Edit> edits = all_edits(tree);
  std::erase_if(edits, [](const Edit& edit) { return edit.use == EditUse::mutation; });
  add_repeated_edits(tree, edits);
  rank_edits(edits);
  return edits;
}

std::vector<Edit> mutation_edits(const Tree& tree) {
  std::vector<Edit> edits = all_edits(tree);
  std::erase_if(edits, [](const Edit& edit) { return edit.use == EditUse::repair; });
  rank_edits(edits);
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.splices[0].offset; });
  return edits;
}

}  // namespace gauntlet::source
