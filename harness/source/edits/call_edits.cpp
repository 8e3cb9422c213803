// Edits of calls: another function, the formats of scanf and printf, and a forgotten `return`.
#include <fmt/core.h>

#include <span>

#include "source/edits/edit_list.hpp"
#include "source/edits/formats.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// Library names that are taken for each other. Each group may have several.
constexpr std::string_view kCLookalikes[] = {
    " abs fabs llabs ",  " min max ",      " floor ceil round ",        " toupper tolower ",
    " isupper islower ", " front back ",   " lower_bound upper_bound ", " isalpha isalnum isdigit ",
    " INT_MAX INT_MIN ", " less greater ", " min_element max_element "};
constexpr std::string_view kJavaLookalikes[] = {" min max ",
                                                " floor ceil round ",
                                                " print println ",
                                                " next nextLine ",
                                                " MAX_VALUE MIN_VALUE ",
                                                " toUpperCase toLowerCase ",
                                                " equals equalsIgnoreCase "};
constexpr std::string_view kPythonLookalikes[] = {
    " min max ",     " floor ceil ",      " append extend ",
    " pop remove ",  " int float round ", " any all ",
    " upper lower ", " sort reverse ",    " bisect_left bisect_right "};

void add_lookalikes(EditList& list, std::size_t i) {
  const Tree& tree = list.tree;
  std::span<const std::string_view> groups = kCLookalikes;
  if (tree.family == Family::java) groups = kJavaLookalikes;
  if (tree.is_python()) groups = kPythonLookalikes;
  for (const std::string_view group : groups) {
    if (!tree.is(i, group) || tree.variable_at(i) != nullptr) continue;
    for (std::string& other : split_words(group)) {
      const bool lacks_header =
          tree.family == Family::c && other == "fabs" && !contains(tree.source, "math.h");
      if (!lacks_header) list.replace(EditKind::arithmetic, 2.5, i, std::move(other));
    }
  }
}

// The letters that fit the argument's type. Others might pass the cases, but only by chance.
const char* letters_for(const Tree& tree, Span argument, bool reads) {
  const Variable* variable =
      tree.variable_at(argument.first + (tree.at(argument.first) == "&" ? 1 : 0));
  if (variable == nullptr || loosest_in(tree, argument) != Precedence::none ||
      !is_number_type(variable->type)) {
    return "d f c";
  }
  if (variable->type == "char") {
    return variable->rank > 0 && tree.at(argument.end - 1) != "]" ? "s" : "c d";
  }
  if (variable->type == "float" || contains(variable->type, "double")) {
    return variable->type == "float" || !reads ? "f" : "lf";
  }
  if (contains(variable->type, "long")) return "lld";
  return reads ? "d" : "d c";
}

void add_format_edits(EditList& list, std::size_t call) {
  const Tree& tree = list.tree;
  const std::size_t literal = call + 2;
  const std::vector<FormatField> fields = format_fields(tree.at(literal), false);
  const std::vector<Span> arguments = tree.split(tree.inside(call + 1), " , ");
  const bool reads = tree.at(call) == "scanf";
  const std::size_t start = tree.tokens[literal].offset;
  std::string bare;
  std::vector<Splice> all_fitting;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const FormatField& field = fields[i];
    bare.append(bare.empty() ? "" : " ").append(field.text);
    const std::string_view letters = field.letters();
    if (i + 1 >= arguments.size() || letters.empty() || tree.family == Family::java) continue;
    const std::vector<std::string> fitting =
        split_words(letters_for(tree, arguments[i + 1], reads));
    for (const std::string& other : fitting) {
      const Splice splice{start + field.end() - letters.size(), letters.size(), other};
      list.add(EditKind::format, fitting.size() == 1 ? 1 : 2.5, {splice});
      if (fitting.size() == 1) all_fitting.push_back(splice);
    }
    if (reads && letters == "c") list.add(EditKind::format, 1.5, {{start + field.offset, 0, " "}});
  }
  list.add(EditKind::format, 1, std::move(all_fitting));
  if (!reads || fields.empty()) return;
  list.replace(EditKind::format, 1.5, literal, "\"" + bare + "\"");
  list.replace(EditKind::format, 2, literal, "\" " + bare + "\"");
  list.replace(EditKind::format, 2.5, literal, "\"" + bare + " \"");
  if (fields.size() == 1 && fields[0].letters() == "s") {
    list.replace(EditKind::format, 2.5, literal, "\" %[^\\n]\"");
  }
  for (const Span argument : arguments) {
    if (tree.is_name(argument.first)) {
      list.replace(EditKind::format, 1.5, argument, "&" + tree.text(argument));
    }
  }
}

