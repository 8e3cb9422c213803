#include "source/edits/borrowed_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "source/edits/alignment.hpp"
#include "source/edits/edit_list.hpp"
#include "source/edits/name_matching.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::size_t kLongestLoan = 70;  // in tokens
constexpr std::size_t kLongestFunction = 3000;

std::vector<std::size_t> functions_of(const Tree& tree) {
  std::vector<std::size_t> functions;
  for (const Phrase& phrase : tree.phrases) {
    const std::size_t function = tree.enclosing(phrase.statement, Statement::Kind::function);
    if (function != kNowhere && tree.statements[function].span.size() <= kLongestFunction &&
        !has(functions, function)) {
      functions.push_back(function);
    }
  }
  return functions;
}

std::string_view name_of_function(const Tree& tree, std::size_t function) {
  return function == 0 ? "" : tree.at(tree.find(tree.statements[function].span, " ( ") - 1);
}

// Lends the lines of one function to another.
class Loan {
 public:
  Loan(EditList& list, std::size_t own, const Tree& lender, std::size_t theirs)
      : list_(list),
        tree_(list.tree),
        lender_(lender),
        own_(own),
        theirs_(theirs),
        names_(match_names(lender, lender.statements[theirs].span, tree_,
                           tree_.statements[own].span)) {
    for (const Gap& gap : gaps_of(tree_)) {
      if (tree_.enclosing(gap.neighbour, Kind::function) == own) gaps_.push_back(gap);
    }
    for (const Phrase& phrase : tree_.phrases) {
      if (tree_.enclosing(phrase.statement, Kind::function) == own) phrases_.push_back(&phrase);
    }
  }

  void add_all() {
    for (const Phrase& lent : lender_.phrases) {
      if (lender_.enclosing(lent.statement, Kind::function) != theirs_) continue;
      if (lent.span.size() > kLongestLoan || lent.role == Role::size) continue;
      const double nearest = replace_with(lent);
      if (lent.role == Role::statement && nearest < 1) insert(lent, std::nullopt);
      if (lent.role == Role::condition && nearest < 1) insert_guard(lent);
      if (lent.role == Role::statement) insert_as_else(lent);
    }
  }

 private:
  using Kind = Statement::Kind;
  using Role = Phrase::Role;

  bool has_token(std::string_view text) const {
    return std::ranges::find(tree_.tokens, text, &Token::text) != tree_.tokens.end();
  }

  // The names in an f-string cannot be changed.
  bool fills_in_other_names(std::size_t i) const {
    if (!lender_.is_string(i) || !lender_.at(i).starts_with('f')) return false;
    return std::ranges::any_of(
        pieces_of(lender_.at(i).substr(1), SIZE_MAX), [&](std::string_view word) {
          return lender_.variable_named(word, i) != nullptr && !has_token(word);
        });
  }

  // A name that is no variable of the lender's must be the library's, or the student's too.
  bool is_common_name(std::size_t i) const {
    const std::string name(lender_.at(i));
    if (tree_.is_python() || has_token(name)) return true;
    if (std::ranges::find(lender_.variables, name, &Variable::name) != lender_.variables.end()) {
      return false;
    }
    if (lender_.at(i + 1) != "(") {
      return lender_.is(i, " Math Integer String length endl EOF NULL ");
    }
    return !contains(lender_.source, "define " + name) &&
           (tree_.family == Family::c || lender_.at(i - 1) == "." ||
            lender_.is(i, " min max abs swap "));
  }

  // The span on one line, in the names that can be seen at this token of the student's. Where one
  // name has no match, each that could stand for it gives a text.
  std::vector<std::string> translate(Span span, std::size_t token) const {
    constexpr std::string_view kOpen = "\1";
    const Variable* unmatched = nullptr;
    std::string text;
    for (std::size_t i = span.first; i < span.end; ++i) {
      if (i > span.first && lender_.tokens[i].offset > lender_.tokens[i - 1].end()) text += ' ';
      const Variable* variable = lender_.variable_at(i);
      const bool names_argument = tree_.is_python() && lender_.at(i + 1) == "=" &&
                                  lender_.is(i - 1, " ( , ") && lender_.find(span, " = ") != i + 1;
      if (variable == nullptr || variable->kind == Variable::Kind::inner || names_argument) {
        if ((lender_.is_name(i) && !is_common_name(i)) || contains(lender_.at(i), "\n")) return {};
        if (fills_in_other_names(i)) return {};
        text += lender_.at(i);
        continue;
      }
      const auto match = names_.find(variable->name);
      const Variable* own =
          match == names_.end() ? nullptr : tree_.variable_named(match->second, token);
      if (own == nullptr && unmatched != nullptr && unmatched->name != variable->name) return {};
      if (own == nullptr) unmatched = variable;
      text += own != nullptr ? own->name : kOpen;
    }
    if (unmatched == nullptr) return {text};
    std::vector<std::string> texts;
    for (const Variable& own : tree_.variables) {
      if (own.scope.holds(token) && could_match(own, *unmatched) && texts.size() < 4) {
        texts.push_back(replace_all(text, kOpen, own.name));
      }
    }
    return texts;
  }

