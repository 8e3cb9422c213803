#include "source/edits/operands.hpp"

#include <algorithm>

#include "source/keywords.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::string_view kAssignments = " = += -= *= /= %= //= **= &= |= ^= <<= >>= := ";

bool ends_operand(const Tree& tree, std::size_t token) {
  if (tree.is(token, " ++ -- ")) return tree.is_name(token - 1) || tree.is(token - 1, " ] ) ");
  // What stands before the parenthesis of a cast is a type.
  if (tree.at(token) == ")") return !is_number_type(tree.at(token - 1)) || tree.is_python();
  return tree.is_name(token) || tree.is(token, Token::Kind::number) ||
         tree.is(token, Token::Kind::literal) ||
         tree.is(token, " ] } true false True False None null nullptr this ");
}

}  // namespace

Precedence precedence_at(const Tree& tree, std::size_t token) {
  if (token >= tree.tokens.size() || tree.partners[token] != kNowhere) return Precedence::none;
  if (tree.is(token, " , ; return ")) return Precedence::list;
  if (tree.is(token, kAssignments)) return Precedence::assignment;
  if (tree.is(token, " ? : :: ")) {
    return tree.at(token) != "::" || tree.is_python() ? Precedence::choice : Precedence::none;
  }
  if (tree.is_python()) {
    if (tree.is(token, " if else for lambda ")) return Precedence::choice;
    if (tree.is(token, " in is not ")) return Precedence::comparison;
  }
  if (!ends_operand(tree, token - 1)) return Precedence::none;
  if (tree.is(token, " || or ")) return Precedence::either;
  if (tree.is(token, " && and ")) return Precedence::both;
  if (tree.is(token, " < <= > >= == != instanceof ")) return Precedence::comparison;
  if (tree.is(token, " << >> & | ^ ")) return Precedence::bits;
  if (tree.is(token, " + - ")) return Precedence::sum;
  return tree.is(token, " * / % // ") ? Precedence::product : Precedence::none;
}

Precedence loosest_in(const Tree& tree, Span span) {
  Precedence loosest = Precedence::none;
  for (std::size_t i = span.first; i < span.end; i = tree.after(i)) {
    loosest = std::min(loosest, precedence_at(tree, i));
  }
  return loosest;
}

Span left_operand(const Tree& tree, Span phrase, std::size_t token) {
  const Precedence own = precedence_at(tree, token);
  std::size_t first = token;
  while (first > phrase.first && !tree.opens(first - 1) && precedence_at(tree, first - 1) > own) {
    first = std::max(phrase.first, std::min(first - 1, tree.partners[first - 1]));
  }
  return {first, token};
}

Span right_operand(const Tree& tree, Span phrase, std::size_t token) {
  const Precedence own = precedence_at(tree, token);
  std::size_t end = token + 1;
  while (end < phrase.end && !tree.is(end, " ) ] } ") && precedence_at(tree, end) > own) {
    end = std::min(tree.after(end), phrase.end);
  }
  return {token + 1, end};
}

std::vector<Span> values_in(const Tree& tree, Span span) {
  std::vector<Span> values;
  std::size_t first = span.first;
  for (std::size_t i = span.first; i <= span.end; i = tree.after(i)) {
    if (i < span.end && precedence_at(tree, i) >= Precedence::sum) {
      if (!tree.is(i, " ( [ { ")) continue;
      for (const Span inner : values_in(tree, tree.inside(i))) values.push_back(inner);
      continue;
    }
    const bool is_target = i < span.end && precedence_at(tree, i) == Precedence::assignment;
    if (first < i && !is_target) values.push_back({first, i});
    first = i + 1;
  }
  return values;
}

std::string bracketed(const Tree& tree, Span span, Precedence beside) {
  return loosest_in(tree, span) < beside ? "(" + tree.text(span) + ")" : tree.text(span);
}

bool is_number_type(std::string_view type) {
  return is_listed(type.substr(0, type.find(' ')),
                   " int long short char float double signed unsigned byte size_t ll int64_t"
                   " uint64_t int32_t uint32_t ");
}

bool are_exchangeable(const Variable& one, const Variable& other) {
  const auto is_function = [](const Variable& some) {
    return some.kind == Variable::Kind::function;
  };
  return is_function(one) == is_function(other) && one.rank == other.rank && one.type == other.type;
}

bool seems_number(const Tree& tree, Span value) {
  if (value.empty() || tree.is(value.first, " & ! { new ++ -- ") ||
      (tree.is_python() && tree.is(value.first, " [ * ** "))) {
    return false;
  }
  if (tree.at(value.first) == "(" && tree.after(value.first) == value.end) {
    const Span inner = tree.inside(value.first);
    return loosest_in(tree, inner) >= Precedence::sum && seems_number(tree, inner);
  }
  // A sum may be a pointer, as in *(text + i).
  if (tree.family == Family::c && loosest_in(tree, value) == Precedence::sum) return true;
  for (std::size_t i = value.first; i < value.end; i = tree.after(i)) {
    if (tree.is_string(i) || tree.is(i, " ++ -- True False None true false null ")) return false;
    if (!tree.is_name(i) || tree.is(i + 1, " . -> :: ")) continue;
    std::size_t next = i + 1;
    int indexes = 0;
    for (; tree.at(next) == "["; next = tree.after(next)) ++indexes;
    const Variable* variable = tree.variable_at(i);
    if (tree.is_python()) {
      if (tree.is(i, " range print list sorted input map str enumerate append ")) return false;
    } else if (variable == nullptr) {
      const bool is_known = tree.is(i, " size length strlen abs min max sqrt pow nextInt ");
      const bool is_c_value = tree.family == Family::c && (tree.at(next) != "(" || i > value.first);
      if (!is_known && !is_c_value) return false;
    } else if (variable->kind == Variable::Kind::function) {
      if (!is_number_type(variable->type.substr(0, variable->type.find('(')))) return false;
    } else if (!tree.is(next, " . -> ")) {
      const bool holds_numbers = indexes > variable->rank && (contains(variable->type, "< int") ||
                                                              contains(variable->type, "< long"));
      const bool is_plain =
          is_number_type(variable->type) && (indexes == variable->rank || tree.at(i - 1) == "*");
      if (!is_plain && !holds_numbers) return false;
    }
  }
  return true;
}

bool is_set_at(const Tree& tree, std::size_t token) {
  return tree.is(token + 1, kAssignments) || tree.is(token + 1, " ++ -- ") ||
         tree.is(token - 1, " ++ -- >> for ") ||
         (tree.at(token - 1) == "&" && precedence_at(tree, token - 1) == Precedence::none);
}

}  // namespace gauntlet::source
