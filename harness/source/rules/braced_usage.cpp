// Finds out what each name in C, C++ or Java stands for: a variable, one of the student's own
// functions or classes, or else something from a library or from the teacher.
#include <algorithm>
#include <deque>
#include <set>

#include "source/programs.hpp"
#include "source/rules/declarations.hpp"
#include "source/rules/macros.hpp"
#include "source/rules/recursion.hpp"
#include "source/rules/usage.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

struct BracedFile {
  BracedFile(std::string file_name, std::string text, Family family, bool is_students)
      : name(std::move(file_name)),
        is_own(is_students),
        code(std::move(text), family),
        declared(declarations_of(code, family)) {}

  std::string name;
  bool is_own;
  NestedCode code;
  Declarations declared;
  std::vector<std::size_t> numbers;  // of each declared function, in Usage::functions
  std::map<std::string, NameParts> imported;
  std::vector<NameParts> opened;  // the packages and classes that are imported with *
};

struct Callee {
  const BracedFile* file;
  DeclaredFunction declared;
  std::size_t number;
};

struct KnownVariable {
  const BracedFile* file;
  const DeclaredVariable* declared;
};

class BracedReader {
 public:
  explicit BracedReader(const WrittenCode& written) : written_(written) {
    for (const auto& [name, text] : written.own) add_file(name, written.own, true);
    for (const auto& [name, text] : written.teachers) add_file(name, written.teachers, false);
    for (const BracedFile& file : files_) take_default_arguments(file);
  }

  Usage read() {
    for (BracedFile& file : files_) {
      if (!file.is_own) continue;
      file_ = &file;
      for (std::size_t i = 0; i < code().size(); ++i) i = read_token(i);
    }
    return std::move(usage_);
  }

 private:
  void add_file(const std::string& name, const Texts& side, bool is_own) {
    Expanded source =
        is_java_ ? Expanded{side.at(name)} : expand_macros(name, side, written_.macros);
    BracedFile& file = files_.emplace_back(name, std::move(source.text), written_.family, is_own);
    for (const Included& one : source.includes) {
      if (!is_own) break;
      const Use::Kind kind = one.is_own ? Use::Kind::own : Use::Kind::header;
      usage_.uses.push_back({.kind = kind, .parts = {one.header}, .place = {name, one.line}});
    }
    for (const DeclaredClass& one : file.declared.classes) {
      // A student may add to the library's namespace, as for std::hash.
      if (one.name == "std" || one.name.empty()) continue;
      (is_own ? own_classes_ : teachers_classes_).insert(one.name);
      if (!is_own) teachers_names_.insert(one.name);
      if (one.has_base) derived_classes_.insert(one.name);
    }
    for (const DeclaredVariable& one : file.declared.variables) {
      variables_[one.name].push_back({&file, &one});
    }
    for (const DeclaredFunction& one : file.declared.functions) {
      const bool is_written = is_own && one.last != kNowhere;
      file.numbers.push_back(is_written ? usage_.functions.size() : kNowhere);
      if (is_written) add_function(file, one);
      if (!is_own && one.owner.empty()) teachers_names_.insert(one.name);
    }
  }

  void add_function(const BracedFile& file, const DeclaredFunction& one) {
    callees_[one.name].push_back({&file, one, usage_.functions.size()});
    const std::size_t parent = function_at(file, one.at - 1);
    const bool is_main = one.name == "main" && (is_java_ || one.owner.empty());
    const bool is_nested = parent != kNowhere && !file.code.is(one.at - 1, "}");
    usage_.functions.push_back({.name = one.name,
                                .owner = one.owner,
                                .parent = is_nested ? parent : kNowhere,
                                .tokens = is_nested ? "" : file.code.spelling(one.at, one.last),
                                .is_left_out = is_main && written_.main_is_set_aside});
  }

  // C++ gives them where a function is declared, and not where it is defined.
  void take_default_arguments(const BracedFile& file) {
    for (const DeclaredFunction& one : file.declared.functions) {
      for (Callee& callee : callees_[one.name]) {
        if (callee.declared.most != one.most || callee.declared.owner != one.owner) continue;
        callee.declared.least = std::min(callee.declared.least, one.least);
      }
    }
  }

  const NestedCode& code() const { return file_->code; }
  std::string word(std::size_t i) const { return std::string(code()[i].text); }

