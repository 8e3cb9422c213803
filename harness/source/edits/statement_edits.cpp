// Edits of whole statements: one is dropped, added or moved, or the flow between them changes.
#include <fmt/core.h>

#include <algorithm>

#include "source/edits/edit_list.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

class StatementEditor {
 public:
  explicit StatementEditor(EditList& list)
      : list_(list), tree_(list.tree), all_(list.tree.statements), gaps_(gaps_of(list.tree)) {}

  void add_all() {
    for (std::size_t s = 0; s < all_.size(); ++s) {
      list_.enter(s);
      if (is_plain(s)) plain(s);
      if (all_[s].kind == Kind::branch) branch(s);
      if (all_[s].kind == Kind::branch || all_[s].kind == Kind::loop) body(s);
      if (all_[s].kind == Kind::loop) list_.add(EditKind::removal, 3.5, {list_.dropping(s)});
      if (all_[s].kind == Kind::block) neighbours(all_[s].children);
    }
    for (const Gap& gap : gaps_) {
      resets(gap);
      if (gap.is_last) ways_out(gap);
      if (gap.is_last || gap.is_first) continue;
      if (all_[gap.neighbour].kind == Kind::loop) end_line(gap);
      if (tree_.is(all_[gap.neighbour].span.end, " case default ") && !tree_.is_python()) {
        list_.insert(EditKind::control, 1.5, gap, "break");
      }
    }
  }

 private:
  using Kind = Statement::Kind;

  bool is_plain(std::size_t s) const {
    const bool is_empty = tree_.is(all_[s].span.first, " ; pass ");
    return (all_[s].kind == Kind::simple || all_[s].kind == Kind::jump) && !is_empty;
  }
  bool in_loop(std::size_t s) const {
    const std::size_t loop = tree_.enclosing(s, Kind::loop);
    return loop != kNowhere && loop > tree_.enclosing(s, Kind::function);
  }
  bool prints(Span span) const {
    return tree_.mentions(span, " printf puts putchar cout print println ");
  }
  // Without its semicolon.
  std::string text_of(std::size_t s) const {
    return tree_.text({all_[s].span.first, all_[s].span.end - (tree_.is_python() ? 0 : 1)});
  }
  const Gap* gap_after(std::size_t s) const {
    const auto found = std::ranges::find_if(
        gaps_, [&](const Gap& gap) { return gap.neighbour == s && !gap.is_first; });
    return found == gaps_.end() ? nullptr : &*found;
  }
  std::size_t sibling(std::size_t s, std::ptrdiff_t step) const {
    const std::vector<std::size_t>& row = all_[all_[s].parent].children;
    const std::ptrdiff_t place = std::ranges::find(row, s) - row.begin() + step;
    const bool exists =
        all_[all_[s].parent].kind == Kind::block && place >= 0 && place < std::ssize(row);
    return exists ? row[static_cast<std::size_t>(place)] : kNowhere;
  }

  void plain(std::size_t s) {
    const Span span = all_[s].span;
    const bool gives_value = tree_.at(span.first) == "return" && text_of(s) != "return";
    if (!gives_value || tree_.is_python()) {
      list_.add(EditKind::removal, prints(span) ? 1.5 : 2.6, {list_.dropping(s)}).use =
          gives_value ? EditUse::repair : EditUse::both;
    } else if (in_loop(s)) {
      list_.add(EditKind::removal, 4, {list_.dropping(s)});
    }
    if (tree_.is(span.first, " break continue ")) {
      const char* other = tree_.at(span.first) == "break" ? "continue" : "break";
      list_.replace(EditKind::control, 2, span.first, other).use =
          in_loop(s) ? EditUse::both : EditUse::mutation;
    }
    if (all_[s].kind == Kind::jump && tree_.is_python() && !gives_value) {
      for (const std::string& jump : jumps_from(s)) list_.replace(EditKind::control, 4, span, jump);
    }
    // It belongs after a loop or a branch that it is in, or at the end of the one before it.
    int moves = 0;
    for (std::size_t outer = all_[s].parent; outer != kNowhere && moves < 3;
         outer = all_[outer].parent) {
      if (all_[outer].kind == Kind::function) break;
      if (const Gap* gap = gap_after(outer)) move(s, *gap, 3 + 0.5 * moves++);
    }
    const std::size_t before = sibling(s, -1);
    for (const Gap& gap : gaps_) {
      const bool ends_it = before != kNowhere && gap.is_last && all_[gap.block].parent == before;
      const std::size_t next = sibling(s, 1);
      const bool starts_next = next != kNowhere && gap.is_first && all_[gap.block].parent == next;
      if (ends_it || (starts_next && all_[next].kind == Kind::loop)) move(s, gap, 4);
    }
  }

