// A forked Python differs from a fresh one in its descriptors, the addresses of objects and
// its way out, which runs no finalisers.
#include <algorithm>
#include <cctype>

#include "compile/runtimes/screen.hpp"
#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

using Names = std::vector<std::string>;

Reach reach_of_module(const std::string& name, const source::Sources& sources) {
  static const Names pure = split_words(
      "__future__ abc argparse array bisect calendar cmath collections copy dataclasses datetime "
      "decimal enum fractions functools heapq itertools json math numbers operator queue re "
      "statistics string struct sys textwrap typing unicodedata");
  if (has(pure, name)) return Reach::streams;
  if (name == "random") return Reach::chance;
  // Python finds these before it looks at the program's files, or may have loaded them already.
  static const Names taken = split_words(
      "atexit builtins codecs faulthandler fcntl gc importlib io marshal os posix resource select "
      "shutil signal site tempfile threading time weakref");
  const bool is_own = std::ranges::any_of(sources.files, [&](const auto& file) {
    return file.first == (fs::path(sources.main).parent_path() / (name + ".py"));
  });
  return is_own && !has(taken, name) && !name.starts_with('_') ? Reach::streams : Reach::more;
}

bool is_plain_member_of_sys(std::string_view name) {
  static const Names plain = split_words(
      "argv exit float_info getrecursionlimit maxsize set_int_max_str_digits setrecursionlimit "
      "stderr stdin stdout version version_info");
  return has(plain, name);
}

// Whether the name gives access to the interpreter, a clock or a descriptor, wherever it stands.
bool is_telling_name(std::string_view name) {
  static const Names telling = split_words(
      "FileType __builtins__ __cached__ __del__ __globals__ __import__ __loader__ "
      "__spec__ __subclasses__ __traceback__ _sys detach fileno samples seek seekable tell today "
      "truncate utcnow");
  return has(telling, name);
}

// The same for a built-in function. Its name may also be that of a variable or a method.
bool is_telling_function(std::string_view name, bool is_called) {
  static const Names if_called = split_words("breakpoint compile dir globals help locals vars");
  return name == "open" || name == "exec" || (is_called && has(if_called, name));
}

// Whether code in an f-string, or in a string for eval, could be telling.
bool may_hide_code(std::string_view literal) {
  const auto is_letter = [](unsigned char one) { return std::isalnum(one) != 0 || one == '_'; };
  for (std::size_t end = 0, start = 0; start < literal.size(); start = end + 1) {
    for (end = start; end < literal.size() && is_letter(literal[end]);) ++end;
    const std::string_view word = literal.substr(start, end - start);
    const bool is_called = literal.substr(end).starts_with('(');
    if (is_telling_name(word) || word == "sys" ||
        (is_called && (word == "now" || word == "set" || is_telling_function(word, true)))) {
      return true;
    }
  }
  return false;
}

// Reads the import that starts at `index`, and moves `index` to its last token.
Reach read_import(const source::Code& code, std::size_t& index, const source::Sources& sources) {
  const bool is_from = code[index].text == "from";
  Reach reach = Reach::streams;
  std::string module;
  for (;; ++index) {
    module = code[++index].text;
    reach = std::max(reach, reach_of_module(module, sources));
    // Of the modules inside those that pass, only this one is as harmless.
    if (code.reads(index, {"collections", ".", "abc"})) index += 2;
    if (code[index + 1].text == ".") return Reach::more;
    if (code[index + 1].text == "as") {
      if (module == "sys") return Reach::more;
      index += 2;
    }
    if (is_from || code[index + 1].text != ",") break;
  }
  if (!is_from) return reach;
  ++index;
  // The names are left for the caller to read, as they may be telling.
  for (std::size_t name = index + 1; module == "sys"; name += 2) {
    if (!is_plain_member_of_sys(code[name].text)) return Reach::more;
    if (code[name + 1].text == "as") name += 2;
    if (code[name + 1].text != ",") break;
  }
  return reach;
}

// `from` also follows `yield` and `raise`.
bool starts_import(const source::Code& code, std::size_t index) {
  if (code[index].text != "from") return code[index].text == "import";
  std::size_t end = index + 1;
  while (code[end].text == "." || code[end].text == "...") ++end;
  while (code[end].text != "import" && code[end + 1].text == ".") end += 2;
  return code[end].text == "import" ||
         (code[end + 1].text == "import" && code[end + 1].line == code[end].line);
}

bool makes_set(const source::Code& code, std::size_t index) {
  if (code.is_any(index, {"set", "frozenset"})) return !code.is_any(index - 1, {".", "def"});
  if (code[index].text != "{" || code.is_any(index + 1, {"}", "**"})) return false;
  for (std::size_t i = index + 1; i < code.size() && code[i].text != "}"; ++i) {
    if (code[i].text == ":") return false;
    if (code.is_any(i, {"(", "[", "{"})) i = code.closing(i);
  }
  return true;
}

bool is_telling(const source::Code& code, std::size_t index, bool evaluates) {
  const source::Token& token = code[index];
  if (token.kind == source::Token::Kind::literal) {
    return (evaluates || contains(token.text, "{")) && may_hide_code(token.text);
  }
  if (token.kind != source::Token::Kind::word) return false;
  if (is_telling_name(token.text) || code.reads(index - 1, {".", "now"})) return true;
  if (token.text == "sys") {
    return code[index + 1].text != "." || !is_plain_member_of_sys(code[index + 2].text);
  }
  if (code[index - 1].text == "." || code.reads(index, {"open", "(", "0", ")"})) return false;
  return is_telling_function(token.text, code[index + 1].text == "(");
}

}  // namespace

Reach reach_of_python(const std::string& text, const source::Sources& sources) {
  const source::Code code(text, source::Syntax::python);
  // A generator that is left unfinished runs such a block when Python ends.
  const bool cleans_up = code.has({"try"}) || code.has({"with"});
  if (cleans_up && (code.has({"yield"}) || code.has({"async"}))) return Reach::more;
  const bool has_class = code.has({"class"});
  const bool evaluates = code.has({"eval"});
  Reach reach = Reach::streams;
  for (std::size_t i = 0; i < code.size() && reach != Reach::more; ++i) {
    if (starts_import(code, i)) {
      reach = std::max(reach, read_import(code, i, sources));
    } else if (is_telling(code, i, evaluates) || (has_class && makes_set(code, i))) {
      // The order of objects in a set follows their addresses.
      reach = Reach::more;
    }
  }
  return reach;
}

}  // namespace gauntlet::compile