  static std::size_t function_at(const BracedFile& file, std::size_t i) {
    const std::size_t around = i < file.code.size() ? file.declared.function_around[i] : kNowhere;
    return around == kNowhere ? kNowhere : file.numbers[around];
  }

  Place place_of(std::size_t i) const {
    return {file_->name, code()[i].line, function_at(*file_, i)};
  }

  void add_use(std::size_t i, Use::Kind kind, NameParts parts, std::size_t guessed = 0) {
    const bool is_after_dot = code().is_any(i - 1, {".", "->"}) || (is_java_ && parts.size() > 1);
    usage_.uses.push_back({kind, std::move(parts), guessed, is_after_dot, place_of(i)});
  }

  // The class whose members need no dot at this token.
  std::string owner_at(std::size_t i) const {
    const Declarations& declared = file_->declared;
    if (declared.function_around[i] != kNowhere) {
      return declared.functions[declared.function_around[i]].owner;
    }
    return declared.class_around[i] == kNowhere ? ""
                                                : declared.classes[declared.class_around[i]].name;
  }

  // In Java, a class may be written in another, and a library's function always needs a dot.
  bool sees_members(std::size_t i, const std::string& owner) const {
    const std::string here = owner_at(i);
    return owner.empty() || is_java_ || here == owner || derived_classes_.contains(here) ||
           (here.empty() && !is_class(owner));
  }

  bool is_class(const std::string& name) const {
    return name == "struct" || own_classes_.contains(name) || teachers_classes_.contains(name);
  }

  // Returns the last token that it has dealt with.
  std::size_t read_token(std::size_t i) {
    if (code().is_keyword(i)) {
      add_use(i, Use::Kind::keyword, {word(i)});
      if (is_java_ && code().is_any(i, {"import", "package"})) return read_import(i);
      if (code().is(i, "namespace") && code().is(i + 2, "=")) namespaces_.insert(word(i + 1));
      if (is_loop(i)) add_use(i, Use::Kind::keyword, {"loops"});
      // Neither `using std::sort;` nor `goto end;` calls anything.
      const bool names_only =
          code().is(i, "goto") || (code().is(i, "using") && !code().is(i + 2, "="));
      while (names_only && !code().is_any(i + 1, {";", ""})) ++i;
    } else if (code().is_name(i) && !file_->declared.is_declared_here[i]) {
      if (code().is(i - 1, ".") || code().is(i - 1, is_java_ ? "::" : "->") ||
          (code().is(i - 1, "::") && code().is(i - 2, ">"))) {
        read_member(i);
      } else {
        return read_name(i);
      }
    }
    return i;
  }

  // `do { … } while (0)` only makes one statement out of several.
  bool is_loop(std::size_t i) const {
    return code().is(i, "for") ||
           (code().is(i, "while") &&
            !(code().is_any(i + 2, {"0", "false"}) && code().is(i + 3, ")")));
  }

  std::size_t read_import(std::size_t i) {
    const std::size_t first = i;
    NameParts parts;
    for (++i; !code().is_any(i, {";", ""}); ++i) {
      if (code().is_name(i) || code().is(i, "*")) parts.push_back(word(i));
    }
    if (parts.empty() || code().is(first, "package")) return i;
    if (std::ranges::any_of(parts, [&](const auto& part) { return own_classes_.contains(part); }) &&
        parts.front() != "java") {
      return i;
    }
    add_use(first, Use::Kind::import, parts);
    if (parts.back() == "*") {
      file_->opened.emplace_back(parts.begin(), parts.end() - 1);
    } else {
      file_->imported[parts.back()] = parts;
    }
    return i;
  }

  const DeclaredVariable* variable_named(std::size_t i, bool is_member) const {
    const auto found = variables_.find(word(i));
    if (found == variables_.end()) return nullptr;
    const DeclaredVariable* best = nullptr;
    for (const auto& [file, one] : found->second) {
      if (one->last != kNowhere) {
        if (!is_member && file == file_ && one->at <= i && i <= one->last) best = one;
      } else if (is_member ? !one->owner.empty() : sees_members(i, one->owner)) {
        if (best == nullptr || (best->last == kNowhere && one->owner == owner_at(i))) best = one;
      }
    }
    return best;
  }

  // The ( of a call, if the name at this token is called.
  std::size_t call_after(std::size_t i) const {
    const std::size_t next = code().is(i + 1, "<") ? code().after(i + 1) : i + 1;
    return code().is(next, "(") ? next : kNowhere;
  }

