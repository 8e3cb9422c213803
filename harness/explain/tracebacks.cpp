#include "explain/tracebacks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explain/suspect.hpp"
#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

struct ExceptionKind {
  const char* name;
  const char* sign;  // a part of the message
  const char* meaning;
};

constexpr const char* kReadsPastEnd = "it reads more than the input holds";
constexpr const char* kRecursesTooDeeply = "the recursion is endless or too deep";
constexpr const char* kMixesTextAndNumbers =
    "it mixes a text and a number. What `input()` gives stays a text until `int()` or `float()` "
    "converts it";
constexpr const char* kUnpacksWrongly =
    "there are not as many values as names to take them. If they come from the input, check what "
    "the line holds, and that it is cut up with `split()`";

// The first row that fits counts.
constexpr ExceptionKind kExceptionKinds[] = {
    {"IndexError", "pop from", "it takes an element from an empty list"},
    {"IndexError", "", "an index is out of bounds"},
    {"KeyError", "", "a key is not in the dictionary or the set"},
    {"ZeroDivisionError", "", "it divides by zero"},
    {"EOFError", "", kReadsPastEnd},
    {"RecursionError", "", kRecursesTooDeeply},
    {"NameError", "", "it uses a name that is not defined"},
    {"UnboundLocalError", "", "it uses a local variable before giving it a value"},
    {"AttributeError", "'NoneType'", "it uses `None` as if it were an object"},
    {"AttributeError", "", "the value has no such method or attribute"},
    {"ValueError", "with base 10: ''", "it takes an empty line, or the input's end, for a number"},
    {"ValueError", "invalid literal for int()",
     "the text is not one whole number. If a line holds several values, `split()` it first"},
    {"ValueError", "could not convert string",
     "the text is not one number. If a line holds several values, `split()` it first"},
    {"ValueError", "values to unpack", kUnpacksWrongly},
    {"ValueError", "empty", "it takes a value from an empty sequence"},
    {"ValueError", "", "a function gets a value that it cannot use"},
    {"TypeError", "'NoneType'", "it uses `None` as a value. A function may lack a `return`"},
    {"TypeError", "'str' and 'int'", kMixesTextAndNumbers},
    {"TypeError", "'int' and 'str'", kMixesTextAndNumbers},
    {"TypeError", "'str' and 'str'", kMixesTextAndNumbers},
    {"TypeError", "'str' and 'float'", kMixesTextAndNumbers},
    {"TypeError", "'float' and 'str'", kMixesTextAndNumbers},
    {"TypeError", "'str' object cannot be interpreted as an integer", kMixesTextAndNumbers},
    {"TypeError", "non-int of type 'str'", kMixesTextAndNumbers},
    {"TypeError", "str (not \"int\")", kMixesTextAndNumbers},
    {"TypeError", "positional argument", "a call has too many or too few arguments"},
    {"TypeError", "", "a value has the wrong type for what is done with it"},
    {"OverflowError", "", "a number is too large"},
    {"StopIteration", "", "it takes a value from an iterator that has ended"},
    {"RuntimeError", "during iteration", "it changes a collection while it loops over it"},
    {"RuntimeError", "", ""},
    {"NotImplementedError", "", "this part is not written yet"},
    {"ModuleNotFoundError", "", "it imports a module that is not installed here"},
    {"ImportError", "", "it imports a name that does not exist"},
    {"FileNotFoundError", "", "it opens a file that is not there"},
    {"AssertionError", "", "an assertion fails"},
    {"Exception", "", ""},
    {"ArrayIndexOutOfBoundsException", "", "an array index is out of bounds"},
    {"StringIndexOutOfBoundsException", "", "an index is outside the string"},
    {"IndexOutOfBoundsException", "", "an index is out of bounds"},
    {"NegativeArraySizeException", "", "it makes an array of negative size"},
    {"NullPointerException", "", "it uses `null` as if it were an object"},
    {"ArithmeticException", "by zero", "it divides by zero"},
    {"ArithmeticException", "", "a calculation has no exact result"},
    {"InputMismatchException", "", "the next input is not of the type that it reads, or too large"},
    {"NoSuchElementException", "", "it reads more than the input or the collection holds"},
    {"NumberFormatException", "", "the text is not one number, or the number is too large"},
    {"StackOverflowError", "", kRecursesTooDeeply},
    {"EmptyStackException", "", "it takes an element from an empty stack"},
    {"ClassCastException", "", "it casts an object to a class that the object does not have"},
    {"ConcurrentModificationException", "", "it changes a collection while it loops over it"},
    {"IllegalFormatConversionException", "", "a format does not fit the type of its value"},
    {"UnsupportedOperationException", "", "the object does not support this operation"},
    {"IllegalArgumentException", "", "a method gets a value that it cannot use"},
    {"IllegalStateException", "", "an object is used when it is closed or not ready"},
    {"FileNotFoundException", "", "it opens a file that is not there"},
    {"IOException", "", "reading or writing fails"},
    {"RuntimeException", "", ""},
};

