#include "source/declared_names.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "source/file_kinds.hpp"
#include "source/programs.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// Dev-C++ saves C as .cpp, so the two count as one kind.
std::string kind_of_name(const fs::path& name, const std::vector<Language>& languages) {
  if (is_c_header(name)) return "header";
  const Language* const language = language_of_file(languages, name);
  if (language == nullptr) return lowercase(name.extension().native());
  return is_c_or_cpp(language->family) ? "c" : language->extensions.front();
}

bool holds_as_word(const std::string& text, const std::string& word) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalpha(static_cast<unsigned char>(text[at])) != 0;
  };
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

}  // namespace

NameFit fit_of(const fs::path& name, const fs::path& declared,
               const std::vector<Language>& languages) {
  if (name.filename() == declared.filename()) return NameFit::exact;
  const fs::path plain = without_text_ending(name, {lowercase(declared.extension().native())});
  if (kind_of_name(plain, languages) != kind_of_name(declared, languages)) return NameFit::none;
  const std::string stem = lowercase(plain.stem().native());
  const std::string wanted = lowercase(declared.stem().native());
  if (stem == wanted || without_copy_number(stem) == wanted) return NameFit::copy;
  const bool is_test = has_word_among(stem, "test tests") && !has_word_among(wanted, "test tests");
  if (holds_as_word(stem, wanted) && !is_test) return NameFit::part;
  const bool is_code = is_c_header(declared) || language_of_file(languages, declared) != nullptr;
  return is_code ? NameFit::kind : NameFit::none;
}

bool is_declared_name(const fs::path& name, const std::vector<std::vector<std::string>>& declared,
                      const std::vector<Language>& languages) {
  return std::ranges::any_of(declared, [&](const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& one) {
      return fit_of(name, one, languages) >= NameFit::copy;
    });
  });
}

std::size_t leading_name(const std::vector<std::string>& declared) {
  const auto source = std::ranges::find_if(declared, [](const fs::path& name) {
    return name.has_extension() && !is_c_header(name) && name.extension() != ".txt" &&
           name.extension() != ".md";
  });
  return source != declared.end() ? static_cast<std::size_t>(source - declared.begin()) : 0;
}

std::vector<std::vector<std::size_t>> match_declared(const std::vector<std::string>& files,
                                                     const std::vector<std::string>& declared,
                                                     const std::vector<Language>& languages) {
  std::vector<FileIndexes> matches(declared.size());
  std::set<std::size_t> taken;
  const auto has_open_twin = [&](std::size_t name) {
    for (std::size_t other = 0; other < declared.size(); ++other) {
      if (other != name && matches[other].empty() &&
          kind_of_name(declared[other], languages) == kind_of_name(declared[name], languages)) {
        return true;
      }
    }
    return false;
  };
  for (const NameFit fit : {NameFit::exact, NameFit::copy, NameFit::part, NameFit::kind}) {
    for (std::size_t name = 0; name < declared.size(); ++name) {
      FileIndexes& found = matches[name];
      if (!found.empty() || (fit == NameFit::kind && has_open_twin(name))) continue;
      for (std::size_t i = 0; i < files.size(); ++i) {
        if (!taken.contains(i) && fit_of(files[i], declared[name], languages) == fit) {
          found.push_back(i);
        }
      }
      taken.insert(found.begin(), found.end());
      keep_if_any(found, [&](std::size_t i) { return !is_marked_as_outdated(files[i]); });
      keep_if_any(found,
                  [&](std::size_t i) { return ("/" + files[i]).ends_with("/" + declared[name]); });
    }
  }
  return matches;
}

}  // namespace gauntlet::source