  // The student's functions that have this name and take so many arguments.
  std::vector<const Callee*> callees_of(std::size_t i) const {
    std::vector<const Callee*> fitting;
    const auto found = callees_.find(word(i));
    if (found == callees_.end()) return fitting;
    const std::size_t open = call_after(i);
    const std::size_t count = open == kNowhere ? 0 : count_arguments(code(), open);
    for (const Callee& callee : found->second) {
      const DeclaredFunction& one = callee.declared;
      if (one.is_lambda && (callee.file != file_ || i < one.at)) continue;
      if (open == kNowhere || (one.least <= count && count <= one.most)) fitting.push_back(&callee);
    }
    return fitting;
  }

  static bool prefer_owner(std::vector<const Callee*>& callees, const std::string& owner) {
    return keep_if_any(callees, [&](const Callee* one) { return one->declared.owner == owner; });
  }

  void add_calls(std::size_t i, std::vector<const Callee*> callees, bool is_certain) {
    keep_if_any(callees, [&](const Callee* one) { return one->file == file_; });
    add_use(i, Use::Kind::own, {word(i)});
    for (const Callee* const callee : callees) {
      usage_.calls.push_back({place_of(i), callee->number, is_certain && callees.size() == 1});
    }
  }

  // The class of the value before the dot. It is empty if the declarations do not show it.
  std::string type_before_dot(std::size_t i) const {
    std::size_t at = i - 2;
    if (code().is(at, "this")) return owner_at(i);
    if (code()[at].kind == Token::Kind::literal && is_java_) return "String";
    if (code().is(at, ">")) return word(code().partner(at) - 1);
    const bool is_element = code().is(at, "]") || code().is(i - 1, "->");
    while (code().is(at, "]") && code().partner(at) != kNowhere) at = code().partner(at) - 1;
    const DeclaredVariable* const variable = variable_named(at, code().is_any(at - 1, {".", "->"}));
    if (variable == nullptr || variable->type.empty()) return "";
    const std::string& type = is_element ? variable->type.back() : variable->type.front();
    const bool is_alias = type == "var" || type.size() == 1 || variables_.contains(type);
    return is_alias && !is_class(type) ? "" : type;
  }

  void read_member(std::size_t i) {
    const bool is_reference = is_java_ && code().is(i - 1, "::");
    if (call_after(i) == kNowhere && !is_reference) return;
    const std::string type = type_before_dot(i);
    if (type == "numeric_limits") return;
    std::vector<const Callee*> callees = callees_of(i);
    std::erase_if(callees, [&](const Callee* one) {
      return one->declared.owner.empty() ||
             (code().is(i - 2, "super") && one->declared.owner == owner_at(i));
    });
    if (!type.empty() && prefer_owner(callees, type)) return add_calls(i, callees, true);
    if (!callees.empty() && (type.empty() || is_class(type))) {
      return add_calls(i, callees, type.empty() && is_called_on_a_link(code(), i));
    }
    if (!is_java_ && variable_named(i, true) != nullptr && (type.empty() || is_class(type))) return;
    if (!is_java_) return add_use(i, Use::Kind::name, {"std", type, word(i)}, 2);
    for (NameParts parts : full_names({type.empty() ? "String" : type, word(i)})) {
      const std::size_t guessed = parts.size() - 1;
      add_use(i, Use::Kind::name, std::move(parts), guessed);
    }
  }

  // What a name that the student does not define may be short for.
  std::vector<NameParts> full_names(const NameParts& written) const {
    std::vector<NameParts> names = {written};
    if (const auto known = file_->imported.find(written.front()); known != file_->imported.end()) {
      names.front().insert(names.front().begin(), known->second.begin(), known->second.end() - 1);
    } else if (!is_java_) {
      const bool may_be_standard = written.size() == 1 ? !teachers_names_.contains(written.front())
                                                       : namespaces_.contains(written.front());
      if (may_be_standard) names.push_back({"std", written.back()});
      if (written.front() != "std" && written.size() > 1) {
        names.push_back(written);
        names.back().insert(names.back().begin(), "std");
      }
    } else if (!teachers_classes_.contains(written.front())) {
      names.push_back({"java", "lang"});
      names.insert(names.end(), file_->opened.begin(), file_->opened.end());
      for (std::size_t i = 1; i < names.size(); ++i) {
        names[i].insert(names[i].end(), written.begin(), written.end());
      }
    }
    return names;
  }

