// Edits of declarations: a wider type, with the formats that go with it, and a missing first value.
#include <map>
#include <set>

#include "source/edits/edit_list.hpp"
#include "source/edits/formats.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

struct Widening {
  std::string_view from;
  const char* to;
  const char* in_java;
  const char* read_as;     // the letters of its field in scanf
  const char* printed_as;  // and in printf
  const char* java_reader;
  double cost;
};

constexpr Widening kWidenings[] = {
    {"int", "long long", "long", "lld", "lld", "nextLong", 2},
    {"short", "int", "int", "d", "d", "nextInt", 2},
    {"short", "long long", "long", "lld", "lld", "nextLong", 2.5},
    {"unsigned short", "long long", nullptr, "lld", "lld", nullptr, 1.5},
    {"float", "double", "double", "lf", "f", "nextDouble", 2},
    {"int", "double", "double", "lf", "f", "nextDouble", 4},
    {"char", "int", nullptr, nullptr, nullptr, nullptr, 4},
    {"unsigned int", "long long", nullptr, "lld", "lld", nullptr, 4},
    {"unsigned", "long long", nullptr, "lld", "lld", nullptr, 4},
};

constexpr std::pair<std::string_view, const char*> kNarrowings[] = {
    {"long long", "int"},    {"long", "int"},          {"long long int", "int"},
    {"long int", "int"},     {"int", "short"},         {"double", "float"},
    {"int64_t", "int32_t"},  {"uint64_t", "uint32_t"}, {"int32_t", "int16_t"},
    {"uint32_t", "uint16_t"}};

// The variables that get a new type, by the first token of their old one.
using Widened = std::set<std::size_t>;

bool has_new_type(const Tree& tree, Span value, const Widened& widened) {
  if (tree.at(value.first) == "(" && tree.after(value.first) == value.end) {
    return has_new_type(tree, tree.inside(value.first), widened);
  }
  for (std::size_t i = value.first; i < value.end; i = tree.after(i)) {
    const Variable* variable = tree.variable_at(i);
    if (variable != nullptr && widened.contains(variable->type_span.first)) return true;
  }
  return false;
}

std::vector<Splice> with_new_formats(const EditList& list, const Widening& row,
                                     const Widened& widened) {
  const Tree& tree = list.tree;
  const bool is_java = tree.family == Family::java;
  std::vector<Splice> splices;
  for (std::size_t i = 0; i < tree.tokens.size() && row.read_as != nullptr; ++i) {
    if (is_java && tree.is(i, " nextInt nextFloat ") && tree.at(i - 3) == "=" &&
        has_new_type(tree, {i - 4, i - 3}, widened)) {
      splices.push_back(list.replacing(i, row.java_reader));
    }
    if (is_java || !tree.is(i, " scanf printf ") || !tree.opens(i + 1) || !tree.is_string(i + 2)) {
      continue;
    }
    const std::vector<Span> arguments = tree.split(tree.inside(i + 1), " , ");
    const std::vector<FormatField> fields = format_fields(tree.at(i + 2), false);
    for (std::size_t k = 0; k < fields.size() && k + 1 < arguments.size(); ++k) {
      const std::size_t length = fields[k].letters().size();
      if (fields[k].letters() == "c" || !has_new_type(tree, arguments[k + 1], widened)) continue;
      splices.push_back({tree.tokens[i + 2].offset + fields[k].end() - length, length,
                         tree.at(i) == "scanf" ? row.read_as : row.printed_as});
    }
  }
  return splices;
}