  static int loop_depth(const Tree& tree, std::size_t statement) {
    int depth = 0;
    while ((statement = tree.enclosing(statement, Kind::loop)) != kNowhere) ++depth;
    return depth;
  }

  // How unlike two places are, by how far they are through their functions and how deep in loops.
  double distance(std::size_t own_statement, std::size_t own_token, const Phrase& lent) const {
    const auto share = [](Span function, std::size_t token) {
      return static_cast<double>(token - function.first) / static_cast<double>(function.size());
    };
    return std::abs(share(tree_.statements[own_].span, own_token) -
                    share(lender_.statements[theirs_].span, lent.span.first)) +
           0.4 * std::abs(loop_depth(tree_, own_statement) - loop_depth(lender_, lent.statement));
  }

  static Pieces words_of(std::string_view text) {
    Pieces pieces = pieces_of(text, 4 * kLongestLoan);
    std::erase_if(pieces, [](std::string_view piece) { return is_space(piece[0]); });
    return pieces;
  }

  // The part of the lent phrase that can take the place of the student's, if any.
  Span fitting_part(const Phrase& lent, const Phrase& own) const {
    const std::size_t sign = lender_.find(lent.span, " = ");
    if (own.role == Role::initialiser && lent.role != Role::condition && sign < lent.span.end) {
      return {sign + 1, lent.span.end};
    }
    const bool both_return =
        (tree_.at(own.span.first) == "return") == (lender_.at(lent.span.first) == "return");
    const bool is_jump = lender_.is(lent.span.first, " break continue ");
    const bool fits = own.role == lent.role && (both_return || tree_.is_python()) && !is_jump &&
                      lender_.at(lent.span.first) != "{" && tree_.at(own.span.first) != "{";
    return fits ? lent.span : Span{};
  }

  // Returns how near the nearest of the student's phrases is: 1 if the student has this one.
  double replace_with(const Phrase& lent) {
    constexpr std::size_t kPlaces = 3;
    struct Offer {
      double unlike;
      const Phrase* own;
      std::string text;
    };
    std::vector<Offer> offers;
    double nearest = 0;
    for (const Phrase* own : phrases_) {
      const Span part = fitting_part(lent, *own);
      if (part.empty()) continue;
      const std::string own_text = tree_.text(own->span);
      for (std::string& text : translate(part, own->span.first)) {
        const double like = likeness(words_of(own_text), words_of(text));
        const double far = distance(own->statement, own->span.first, lent);
        if (far < 0.35) nearest = std::max(nearest, like);
        if (like < 1) offers.push_back({1 - like + 0.5 * far, own, std::move(text)});
      }
    }
    std::ranges::stable_sort(offers, {}, &Offer::unlike);
    offers.resize(std::min(offers.size(), kPlaces));
    for (const Offer& offer : offers) {
      list_.enter(offer.own->statement);
      const double cost = 2.5 + 4 * offer.unlike + (nearest == 1 ? 1.5 : 0);
      list_.replace(EditKind::borrowed, cost, offer.own->span, offer.text);
      if (lent.role == Role::condition && nearest < 1) add_clauses(lent, *offer.own, cost);
    }
    return nearest;
  }

  void add_clauses(const Phrase& lent, const Phrase& own, double cost) {
    const std::string text = bracketed(tree_, own.span, Precedence::both);
    for (const Span clause : lender_.split(lent.span, " && || and or ")) {
      for (const std::string& added : translate(clause, own.span.first)) {
        if (added.empty() || contains(text, added) ||
            loosest_in(lender_, clause) < Precedence::both) {
          continue;
        }
        const char* both = tree_.is_python() ? "and" : "&&";
        const char* either = tree_.is_python() ? "or" : "||";
        list_.replace(EditKind::borrowed, cost + 1, own.span,
                      fmt::format("{} {} {}", added, both, text));
        list_.replace(EditKind::borrowed, cost + 1, own.span,
                      fmt::format("{} {} {}", added, either, tree_.text(own.span)));
      }
    }
  }