  void add_library_name(std::size_t i, NameParts written) {
    if (written.back().starts_with("__builtin_")) written.back().erase(0, 10);
    const bool is_imported = file_->imported.contains(written.front());
    for (NameParts parts : full_names(written)) {
      const std::size_t added = parts.size() - std::min(parts.size(), written.size());
      add_use(i, Use::Kind::name, std::move(parts), is_imported ? 0 : added);
    }
  }

  // A lambda of C++ calls itself through a parameter: self(self, n - 1).
  void read_variable(std::size_t i) {
    const std::size_t around = file_->declared.function_around[i];
    if (around == kNowhere || !file_->declared.functions[around].is_lambda) return;
    if (code().is(i + 1, "(") && code().is(i + 2, code()[i].text)) {
      usage_.calls.push_back({place_of(i), file_->numbers[around]});
    }
  }

  // Reads a name with all its parts, such as std::sort or System.out.println.
  std::size_t read_name(std::size_t i) {
    const bool is_called = call_after(i) != kNowhere;
    // In Java, a variable does not hide a method.
    if (!(is_java_ && is_called) && (is_java_ || !code().is(i + 1, "::")) &&
        !code().is(i - 1, "::") && variable_named(i, false) != nullptr) {
      read_variable(i);
      return i;
    }
    NameParts parts = {word(i)};
    const bool is_own_class = own_classes_.contains(parts.front());
    while ((code().is(i + 1, "::") || (is_java_ && code().is(i + 1, "."))) &&
           code().is_name(i + 2)) {
      // What follows a static field is a call on that field.
      if (is_own_class && is_java_ && variable_named(i, true) != nullptr) break;
      i += 2;
      parts.push_back(word(i));
    }
    if (i < code().size() && !file_->declared.is_declared_here[i]) resolve(i, parts);
    return i;
  }

  void resolve(std::size_t i, const NameParts& parts) {
    const bool is_called = call_after(i) != kNowhere || (is_java_ && code().is(i - 1, "::"));
    std::vector<const Callee*> callees = callees_of(i);
    if (parts.size() > 1) {
      const std::string& owner = parts[parts.size() - 2];
      if (!prefer_owner(callees, owner) &&
          !(own_classes_.contains(owner) && prefer_owner(callees, ""))) {
        callees.clear();
      }
    } else {
      std::erase_if(callees, [&](const Callee* one) {
        const std::string& owner = one->declared.owner;
        if (owner == one->declared.name) return !is_called;
        return code().is(i - 1, "::") ? !owner.empty() : !sees_members(i, owner);
      });
      prefer_owner(callees, owner_at(i));
    }
    if (!callees.empty() && (is_called || !is_java_)) return add_calls(i, callees, is_called);
    if (own_classes_.contains(parts.front()) ||
        (is_java_ && own_classes_.contains(parts.back()) && parts.front() != "java" &&
         parts.size() > 1 && !is_called && code().is_name(i + 1))) {
      return add_use(i, Use::Kind::own, parts);
    }
    // Where a variable of this name is declared at all, a plain mention is taken to be that one.
    const bool is_type = code().is_name(code().is(i + 1, "<") ? code().after(i + 1) : i + 1);
    if (parts.size() == 1 && !is_called && !is_type &&
        (variables_.contains(parts.front()) || code().is_any(i + 1, {"=", "[", ".", "->"})) &&
        !(is_java_ && code().is(i + 2, "]"))) {
      return;
    }
    add_library_name(i, parts);
  }

  const WrittenCode& written_;
  const bool is_java_ = written_.family == Family::java;
  std::deque<BracedFile> files_;
  BracedFile* file_ = nullptr;  // that is being read
  std::map<std::string, std::vector<Callee>> callees_;
  std::map<std::string, std::vector<KnownVariable>> variables_;
  std::set<std::string> own_classes_;  // and namespaces
  std::set<std::string> teachers_classes_;
  std::set<std::string> derived_classes_;
  std::set<std::string> teachers_names_;                  // of classes and functions
  std::set<std::string> namespaces_ = {"std", "ranges"};  // that may be the library's
  Usage usage_;
};

}  // namespace

Usage usage_of_braced_code(const WrittenCode& code) { return BracedReader(code).read(); }

}  // namespace gauntlet::source