void add_widenings(EditList& list, const Widening& row) {
  const Tree& tree = list.tree;
  const char* wider = tree.family == Family::java ? row.in_java : row.to;
  if (wider == nullptr) return;
  std::map<std::size_t, Span> declarations;
  for (const Variable& variable : tree.variables) {
    const bool counts_loop = variable.statement != kNowhere &&
                             tree.statements[variable.statement].kind == Statement::Kind::loop;
    if (tree.text(variable.type_span) == row.from && variable.name != "main" && !counts_loop) {
      declarations[variable.type_span.first] = variable.type_span;
    }
  }
  const auto widen = [&](double cost, const Widened& widened) {
    std::vector<Splice> splices = with_new_formats(list, row, widened);
    for (const std::size_t first : widened) {
      splices.push_back(list.replacing(declarations[first], wider));
    }
    list.add(EditKind::type, cost, std::move(splices));
  };
  Widened all;
  for (const auto& [first, span] : declarations) {
    widen(row.cost, {first});
    all.insert(first);
  }
  widen(row.cost + 1, all);
}

// A loop counter or a parameter nearly always fits a narrower type, and each mutant that survives
// costs a search.
void add_narrowings(EditList& list) {
  const Tree& tree = list.tree;
  int parentheses = 0;
  for (std::size_t i = 0; i < tree.tokens.size(); ++i) {
    parentheses += static_cast<int>(tree.at(i) == "(") - static_cast<int>(tree.at(i) == ")");
    Span type{i, i + 1};
    while (tree.is(type.end - 1, " long short ") && tree.is(type.end, " long int double ")) {
      ++type.end;
    }
    const bool stays = tree.at(i) == "int" &&
                       (parentheses > 0 || tree.at(i + 1) == "main" || tree.family == Family::java);
    for (const auto& [from, to] : kNarrowings) {
      if (!stays && tree.text(type) == from) {
        list.replace(EditKind::type, 1, type, to).use = EditUse::mutation;
      }
    }
    i = type.end - 1;
  }
}

void add_first_values(EditList& list, const Variable& variable) {
  const Tree& tree = list.tree;
  std::size_t last = variable.token;
  while (tree.at(last + 1) == "[") last = tree.after(last + 1) - 1;
  const Span declarator{variable.token, last + 1};
  const std::string text = tree.text(declarator);
  if (variable.rank == 0) {
    list.replace(EditKind::initialisation, 1, declarator, text + " = 0");
    list.replace(EditKind::initialisation, 2, declarator, text + " = 1");
  } else if (last != variable.token && tree.is(variable.token + 2, Token::Kind::number)) {
    list.replace(EditKind::initialisation, 2, declarator, text + " = {0}");
  }
}

}  // namespace

void add_size_edits(EditList& list, const Phrase& size) {
  const std::string text = list.tree.text(size.span);
  const std::int64_t value = parse_integer(text).value_or(0);
  if (value <= 0 || value > INT32_MAX) {
    list.replace(EditKind::type, 2, size.span, text + " + 1");
    return;
  }
  list.replace(EditKind::type, 2, size.span, std::to_string(value * 10));
  list.replace(EditKind::type, 3, size.span,
               std::to_string(std::max<std::int64_t>(value, 1000) * 100));
  list.replace(EditKind::constant, 1, size.span, std::to_string(value - 1)).use = EditUse::mutation;
}

void add_type_edits(EditList& list) {
  const Tree& tree = list.tree;
  if (tree.is_python()) return;
  list.enter_everywhere();
  for (const Widening& row : kWidenings) add_widenings(list, row);
  add_narrowings(list);
  for (const Macro& macro : tree.macros) {
    add_number_edits(list, macro.value, 2);
    const Token& value = macro.value;
    list.add(EditKind::type, 3, {{value.offset, value.text.size(), std::string(value.text) + "0"}});
  }
  for (const Variable& variable : tree.variables) {
    for (std::size_t i = variable.type_span.first; i < variable.type_span.end; ++i) {
      if (tree.is(i, Token::Kind::number)) {
        list.replace(EditKind::type, 2, i, std::string(tree.at(i)) + "0");
      }
    }
    const bool has_chance_value = variable.is_unset && variable.kind == Variable::Kind::local;
    if (has_chance_value && tree.family != Family::java &&
        (is_number_type(variable.type) || variable.type == "bool")) {
      add_first_values(list, variable);
    }
  }
}

}  // namespace gauntlet::source