  // Only a condition may keep a jump from cutting the student's own code off.
  void insert(const Phrase& lent, const std::optional<Phrase>& guard) {
    constexpr std::size_t kPlaces = 5;
    const bool jumps = lender_.statements[lent.statement].kind == Kind::jump;
    std::vector<std::pair<double, const Gap*>> places;
    for (const Gap& gap : gaps_) {
      if (jumps && !guard && !gap.is_last) continue;
      if (lender_.is(lent.span.first, " break continue ") &&
          loop_depth(tree_, gap.neighbour) == 0) {
        continue;
      }
      places.emplace_back(distance(gap.neighbour, token_at(gap), guard.value_or(lent)), &gap);
    }
    std::ranges::stable_sort(places, {}, [](const auto& place) { return place.first; });
    places.resize(std::min(places.size(), kPlaces));
    for (const auto& [far, gap] : places) {
      std::vector<std::string> heads = {""};
      if (guard) heads = translate(guard->span, token_at(*gap));
      for (const std::string& condition : heads) {
        const std::string head =
            tree_.is_python() ? "if " + condition + ": " : "if (" + condition + ") ";
        for (const std::string& text : translate(lent.span, token_at(*gap))) {
          list_.insert(EditKind::borrowed, 4.5 + 3 * far, *gap, guard ? head + text : text);
        }
      }
    }
  }

  std::size_t token_at(const Gap& gap) const {
    const Span beside = tree_.statements[gap.neighbour].span;
    return gap.is_first ? beside.first : beside.end - 1;
  }

  // An `if` with a single statement is short enough to count as one line.
  void insert_guard(const Phrase& condition) {
    const Statement* body = &lender_.statements[condition.statement];
    if (body->kind != Kind::branch || body->children.empty()) return;
    std::size_t inner = body->children[0];
    body = &lender_.statements[inner];
    if (body->kind == Kind::block && body->children.size() == 1) inner = body->children[0];
    for (const Phrase& lent : lender_.phrases) {
      if (lent.statement == inner && lent.role == Role::statement) insert(lent, condition);
    }
  }

  void insert_as_else(const Phrase& lent) {
    const std::size_t first = lender_.statements[lent.statement].span.first;
    if (tree_.is_python() || lender_.at(first - (lender_.at(first - 1) == "{" ? 2 : 1)) != "else") {
      return;
    }
    for (const Phrase* own : phrases_) {
      const Statement& branch = tree_.statements[own->statement];
      if (branch.kind != Kind::branch || branch.children.size() != 1) continue;
      const double far = distance(own->statement, branch.span.end - 1, lent);
      list_.enter(own->statement);
      for (const std::string& text : translate(lent.span, branch.span.first)) {
        if (far > 0.5) break;
        list_.add(EditKind::borrowed, 4 + 3 * far,
                  {{tree_.end_of(branch.span), 0, " else " + text + ";"}});
      }
    }
  }

  EditList& list_;
  const Tree& tree_;
  const Tree& lender_;
  std::size_t own_;
  std::size_t theirs_;
  NameMatches names_;
  std::vector<Gap> gaps_;
  std::vector<const Phrase*> phrases_;
};

}  // namespace

std::vector<Edit> borrowed_edits(const Tree& student, const Tree& lender) {
  EditList list(student);
  std::vector<std::pair<std::size_t, Habits>> lent;
  for (const std::size_t function : functions_of(lender)) {
    lent.emplace_back(function, habits_of(lender, lender.statements[function].span));
  }
  for (const std::size_t own : functions_of(student)) {
    const Habits habits = habits_of(student, student.statements[own].span);
    std::size_t likest = kNowhere;
    double best = 0;
    for (const auto& [theirs, their_habits] : lent) {
      const bool same_name = name_of_function(student, own) == name_of_function(lender, theirs);
      const double like = resemblance(habits, their_habits) + (same_name ? 0.3 : 0);
      if (like > best) likest = theirs;
      best = std::max(best, like);
    }
    if (likest != kNowhere) Loan(list, own, lender, likest).add_all();
  }
  return list.take();
}

}  // namespace gauntlet::source
