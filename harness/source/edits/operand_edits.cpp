// Edits of constants, of variables, and of values that are off by one.
#include <fmt/core.h>

#include <map>

#include "source/edits/edit_list.hpp"
#include "source/edits/formats.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::string_view kPythonValues = " int str float list tuple len max min abs self _ ";

class OperandEditor {
 public:
  OperandEditor(EditList& list, const Phrase& phrase)
      : list_(list), tree_(list.tree), phrase_(phrase) {
    for (const Variable& variable : tree_.variables) {
      const std::size_t here = phrase.span.first;
      const bool is_being_declared = !tree_.is_python() && variable.initialiser.holds(here);
      if (variable.scope.holds(here) && !is_being_declared &&
          tree_.variable_named(variable.name, here) == &variable) {
        visible_.push_back(&variable);
      }
    }
    // The nearest are the likeliest, and a long list of them would bury all other edits.
    constexpr std::size_t kMostVariables = 24;
    std::ranges::stable_sort(visible_, {}, [](const Variable* one) { return one->scope.size(); });
    visible_.resize(std::min(visible_.size(), kMostVariables));
  }

  void add_all() {
    for (std::size_t i = phrase_.span.first; i < phrase_.span.end; ++i) {
      if (tree_.is(i, Token::Kind::number)) number(i);
      if (tree_.is(i, Token::Kind::literal) && !tree_.is_string(i)) character(i);
      if (tree_.is(i, Token::Kind::word)) word(i);
      if (tree_.is_python() && tree_.is_string(i) && contains(tree_.at(i), "{")) filled_string(i);
    }
    for (const auto& [name, places] : uses_) rename(places);
    for (const Span value : values_in(tree_, phrase_.span)) {
      const bool is_all = value.size() == phrase_.span.size();
      const bool is_value = phrase_.role == Phrase::Role::initialiser;
      if ((!is_all || is_value) && !is_set_at(tree_, value.first)) shift(value);
    }
  }

 private:
  bool is_number_variable(const Variable& variable) const {
    return variable.kind != Variable::Kind::function &&
           (tree_.is_python() || (variable.rank == 0 && is_number_type(variable.type)));
  }

  // What a loop may go up to, besides a variable.
  std::vector<std::string> lengths() const {
    std::vector<std::string> texts;
    for (const Variable* variable : visible_) {
      const std::string name(variable->name);
      if (variable->kind == Variable::Kind::function) continue;
      if (tree_.is_python()) texts.push_back("len(" + name + ")");
      if (tree_.family == Family::java && variable->rank > 0) texts.push_back(name + ".length");
    }
    return texts;
  }

  void number(std::size_t i) {
    add_number_edits(list_, tree_.tokens[i], 1.5);
    const auto value = parse_integer(tree_.at(i));
    if (tree_.at(i - 1) == "[" && tree_.at(i - 3) == "new") {
      add_size_edits(list_, {.span = {i, i + 1}});
    }
    for (const char* usual : {"0", "1", "2"}) list_.replace(EditKind::constant, 3, i, usual);
    if (value && !tree_.is_python() && (tree_.at(i - 1) == "/" || tree_.at(i + 1) == "/")) {
      list_.replace(EditKind::type, 1.5, i, std::string(tree_.at(i)) + ".0");
    }
    if (value && *value > 1 && *value < INT32_MAX) {
      list_.replace(EditKind::constant, 4, i, std::to_string(*value * 10));
      list_.replace(EditKind::constant, 4, i, std::to_string(*value * 100));
    }
    const std::size_t first = tree_.at(i - 1) == "-" ? i - 1 : i;
    if (tree_.at(first - 1) == "=" && (i + 1 == phrase_.span.end || tree_.at(i + 1) == ",")) {
      // The start of a search for the least or the greatest.
      list_.replace(EditKind::initialisation, 2.8, {first, i + 1}, "2147483647");
      list_.replace(EditKind::initialisation, 2.8, {first, i + 1}, "-2147483647");
      for (const Variable* row : visible_) {
        if (tree_.is_python() ? row->token < first - 2
                              : row->rank == 1 && is_number_type(row->type)) {
          list_.replace(EditKind::initialisation, 2.6, {first, i + 1},
                        fmt::format("{}[0]", row->name));
        }
      }
    }
    for (const Variable* variable : visible_) {
      if (!is_number_variable(*variable)) continue;
      list_.replace(EditKind::variable, 4.5, i, std::string(variable->name));
    }
    for (const Macro& macro : tree_.macros) {
      list_.replace(EditKind::constant, 4, i, std::string(macro.name.text));
    }
  }