struct Traceback {
  std::string exception;  // its line: the name, and maybe the message
  std::string file;
  std::size_t line = 0;
};

// Takes the frame for the place of the crash, if it is a line of the student's.
bool take_frame(Traceback& found, const std::optional<std::string>& file, std::string_view number,
                const source::Sources& own) {
  const std::int64_t line = parse_integer(number).value_or(0);
  if (!file || line < 1 || line > std::ranges::count(own.files.at(*file), '\n') + 1) return false;
  found.file = *file;
  found.line = static_cast<std::size_t>(line);
  return true;
}

// The innermost frame comes last, and the exception follows it.
Traceback read_python_traceback(const std::string& printed, const source::Sources& own) {
  constexpr std::string_view kBefore = "  File \"";
  constexpr std::string_view kBetween = "\", line ";
  Traceback found;
  bool in_frames = false;
  for (const std::string& line : split_lines(printed)) {
    const std::size_t between = line.rfind(kBetween);
    if (line.ends_with("Traceback (most recent call last):")) found = {};
    if (line.starts_with(kBefore) && between != std::string::npos && between >= kBefore.size()) {
      const std::string path = line.substr(kBefore.size(), between - kBefore.size());
      const std::string rest = line.substr(between + kBetween.size());
      const bool is_library = contains(path, "/lib/python") || contains(path, "/lib/pypy");
      if (!is_library) {
        take_frame(found, file_named(own, path), rest.substr(0, rest.find(',')), own);
      }
      in_frames = true;
    } else if (in_frames && !line.empty() && !is_space(line.front())) {
      found.exception = line;
      in_frames = false;
    }
  }
  return found;
}

// A file may have been compiled under the name of its class.
std::optional<std::string> java_file_named(const source::Sources& own, const std::string& name) {
  if (auto file = file_named(own, name)) return file;
  const std::string stem = fs::path(name).stem();
  for (const auto& [file, text] : own.files) {
    if (source::Code(text, source::Syntax::java).has({"class", stem})) return file;
  }
  return std::nullopt;
}

// The exception comes first, and then the innermost frame. The first cause of all comes last.
Traceback read_java_traceback(const std::string& printed, const source::Sources& own) {
  Traceback found;
  std::string exception;
  for (const std::string& line : split_lines(printed)) {
    if (const std::size_t start = line.find("Exception in thread \""); start != std::string::npos) {
      exception = line.substr(std::min(line.find("\" ", start), line.size() - 2) + 2);
    } else if (line.starts_with("Caused by: ")) {
      exception = line.substr(line.find(' ', 8) + 1);
    } else if (!exception.empty() && line.starts_with("\tat ") && !contains(line, "/")) {
      // A frame of the library has a module: java.base/java.util.Scanner.next(Scanner.java:1594).
      const std::vector<std::string> place = split(line.substr(line.rfind('(') + 1), ':');
      if (place.size() != 2) continue;
      const std::string number = place[1].substr(0, place[1].find(')'));
      if (!take_frame(found, java_file_named(own, place[0]), number, own)) continue;
      found.exception = std::exchange(exception, "");
    }
  }
  return found;
}

std::string describe_exception(const std::string& exception, source::Family family,
                               const source::Sources& own) {
  const std::string whole_name = exception.substr(0, exception.find(':'));
  const std::string name = whole_name.substr(whole_name.find_last_of(".$") + 1);
  for (const ExceptionKind& kind : kExceptionKinds) {
    if (name != kind.name || !contains(exception, kind.sign)) continue;
    const std::string meaning = kind.meaning;
    return fmt::format("{}: {}", name, meaning.empty() ? "nothing catches it" : meaning);
  }
  for (const auto& file : own.files) {
    if (!name.empty() &&
        source::Code(file.second, source::syntax_of(family)).has({"class", name})) {
      return name + ": nothing catches it";
    }
  }
  return "an exception that nothing catches";
}

}  // namespace

std::string describe_traceback(const std::string& printed, source::Family family,
                               const source::Sources& own) {
  const Traceback found = family == source::Family::python ? read_python_traceback(printed, own)
                                                           : read_java_traceback(printed, own);
  if (found.line == 0 || found.exception.empty()) return "";
  return fmt::format("The program stops at {} with {}.", describe_line(own, found.file, found.line),
                     describe_exception(found.exception, family, own));
}

}  // namespace gauntlet::explain
