// Edits of comparisons, of logic and of arithmetic.
#include <fmt/core.h>

#include "source/edits/edit_list.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

struct OperatorSwap {
  std::string_view from;
  std::string_view slip;    // the likeliest other operator, if people slip into it too
  std::string_view others;  // with a space between each two
};

constexpr OperatorSwap kOperatorSwaps[] = {
    {"<", "<=", "> >= == !="}, {"<=", "<", ">= > == !="}, {">", ">=", "< <= == !="},
    {">=", ">", "<= < == !="}, {"==", "!=", "<= >= < >"}, {"!=", "==", "< > <= >="},
    {"&&", "||", ""},          {"||", "&&", ""},          {"and", "or", ""},
    {"or", "and", ""},         {"+", "-", "*"},           {"-", "+", "* /"},
    {"*", "", "+ / -"},        {"/", "", "% * //"},       {"%", "", "/ //"},
    {"//", "/", "% *"},        {"+=", "=", "-= *="},      {"-=", "+=", "="},
    {"=", "", "+= -= *="},     {"*=", "", "+= ="},        {"/=", "", "%= //="},
    {"//=", "/=", "%="},       {"%=", "", "/= //="},      {"|=", "=", ""},
    {"<<", ">>", ""},          {"|", "&", "||"},          {"&", "", "&&"},
    {"^", "", "**"},           {"is", "", "=="},
};

class OperatorEditor {
 public:
  OperatorEditor(EditList& list, const Phrase& phrase)
      : list_(list), tree_(list.tree), phrase_(phrase) {}

  void add_all() {
    const Span all = phrase_.span;
    for (std::size_t i = all.first; i < all.end; ++i) {
      const Precedence precedence = precedence_at(tree_, i);
      if (precedence == Precedence::none) {
        unary(i);
        continue;
      }
      const Span left = left_operand(tree_, all, i);
      const Span right = right_operand(tree_, all, i);
      if (left.empty() || right.empty()) continue;
      swap(i, left, right);
      if (precedence == Precedence::assignment) assignment(i, left, right);
      if (precedence == Precedence::comparison) comparison(i, left, right);
      if (precedence == Precedence::either || precedence == Precedence::both) {
        drop_either(2.5, left, right);
      }
      if (precedence >= Precedence::sum && are_numbers(left, right)) arithmetic(i, left, right);
    }
    replace_each({{"<", "<="}, {">", ">="}});
    replace_each({{"<=", "<"}, {">=", ">"}});
    replace_each({{"<", ">"}, {">", "<"}, {"<=", ">="}, {">=", "<="}});
    replace_each({{"&&", "||"}, {"and", "or"}});
    replace_each({{"||", "&&"}, {"or", "and"}});
    if (phrase_.role != Phrase::Role::condition) return;
    replace_each({{"=", "=="}});
    list_.replace(EditKind::comparison, 4, all,
                  tree_.is_python() ? "not " + bracketed(tree_, all, Precedence::comparison)
                                    : "!" + bracketed(tree_, all, Precedence::none));
  }

 private:
  // C takes nearly any operands, and a run of Python costs less than a doubt.
  bool are_numbers(Span left, Span right) const {
    return tree_.family == Family::c || tree_.is_python() ||
           (seems_number(tree_, left) && seems_number(tree_, right));
  }

  void swap(std::size_t i, Span left, Span right) {
    const Precedence precedence = precedence_at(tree_, i);
    const bool is_logic = precedence == Precedence::either || precedence == Precedence::both;
    const bool is_plain = is_logic || are_numbers(left, right) || tree_.is(i, " < <= > >= ");
    const bool is_output = tree_.at(i) == "<<" && tree_.mentions(phrase_.span, " cout cerr ");
    const bool names_argument = tree_.is_python() && tree_.is(left.first - 1, " ( , ");
    if (is_output || (tree_.at(i) == "=" && names_argument)) return;
    const bool compares = is_logic || precedence == Precedence::comparison;
    const EditKind kind = compares ? EditKind::comparison : EditKind::arithmetic;
    for (const OperatorSwap& row : kOperatorSwaps) {
      if (row.from != tree_.at(i)) continue;
      if (!row.slip.empty()) {
        const double cost = tree_.is(i, " < <= > >= ") ? 1 : 2;
        list_.replace(kind, cost, i, std::string(row.slip)).use =
            is_plain || tree_.is(i, " == != ") ? EditUse::both : EditUse::mutation;
      }
      double cost = 2.5;
      for (const std::string& other : split_words(is_plain ? row.others : "")) {
        // A loop that ends only on one value passes by running through all others.
        if (other == "!=" && tree_.statements[phrase_.statement].kind == Statement::Kind::loop) {
          continue;
        }
        const bool is_pythons = other.starts_with("//") || other == "**";
        if (is_pythons ? tree_.is_python()
                       : !tree_.is_python() || (other != "||" && other != "&&")) {
          list_.replace(kind, is_pythons ? 1.5 : cost += 0.25, i, other);
        }
      }
    }
  }

  void replace_each(std::initializer_list<std::pair<std::string_view, const char*>> swaps) {
    std::vector<Splice> splices;
    for (std::size_t i = phrase_.span.first; i < phrase_.span.end; ++i) {
      for (const auto& [from, to] : swaps) {
        if (tree_.at(i) == from && precedence_at(tree_, i) != Precedence::none) {
          splices.push_back(list_.replacing(i, to));
        }
      }
    }
    list_.add(EditKind::comparison, swaps.size() > 2 ? 3 : 1.5, std::move(splices));
  }