  void character(std::size_t i) {
    const std::string_view text = tree_.at(i);
    if (text.size() == 3 && is_digit(text[1])) {
      list_.replace(EditKind::constant, 3, i, std::string(1, text[1]));
    }
    for (const char* usual : {"'\\0'", "'\\n'", "' '", "'0'", "'a'", "'A'", "'z'", "'Z'"}) {
      list_.replace(EditKind::constant, 4, i, usual);
    }
    for (std::size_t k = i - std::min<std::size_t>(i, 200); k < i + 200; ++k) {
      if (tree_.is(k, Token::Kind::literal) && !tree_.is_string(k)) {
        list_.replace(EditKind::constant, 3, i, std::string(tree_.at(k)));
      }
    }
  }

  // The expressions in an f-string are edited as a file of their own.
  void filled_string(std::size_t i) {
    const Token& token = tree_.tokens[i];
    if (token.text[0] == '"' || token.text[0] == '\'') {
      if (tree_.at(i + 2) != "format") list_.add(EditKind::format, 1.5, {{token.offset, 0, "f"}});
      return;
    }
    for (const FormatField& field : format_fields(token.text, true)) {
      const Tree inner = parse_tree(field.text.substr(1, field.text.size() - 2), Family::python);
      if (inner.phrases.size() != 1 || contains(inner.source, "{")) continue;
      EditList edits(inner);
      add_operator_edits(edits, inner.phrases[0]);
      add_operand_edits(edits, inner.phrases[0]);
      add_call_edits(edits, inner.phrases[0]);
      for (Edit& edit : edits.take()) {
        for (Splice& splice : edit.splices) splice.offset += token.offset + field.offset + 1;
        list_.add(edit.kind, edit.cost + 0.5, std::move(edit.splices));
      }
    }
  }

  void member(std::size_t i) {
    if (tree_.is(i, " first second ")) {
      list_.replace(EditKind::variable, 3, i, tree_.at(i) == "first" ? "second" : "first");
    }
    const auto is_field = [&](const Variable& one) {
      return one.kind == Variable::Kind::global && one.scope.end < tree_.tokens.size();
    };
    for (const Variable& own : tree_.variables) {
      if (own.name != tree_.at(i) || !is_field(own)) continue;
      for (const Variable& other : tree_.variables) {
        if (is_field(other) && other.scope.end == own.scope.end && are_exchangeable(own, other)) {
          list_.replace(EditKind::variable, 3, i, std::string(other.name));
        }
      }
    }
  }

  // In Python a misspelt name shows only when its line is run.
  bool is_unknown_name(std::size_t i) const {
    const bool names_argument = tree_.at(i + 1) == "=" && i != phrase_.span.first;
    return tree_.is_python() && tree_.is_name(i) && tree_.at(i + 1) != "(" && !names_argument &&
           !tree_.is(i, kPythonValues) &&
           !contains(tree_.source, "import " + tree_.text({i, i + 1}));
  }

  void word(std::size_t i) {
    if (tree_.is(i, " true false True False ")) {
      const char* other = tree_.is(i, " true false ") ? (tree_.at(i) == "true" ? "false" : "true")
                                                      : (tree_.at(i) == "True" ? "False" : "True");
      list_.replace(EditKind::constant, 2, i, other).use = EditUse::both;
    }
    if (tree_.is(i - 1, " . -> ")) {
      if (tree_.at(i + 1) != "(") member(i);
      return;
    }
    const Variable* own = tree_.variable_at(i);
    if (own == nullptr && !is_unknown_name(i)) return;
    uses_[tree_.at(i)].push_back(i);
    if (const std::string field = "self." + std::string(tree_.at(i));
        tree_.is_python() && contains(tree_.source, field)) {
      list_.replace(EditKind::variable, 1.5, i, field);
    }
    const Variable unknown;
    for (const Variable* other : visible_) {
      if (other == own || other->name == "main") continue;
      const std::string name(other->name);
      if (are_exchangeable(own != nullptr ? *own : unknown, *other)) {
        list_.replace(EditKind::variable, own != nullptr ? 3 : 1.5, i, name);
        if (own == nullptr) rename_everywhere(i, name);
      } else if (tree_.family != Family::java && own != nullptr && is_number_variable(*own) &&
                 is_number_variable(*other) && tree_.at(i - 1) != "&") {
        list_.replace(EditKind::variable, 5, i, name);
      }
    }
    if (own == nullptr || !is_number_variable(*own) || is_set_at(tree_, i) ||
        tree_.is(i + 1, " . [ ( ")) {
      return;
    }
    for (const char* usual : {"0", "1"}) list_.replace(EditKind::constant, 5, i, usual);
    for (const Variable* other : visible_) {
      const bool is_row = other->rank == 1 && other->type == own->type && own->type == "int";
      if (is_row || (tree_.is_python() && other->kind == Variable::Kind::parameter)) {
        list_.replace(EditKind::variable, 5.5, i, fmt::format("{}[{}]", other->name, own->name));
      }
    }
  }

