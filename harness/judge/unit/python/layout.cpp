#include "judge/unit/python/layout.hpp"

#include <algorithm>

#include "source/code.hpp"

namespace gauntlet::judge::python {
namespace {

constexpr const char* kDocstringFolder = ".doctests";

bool has_examples(const fs::path& name, std::string_view text) {
  return has(split_words(".py .txt .rst .md .doctest"), name.extension().string()) &&
         std::ranges::any_of(split_lines(without_bom(text)), [](const std::string& line) {
           const std::size_t at = line.find(">>> ");
           return at != std::string::npos && line.find_first_not_of(" \t\"'") == at;
         });
}

// Whether it has a test that unittest would not find.
bool has_bare_test(std::string_view text) {
  const source::Code code(without_bom(text), source::Syntax::python);
  for (std::size_t i = 0; i < code.size(); ++i) {
    const std::size_t at = code[i].offset;
    if (at > 0 && !contains("\r\n", without_bom(text).substr(at - 1, 1))) continue;
    if (code[i].text == "def" && code[i + 1].text.starts_with("test")) return true;
    if (code[i].text == "class" && code[i + 1].text.starts_with("Test") &&
        (code[i + 2].text == ":" || code.is_any(i + 3, {")", "object"}))) {
      return true;
    }
  }
  return false;
}

bool holds_tests(const fs::path& name, std::string_view text, Framework framework) {
  const std::string stem = name.stem();
  if (stem.starts_with("test") || stem.ends_with("_test")) return true;
  // Neither framework would look at this name, but the teacher must not lose its tests.
  return (contains(text, "TestCase") && contains(text, "def test")) ||
         (framework == Framework::pytest && has_bare_test(text));
}

}  // namespace

std::optional<Framework> framework_of(const source::Sources& tests) {
  bool has_cases = false;
  bool has_bare_tests = false;
  bool has_docstrings = false;
  for (const auto& [name, text] : tests.files) {
    has_docstrings |= has_examples(name, text);
    if (!name.ends_with(".py")) continue;
    const source::Code code(text, source::Syntax::python);
    if (code.has({"import", "pytest"}) || code.has({"from", "pytest"})) return Framework::pytest;
    has_cases |= code.has({"TestCase"}) || code.has({"IsolatedAsyncioTestCase"});
    has_bare_tests |= has_bare_test(text) && (code.has({"assert"}) || !has_examples(name, text));
    has_bare_tests |= fs::path(name).filename() == "conftest.py";
  }
  if (has_bare_tests) return Framework::pytest;
  if (has_cases) return Framework::unittest;
  return has_docstrings ? std::optional(Framework::python_doctest) : std::nullopt;
}

Layout lay_out(compile::TeacherFiles& files, const TestFiles& tests) {
  Layout layout;
  for (const fs::path& path : tests.paths) {
    const bool is_folder = fs::is_directory(path);
    const fs::path folder =
        is_folder ? (path / "").lexically_normal().parent_path().filename() : "";
    if (is_folder) layout.folders.push_back(folder);
    for (const auto& [name, bytes] : files.provided({path}).files) {
      const bool is_code = name.ends_with(".py");
      // Tests may also have been run from inside their folder.
      if (!is_code && !name.ends_with(".ini")) layout.files.files.emplace(name, bytes);
      if (tests.framework == Framework::python_doctest) {
        if (!has_examples(name, bytes)) continue;
        layout.tests.push_back(kDocstringFolder / folder / name);
        layout.docstrings.files[layout.tests.back()] = bytes;
        continue;
      }
      const auto [place, is_new] = layout.files.files.emplace(folder / name, bytes);
      if (!is_new && place->second != bytes) {
        throw InputError(path, "'tests' has two files of the name " + place->first,
                         "Name their folders in place of the files.");
      }
      const fs::path plain = fs::path(name).filename();
      if (is_new && is_code && plain != "conftest.py" && plain != "__init__.py" &&
          (!is_folder || holds_tests(plain, bytes, tests.framework))) {
        layout.tests.push_back(place->first);
      }
    }
  }
  return layout;
}

bool could_steer_tests(const fs::path& name, const Layout& layout) {
  static const std::vector<std::string> names = split_words(
      "conftest.py sitecustomize.py usercustomize.py pytest.ini gradescope_utils.py "
      "gradescope_utils");
  const fs::path top = *name.begin();
  // With this file, pytest would take the working folder for a package.
  return name == "__init__.py" || has(names, name.filename().string()) ||
         has(names, top.native()) || has(layout.folders, top.native()) ||
         top.extension() == ".dist-info" || top.extension() == ".egg-info";
}

}  // namespace gauntlet::judge::python