void add_python_call_edits(EditList& list, std::size_t i) {
  const Tree& tree = list.tree;
  const Span whole{i, tree.after(i + 1)};
  const Span arguments = tree.inside(i + 1);
  const std::string text = tree.text(whole);
  if (tree.at(i) == "input") {
    list.replace(EditKind::removal, 1, arguments, "");
    for (const char* type : {"int", "float"}) {
      list.replace(EditKind::type, 2, whole, fmt::format("{}({})", type, text));
    }
  }
  if (tree.is(i, " input readline ")) list.replace(EditKind::format, 3, whole, text + ".strip()");
  if (tree.at(i) == "split") list.replace(EditKind::format, 2, arguments, "");
  if (tree.is(i, " sort sorted ") && !tree.mentions(arguments, " reverse ")) {
    list.add(EditKind::comparison, 2.5,
             {{tree.tokens[arguments.end].offset, 0,
               arguments.empty() ? "reverse=True" : ", reverse=True"}});
  }
  if (arguments.empty() || tree.at(i - 1) == "." ||
      loosest_in(tree, arguments) == Precedence::list) {
    return;
  }
  list.replace(EditKind::removal, 4, whole, tree.text(arguments));
  if (tree.at(i) == "print") {
    list.replace(EditKind::format, 4, arguments, "*" + tree.text(arguments));
  }
}

// A call whose value is thrown away, or printed where it should be returned.
void add_forgotten_return(EditList& list, const Phrase& phrase) {
  const Tree& tree = list.tree;
  const Span all = phrase.span;
  if (tree.statements[phrase.statement].kind != Statement::Kind::simple ||
      tree.at(all.first + 1) != "(" || tree.after(all.first + 1) != all.end) {
    return;
  }
  const Variable* called = tree.variable_at(all.first);
  if (tree.is_python() && tree.at(all.first) == "print") {
    list.replace(EditKind::control, 2, all, "return " + tree.text(tree.inside(all.first + 1)));
  } else if (tree.is_python() || (called != nullptr && !called->type.starts_with("void"))) {
    list.replace(EditKind::control, 2, all, "return " + tree.text(all));
  }
}

}  // namespace

void add_call_edits(EditList& list, const Phrase& phrase) {
  const Tree& tree = list.tree;
  for (std::size_t i = phrase.span.first; i < phrase.span.end; ++i) {
    if (!tree.is_name(i)) continue;
    add_lookalikes(list, i);
    if (i + 1 == phrase.span.end || tree.at(i + 1) != "(") {
      if (tree.is_python() && tree.at(i - 1) == ".") {
        list.replace(EditKind::control, 2, i, std::string(tree.at(i)) + "()");
      }
      continue;
    }
    if (tree.is(i, " scanf printf ") && tree.is_string(i + 2)) add_format_edits(list, i);
    if (tree.is_python()) add_python_call_edits(list, i);
  }
  add_forgotten_return(list, phrase);
  const bool prints =
      tree.is(phrase.span.first, " cout std ") && tree.mentions(phrase.span, " cout ");
  for (const char* separator : {" << ' '", " << '\\n'"}) {
    if (prints) list.add(EditKind::format, 3, {{tree.end_of(phrase.span), 0, separator}});
  }
}

}  // namespace gauntlet::source