  void rename_everywhere(std::size_t token, const std::string& name) {
    const Span function =
        tree_.statements[tree_.enclosing(phrase_.statement, Statement::Kind::function)].span;
    std::vector<Splice> splices;
    for (std::size_t i = function.first; i < function.end; ++i) {
      if (tree_.at(i) == tree_.at(token)) splices.push_back(list_.replacing(i, name));
    }
    list_.add(EditKind::variable, 1.25, std::move(splices));
  }

  // Gives all uses of one variable in the phrase to another, or exchanges the two.
  void rename(const std::vector<std::size_t>& places) {
    const Variable* own = tree_.variable_at(places[0]);
    for (const Variable* other : visible_) {
      if (own == nullptr || other == own || !are_exchangeable(*own, *other)) continue;
      std::vector<Splice> splices;
      splices.reserve(places.size());
      for (const std::size_t i : places) {
        splices.push_back(list_.replacing(i, std::string(other->name)));
      }
      if (places.size() > 1) list_.add(EditKind::variable, 3.5, splices);
      const auto used = uses_.find(other->name);
      if (used == uses_.end() || other->name < own->name) continue;
      for (const std::size_t i : used->second) {
        splices.push_back(list_.replacing(i, std::string(own->name)));
      }
      list_.add(EditKind::variable, 3.5, std::move(splices));
    }
  }

  void shift(Span value) {
    const std::string text = tree_.text(value);
    const bool is_constant = value.size() == 1 && tree_.is(value.first, Token::Kind::number);
    if (tree_.is_python() && !is_constant && !tree_.is_string(value.first)) {
      for (const char* index : {"[0]", "[1]"}) {
        list_.replace(EditKind::variable, 4.5, value, text + index);
      }
    }
    if (!seems_number(tree_, value)) return;
    if (tree_.is(value.first - 1, " return < <= > >= == ") ||
        tree_.at(value.first - 2) == "range") {
      for (std::string& length : lengths()) {
        list_.replace(EditKind::bound, 4, value, std::move(length));
      }
    }
    if (is_constant) return;
    const bool is_bound = tree_.is(value.first - 1, " < <= > >= = [ ") || tree_.is_python();
    const bool has_offset = tree_.is(value.end - 1, Token::Kind::number) && value.size() > 2 &&
                            precedence_at(tree_, value.end - 2) == Precedence::sum;
    if (!has_offset) {
      list_.replace(EditKind::bound, is_bound ? 2 : 3, value, text + " + 1");
      list_.replace(EditKind::bound, is_bound ? 2 : 3, value, text + " - 1");
    }
    if (tree_.at(value.first - 1) == "[" || tree_.at(value.first) == "-") return;
    list_.replace(EditKind::arithmetic, 5, value,
                  "-" + bracketed(tree_, value, Precedence::product));
    if (tree_.family == Family::java || tree_.is_python()) {
      list_.replace(EditKind::arithmetic, 4.5, value,
                    (tree_.is_python() ? "abs(" : "Math.abs(") + text + ")");
    } else if (contains(tree_.source, "stdlib") || contains(tree_.source, "math") ||
               tree_.family == Family::cpp) {
      const bool is_real = contains(tree_.source, "math.h") && has_real_variable(value);
      list_.replace(EditKind::arithmetic, 4.5, value, (is_real ? "fabs(" : "abs(") + text + ")");
    }
  }

  bool has_real_variable(Span value) const {
    for (std::size_t i = value.first; i < value.end; ++i) {
      const Variable* variable = tree_.variable_at(i);
      if (variable != nullptr && (variable->type == "float" || variable->type == "double")) {
        return true;
      }
    }
    return false;
  }

  EditList& list_;
  const Tree& tree_;
  const Phrase& phrase_;
  std::vector<const Variable*> visible_;
  std::map<std::string_view, std::vector<std::size_t>> uses_;
};

}  // namespace

void add_number_edits(EditList& list, const Token& number, double lowest) {
  const std::string_view digits = number.text.substr(0, number.text.find_last_not_of("uUlL") + 1);
  const std::string_view suffix = number.text.substr(digits.size());
  const std::optional<std::int64_t> value = parse_integer(digits);
  const bool is_octal = digits.size() > 1 && digits[0] == '0';
  if (!value || is_octal || *value == INT64_MAX) return;
  const auto add = [&](double cost, std::string text, EditUse use) {
    list.add(EditKind::constant, cost, {{number.offset, number.text.size(), std::move(text)}}).use =
        use;
  };
  add(lowest, fmt::format("{}{}", *value + 1, suffix), EditUse::both);
  if (*value > 0) add(lowest, fmt::format("{}{}", *value - 1, suffix), EditUse::both);
  const char before = number.offset > 0 ? list.tree.source[number.offset - 1] : ' ';
  if (*value == 0 && before != '-') add(lowest + 1.5, "-1", EditUse::repair);
  if (suffix.size() > 1) add(lowest, std::string(digits), EditUse::mutation);
}

void add_operand_edits(EditList& list, const Phrase& phrase) {
  OperandEditor(list, phrase).add_all();
}

}  // namespace gauntlet::source