  void move(std::size_t s, const Gap& gap, double cost) {
    for (std::size_t i = all_[s].span.first; i < all_[s].span.end; ++i) {
      const Variable* variable = tree_.variable_at(i);
      if (variable != nullptr && !variable->scope.holds(all_[gap.block].span.end - 1) &&
          variable->kind != Variable::Kind::inner) {
        return;
      }
    }
    list_.enter_everywhere();
    list_.add(EditKind::control, cost, {list_.dropping(s), list_.inserting(gap, text_of(s))});
    list_.enter(s);
  }

  void branch(std::size_t s) {
    const Statement& own = all_[s];
    const std::size_t word = own.span.first;
    const bool is_alone = tree_.at(word) == "if" && own.children.size() == 1 &&
                          !tree_.is(own.span.end, " elif else ");
    if (is_alone) list_.add(EditKind::removal, 3.5, {list_.dropping(s)});
    if (tree_.is_python()) {
      const std::size_t before = sibling(s, -1);
      if (tree_.at(word) == "elif") {
        list_.replace(EditKind::control, 2.5, word, "if");
        list_.replace(EditKind::control, 2.5, {word, tree_.find(own.span, " : ")}, "else");
      } else if (before != kNowhere && all_[before].kind == Kind::branch) {
        list_.replace(EditKind::control, 2.5, word, "elif");
      }
      list_.replace(EditKind::control, 4, word, "while");
      return;
    }
    const bool has_else = own.children.size() > 1;
    const Span head{word, tree_.after(word + 1)};
    if (!has_else) list_.replace(EditKind::control, 4, word, "while");
    if (tree_.at(word - 1) == "else") {
      list_.enter(own.parent);
      list_.replace(EditKind::control, 2.5, {word - 1, word + 1}, "if");
      if (!has_else) list_.replace(EditKind::control, 2, {word - 1, head.end}, "else");
      list_.enter(s);
    } else if (has_else && tree_.at(all_[own.children[1]].span.first) != "if") {
      list_.replace(EditKind::control, 4, all_[own.children[1]].span.first - 1, "");
    }
    std::size_t last = sibling(s, -1);
    while (last != kNowhere && all_[last].kind == Kind::branch && all_[last].children.size() > 1) {
      last = all_[last].children[1];
    }
    if (last != kNowhere && all_[last].kind == Kind::branch) {
      // The splice takes in the token before, so that a build switches both statements together.
      const std::string gap = tree_.text({word - 1, word + 1});
      const std::string start = gap.substr(0, gap.size() - 2);
      list_.replace(EditKind::control, 2, {word - 1, word + 1}, start + "else if");
    }
  }

  // A stray semicolon, or braces that the indentation shows to be missing.
  void body(std::size_t s) {
    if (tree_.is_python() || all_[s].children.empty()) return;
    const Span last = all_[all_[s].children.back()].span;
    const std::size_t next = sibling(s, 1);
    if (next == kNowhere || all_[next].kind == Kind::declaration) return;
    if (tree_.at(last.first) == ";") {
      const Span both{last.first, all_[next].span.first + 1};
      list_.replace(EditKind::removal, 1, both, tree_.text(both).substr(1));
    } else if (tree_.at(last.first) != "{" && last.end == all_[s].span.end && is_plain(next)) {
      const std::size_t start = all_[next].span.first;
      const bool is_indented =
          !tree_.starts_line(start) ||
          tree_.indentation(start).size() > tree_.indentation(all_[s].span.first).size();
      list_.add(EditKind::control, is_indented ? 2 : 4.5,
                {{tree_.begin_of(last), 0, "{ "}, {tree_.end_of(all_[next].span), 0, " }"}});
    }
  }

