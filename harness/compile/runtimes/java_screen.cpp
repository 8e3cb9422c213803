// A shared JVM differs from a fresh one in the state of Java's own classes, its threads, its
// descriptors, its class loader and the hash codes that objects get by default.
#include <algorithm>
#include <cctype>

#include "compile/runtimes/screen.hpp"
#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// Whether a package of Java's own starts at `index`, other than those that only compute.
bool names_other_package(const source::Code& code, std::size_t index) {
  static const auto roots = split_words("ietf java javax jdk sun w3c xml");
  static const auto plain = split_words(
      "java.io java.lang java.math java.nio.charset java.text java.util java.util.function "
      "java.util.concurrent.atomic java.util.regex java.util.stream");
  if (!has(roots, code[index].text) || code[index + 1].text != ".") return false;
  std::string package(code[index].text);
  const auto goes_on = [](std::string_view word) {
    return !word.empty() && std::islower(static_cast<unsigned char>(word.front())) != 0;
  };
  for (; code[index + 1].text == "." && goes_on(code[index + 2].text); index += 2) {
    package.append(".").append(code[index + 2].text);
  }
  return !has(plain, package);
}

// Whether the token is a class or a method of those packages that does more than compute.
bool reaches_out(const source::Code& code, std::size_t index) {
  static const auto telling = split_words(
      "Calendar ClassLoader ClassValue Console File FileDescriptor FileInputStream "
      "FileOutputStream FileReader FileWriter GregorianCalendar IO IdentityHashMap "
      "InheritableThreadLocal ModuleLayer ObjectInputStream ObjectOutputStream PipedInputStream "
      "PipedReader ProcessBuilder ProcessHandle RandomAccessFile ResourceBundle Runtime "
      "SecurityManager ServiceLoader SimpleDateFormat DateFormat Date StackWalker StreamSupport "
      "System Thread ThreadGroup ThreadLocal TimeZone Timer UUID WeakHashMap finalize forName "
      "getBoolean getClassLoader getInteger getModule getProtectionDomain getResource "
      "getResourceAsStream getStackTrace intern synchronized \\");
  static const auto beginnings =
      split_words("getConstructor getDeclared getField getMethod parallel");
  const std::string_view word = code[index].text;
  // An IDE leaves unused imports behind. A class that is used is named again.
  if (code[index - 1].text == "." && code[index + 1].text == ";") return false;
  // These are the members of gauntlet.Streams.
  if (code.reads(index, {"System", "."})) {
    return !code.is_any(index + 2, {"in", "out", "err", "exit", "arraycopy", "lineSeparator"});
  }
  // The order of these collections is drawn when the JVM starts.
  if (code.is_any(index, {"Set", "Map"}) && code[index + 1].text == ".") {
    return !code.is_any(index + 2, {"Entry", "entry"});
  }
  // Such a stream prints a stack that has more frames here.
  if (code.reads(index, {"printStackTrace", "("})) return code[index + 2].text != ")";
  return has(telling, code[index].text) ||
         std::ranges::any_of(beginnings,
                             [&](const std::string& start) { return word.starts_with(start); });
}

// Whether the type has a hash code that follows from its value alone.
bool is_value_type(const source::Token& name) {
  static const auto types =
      split_words("BigInteger Boolean Byte Character Double Float Integer Long Short String");
  return has(types, name.text);
}

bool is_plain_key(const source::Code& code, std::size_t index) {
  while (code.is_any(index, {"List", "ArrayList", "Set"}) && code[index + 1].text == "<") {
    index += 2;
  }
  const std::string_view next = code[index + 1].text;
  return is_value_type(code[index]) && (next == "," || next.starts_with('>'));
}

// A game may have a class Character, and a lab on lists its own List.
bool hides_plain_key(const source::Code& code) {
  const bool hashes = code.has({"HashMap"}) || code.has({"HashSet"}) || code.has({"Hashtable"});
  for (std::size_t i = 0; hashes && i < code.size(); ++i) {
    if (code.is_any(i - 1, {"class", "enum", "interface", "record"}) &&
        (is_value_type(code[i]) || code.is_any(i, {"List", "ArrayList", "Set"}))) {
      return true;
    }
  }
  return false;
}

// Whether the token may make a collection whose order follows default hash codes. Those are the
// same in each fresh JVM, so a program can pass or fail by them every time.
bool may_hash_objects(const source::Code& code, std::size_t index, bool has_vague_types) {
  static const auto makers = split_words(
      "groupingBy groupingByConcurrent toConcurrentMap toMap toSet toUnmodifiableMap "
      "toUnmodifiableSet Properties");
  if (has(makers, code[index].text)) return true;
  if (code.reads(index, {".", "hashCode"}) || code.reads(index, {"::", "hashCode"})) return true;
  if (!code.is_any(index, {"Map", "Set", "HashMap", "HashSet", "Hashtable", "AbstractMap",
                           "AbstractSet", "Dictionary"})) {
    return false;
  }
  // An import, or a nested name such as Map.Entry.
  if (code.is_any(index + 1, {";", "."})) return false;
  // In `new HashMap<>()`, the keys are those of the variable's type, which is checked by itself.
  if (code.reads(index + 1, {"<", ">", "("})) {
    const bool has_capacity = code[index + 4].kind == source::Token::Kind::number;
    return has_vague_types || (code[index + 4].text != ")" && !has_capacity);
  }
  return code[index + 1].text != "<" || !is_plain_key(code, index + 2);
}

}  // namespace

Reach reach_of_java(const std::string& text) {
  static const auto chance = split_words("Random SplittableRandom random shuffle");
  const source::Code code(text, source::Syntax::java);
  const bool has_vague_types =
      code.has({"var"}) || code.has({"Collection"}) || code.has({"Iterable"});
  if (hides_plain_key(code)) return Reach::more;
  Reach reach = Reach::streams;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].kind == source::Token::Kind::literal) continue;
    if (names_other_package(code, i) || reaches_out(code, i) ||
        may_hash_objects(code, i, has_vague_types)) {
      return Reach::more;
    }
    if (has(chance, code[i].text)) reach = Reach::chance;
  }
  return reach;
}

}  // namespace gauntlet::compile