  void unary(std::size_t i) {
    if (tree_.is(i, " ++ -- ")) {
      list_.replace(EditKind::arithmetic, 2.5, i, tree_.at(i) == "++" ? "--" : "++");
    }
    if (tree_.is(i, " ! - ")) list_.replace(EditKind::arithmetic, 3, i, "");
  }

  void drop_either(double cost, Span left, Span right) {
    const EditKind kind = cost < 3 ? EditKind::comparison : EditKind::arithmetic;
    list_.replace(kind, cost, {left.first, right.end}, tree_.text(left));
    list_.replace(kind, cost, {left.first, right.end}, tree_.text(right));
  }

  void exchange(double cost, Span left, Span right) {
    list_.add(EditKind::variable, cost,
              {list_.replacing(left, tree_.text(right)), list_.replacing(right, tree_.text(left))});
  }

  void assignment(std::size_t i, Span left, Span right) {
    if (tree_.at(i) == "=" && tree_.variable_at(right.first) != nullptr &&
        tree_.find(right, " ( ") == right.end && loosest_in(tree_, right) == Precedence::none) {
      exchange(3, left, right);
    }
    if (tree_.at(i) == "=" && tree_.is(i + 1, " + - ") && !tree_.is_python()) {
      list_.replace(EditKind::arithmetic, 1, {i, i + 2}, std::string(tree_.at(i + 1)) + "=");
    }
    if (!tree_.is_python() || phrase_.span.first != left.first) return;
    // The value of `sort`, `append` and `reverse` is None.
    if (tree_.at(right.end - 1) == ")") {
      list_.replace(EditKind::removal, 3, phrase_.span, tree_.text(right));
    }
    if (tree_.at(i) == "+=") {
      list_.replace(EditKind::arithmetic, 2, phrase_.span,
                    fmt::format("{}.append({})", tree_.text(left), tree_.text(right)));
    }
  }

  void comparison(std::size_t i, Span left, Span right) {
    const Span whole{left.first, right.end};
    const std::string_view sign = tree_.at(i);
    if (sign == "==" && phrase_.role != Phrase::Role::condition &&
        left.first == phrase_.span.first) {
      list_.replace(EditKind::arithmetic, 1, i, "=");
    }
    if (tree_.is_python()) {
      if (sign == "in") list_.replace(EditKind::comparison, 2.5, i, "not in");
      if (tree_.is(i, " == != ") && tree_.is(i + 1, " [ ( ") && right.size() == 2) {
        list_.replace(EditKind::comparison, 1.5, whole,
                      fmt::format("len({}) {} 0", tree_.text(left), sign));
      }
      for (const char* index : {"[0]", "[1]"}) {
        list_.add(EditKind::variable, 3.5,
                  {{tree_.end_of(left), 0, index}, {tree_.end_of(right), 0, index}});
      }
    } else if (precedence_at(tree_, right.end) == Precedence::comparison) {
      list_.replace(EditKind::comparison, 1, right, tree_.text(right) + " && " + tree_.text(right));
    } else if (tree_.family == Family::java && tree_.is(i, " == != ") &&
               !seems_number(tree_, right) && !tree_.is(i + 1, " null true false ") &&
               !seems_number(tree_, left)) {
      list_.replace(EditKind::comparison, 1, whole,
                    fmt::format("{}{}.equals({})", sign == "!=" ? "!" : "",
                                bracketed(tree_, left, Precedence::none), tree_.text(right)));
    }
  }

  void wrap(EditKind kind, double cost, Span span, const std::string& before, const char* behind) {
    list_.replace(kind, cost, span, before + tree_.text(span) + behind);
  }

  void arithmetic(std::size_t i, Span left, Span right) {
    const bool drops_one = precedence_at(tree_, i) == Precedence::sum && tree_.text(right) == "1";
    if (drops_one) list_.replace(EditKind::bound, 1.5, {left.first, right.end}, tree_.text(left));
    drop_either(4, left, right);
    if (tree_.is(i, " - / % ")) exchange(3.5, left, right);
    if (tree_.at(i) == "/" && !tree_.is_python()) wrap(EditKind::type, 2, left, "(double)", "");
    if (tree_.at(i) == "*" && !tree_.is_python()) {
      wrap(EditKind::type, 2, left, tree_.family == Family::java ? "(long)" : "(long long)", "");
    }
    // Each of these was perhaps meant to be worked out first.
    if (precedence_at(tree_, i) == Precedence::sum) {
      const Span last{last_factor(left), left.end};
      const std::size_t first_end = first_factor_end(right);
      if (first_end < right.end) wrap(EditKind::arithmetic, 3, {left.first, first_end}, "(", ")");
      if (last.first > left.first) wrap(EditKind::arithmetic, 3, {last.first, right.end}, "(", ")");
    }
    if (left.first > phrase_.span.first && tree_.is(left.first - 1, " / - % ")) {
      wrap(EditKind::arithmetic, 3, {left.first, right.end}, "(", ")");
    }
  }

  std::size_t first_factor_end(Span term) const {
    std::size_t i = term.first;
    while (i < term.end && precedence_at(tree_, i) != Precedence::product) i = tree_.after(i);
    return std::min(i, term.end);
  }

  std::size_t last_factor(Span term) const {
    while (first_factor_end(term) + 1 < term.end) term.first = first_factor_end(term) + 1;
    return term.first;
  }

  EditList& list_;
  const Tree& tree_;
  const Phrase& phrase_;
};

}  // namespace

void add_operator_edits(EditList& list, const Phrase& phrase) {
  OperatorEditor(list, phrase).add_all();
}

}  // namespace gauntlet::source