  void neighbours(const std::vector<std::size_t>& row) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      const Statement& one = all_[row[i]];
      const Statement& next = all_[row[i + 1]];
      if (one.kind != Kind::simple || next.kind != Kind::simple) continue;
      list_.enter(row[i]);
      list_.add(EditKind::control, 4,
                {list_.replacing(one.span, tree_.text(next.span)),
                 list_.replacing(next.span, tree_.text(one.span))});
    }
  }

  // What could leave the loop or the function from this statement.
  std::vector<std::string> jumps_from(std::size_t s) const {
    std::vector<std::string> jumps;
    if (in_loop(s)) jumps = {"break", "continue"};
    const std::size_t function = tree_.enclosing(s, Kind::function);
    if (function == 0) return jumps;
    for (std::size_t other = function; other < all_.size(); ++other) {
      if (tree_.at(all_[other].span.first) == "return" && all_[other].kind == Kind::jump &&
          tree_.enclosing(other, Kind::function) == function && all_[other].span.size() <= 3) {
        jumps.push_back(text_of(other));
      }
    }
    if (!tree_.is_python()) {
      const Span whole = all_[function].span;
      const bool is_void = tree_.mentions({whole.first, tree_.find(whole, " ( ")}, " void ");
      jumps.emplace_back(is_void ? "return" : "return 0");
      return jumps;
    }
    for (const char* value : {"True", "False", "0", "-1"}) {
      jumps.push_back(std::string("return ") + value);
    }
    for (const Variable& variable : tree_.variables) {
      if (variable.scope.first != all_[function].span.first) continue;
      jumps.push_back(fmt::format("return {}", variable.name));
      jumps.push_back(fmt::format("return len({})", variable.name));
    }
    return jumps;
  }

  void ways_out(const Gap& gap) {
    const Kind owner = all_[all_[gap.block].parent].kind;
    if (owner == Kind::loop || (owner == Kind::function && tree_.family == Family::java)) return;
    for (const std::string& jump : jumps_from(gap.neighbour)) {
      list_.insert(EditKind::control, owner == Kind::function ? 2 : 3, gap, jump);
    }
  }

  void end_line(const Gap& gap) {
    const Span loop = all_[gap.neighbour].span;
    if (!prints(loop)) return;
    const char* text = tree_.mentions(loop, " cout ") ? "std::cout << '\\n'" : "printf(\"\\n\")";
    if (tree_.family == Family::java) text = "System.out.println()";
    list_.insert(EditKind::format, 3, gap, tree_.is_python() ? "print()" : text);
  }

  // A variable that a loop changes may have to start afresh before it, or in each of its rounds.
  void resets(const Gap& gap) {
    const std::size_t owner = all_[gap.block].parent;
    const std::size_t next = gap.is_first ? gap.neighbour : sibling(gap.neighbour, 1);
    std::size_t loop = next != kNowhere && all_[next].kind == Kind::loop ? next : kNowhere;
    if (all_[owner].kind == Kind::loop && (gap.is_first || gap.is_last)) loop = owner;
    if (loop == kNowhere) return;
    const Span beside = all_[gap.neighbour].span;
    for (const Variable& variable : tree_.variables) {
      // A function that the loop calls may change a global.
      const bool is_global = variable.kind == Variable::Kind::global;
      if (variable.scope.holds(gap.is_first ? beside.first : beside.end - 1) &&
          (is_global || variable.token < all_[loop].span.first)) {
        reset(gap, variable, is_global ? variable.scope : all_[loop].span);
      }
    }
  }

  void reset(const Gap& gap, const Variable& variable, Span changing) {
    bool is_set = false;
    bool grows = false;
    for (std::size_t i = changing.first; i < changing.end; ++i) {
      if (tree_.at(i) != variable.name || i == variable.token) continue;
      std::size_t last = i;
      while (variable.rank > 0 && tree_.at(last + 1) == "[") last = tree_.after(last + 1) - 1;
      is_set |= is_set_at(tree_, last);
      grows |= tree_.at(i + 1) == "." && tree_.is(i + 2, " append push_back add insert ");
    }
    const auto add = [&](double cost, const char* form, const std::string& value = "") {
      list_.insert(EditKind::initialisation, cost, gap,
                   fmt::format(fmt::runtime(form), variable.name, value));
    };
    if (grows) add(2, "{0}.clear()");
    if (!is_set && !grows) return;
    if (variable.rank > 0) {
      const bool has_memset = contains(tree_.source, "string.h") ||
                              contains(tree_.source, "<cstring>") ||
                              contains(tree_.source, "bits/");
      if (has_memset && tree_.at(variable.token + 1) == "[") add(2.5, "memset({0}, 0, sizeof {0})");
      if (tree_.family == Family::java && variable.rank == 1 &&
          (variable.type == "boolean" || variable.type == "int")) {
        add(2.5, "java.util.Arrays.fill({0}, {1})", variable.type == "int" ? "0" : "false");
      }
      return;
    }
    if (!variable.initialiser.empty()) add(2, "{0} = {1}", tree_.text(variable.initialiser));
    if (!is_number_type(variable.type) && !tree_.is_python()) return;
    add(gap.is_first ? 2.5 : 2.8, "{0} = 0");
    add(3.5, "{0} = 1");
  }

  EditList& list_;
  const Tree& tree_;
  const std::vector<Statement>& all_;
  std::vector<Gap> gaps_;
};

}  // namespace

void add_statement_edits(EditList& list) { StatementEditor(list).add_all(); }

}  // namespace gauntlet::source
