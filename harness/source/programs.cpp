#include "source/programs.hpp"

#include <iterator>
#include <set>
#include <utility>

#include "source/code.hpp"
#include "source/declared_names.hpp"
#include "source/file_kinds.hpp"
#include "support/archive/extract.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::size_t kLargestPlan = 64 * kMebibyte;

// The indexes of the files that pass the test.
template <typename Test>
FileIndexes files_where(const std::vector<FileNode>& files, const Test& test) {
  FileIndexes found;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (test(files[i])) found.push_back(i);
  }
  return found;
}

bool is_beside(const FileNode& left, const FileNode& right) {
  return left.name.parent_path() == right.name.parent_path();
}

bool starts_program(const FileNode& file) {
  return file.is_source && file.outline.start != Start::none;
}

// Whether the file is no document, picture or executable.
bool is_plain(const FileNode& file) { return !foreign_kind_of(file.given.content.read(4096)); }

std::size_t size_of(const Content& content) {
  return content.file.empty() ? content.text.size() : fs::file_size(content.file);
}

// The file's folder if each archive is unpacked where it lies: lib.zip/util.py is beside lib.zip.
fs::path unpacked_folder_of(const FileNode& file) {
  fs::path folder;
  for (const fs::path& part : file.name.parent_path()) {
    if (!is_archive(part)) folder /= part;
  }
  return folder;
}

// Whether a rule or a command of the Makefile names the source or its object file.
bool makefile_names(const Code& makefile, const FileNode& source) {
  return makefile.has({fs::path(source.used_as).stem().native(), "."});
}

// Such a macro switches on output that the student does not mean to be graded.
bool is_for_debugging(std::string_view macro) {
  return std::ranges::any_of(
      split_words("debug local test trace verbose"),
      [&](const std::string& word) { return contains(lowercase(macro), word); });
}

}  // namespace

Programs::Programs(std::vector<FileNode> files, const std::vector<Language>& languages)
    : files_(std::move(files)), languages_(&languages) {
  std::set<std::size_t> parts;
  for (const std::size_t main : files_where(files_, starts_program)) {
    has_real_start_ |= !files_[main].is_test;
    // A module that a script imports may still be meant as a program.
    if (is_interpreted(*files_[main].language)) continue;
    const auto is_rival = [&](const FileNode& other) {
      return starts_program(other) && other.language == files_[main].language &&
             is_beside(other, files_[main]);
    };
    // The only program in a folder is likely to need a source beside it that nothing names, if the
    // program is called main or if both include the same header.
    const bool is_alone = files_where(files_, is_rival).size() == 1;
    for (const std::size_t loose : is_alone ? loose_sources(main, false) : FileIndexes{}) {
      const auto is_shared = [&](std::size_t header) { return has(files_[main].includes, header); };
      if (!starts_program(files_[loose]) &&
          (is_called_main(files_[main].name) ||
           std::ranges::any_of(files_[loose].includes, is_shared))) {
        files_[main].needs.emplace_back(loose, Need::beside);
      }
    }
    std::ranges::copy(needed_by({main}), std::inserter(parts, parts.end()));
  }
  starts_ = files_where(files_, [](const FileNode& file) {
    if (file.language != nullptr) return file.is_source && file.used_as != "__init__.py";
    const std::string head = file.given.content.read(8);
    return without_bom(head).starts_with("#!") || head.starts_with("\177ELF");
  });
  std::erase_if(starts_,
                [&](std::size_t i) { return parts.contains(i) && !starts_program(files_[i]); });
}

bool Programs::may_run(std::size_t start) const {
  const FileNode& file = files_[start];
  // In JavaScript and Pascal nothing marks the start of a program.
  return is_ready_made(start) || starts_program(file) ||
         (file.links_by(Linking::imports) && file.language->family != Family::python);
}

FileIndexes Programs::whole_programs(FileIndexes starts) const {
  keep_if_any(starts, [&](std::size_t i) { return !is_ready_made(i); });
  keep_if_any(starts, [&](std::size_t i) { return !is_test_driver(i); });
  keep_if_any(starts, [&](std::size_t i) { return may_run(i); });
  std::set<std::size_t> used;
  for (const std::size_t start : starts) {
    const FileIndexes needed = needed_by({start});
    used.insert(needed.begin() + 1, needed.end());
  }
  keep_if_any(starts, [&](std::size_t i) { return !used.contains(i); });
  return starts;
}

FileIndexes Programs::needed_by(FileIndexes starts, Need need) const {
  std::set<std::size_t> seen(starts.begin(), starts.end());
  for (std::size_t next = 0; next < starts.size(); ++next) {
    for (const auto& [file, how] : files_[starts[next]].needs) {
      if (how <= need && seen.insert(file).second) starts.push_back(file);
    }
  }
  return starts;
}

// The sources that could be compiled with `start`: all, or those beside it that nothing names.
FileIndexes Programs::loose_sources(std::size_t start, bool anywhere) const {
  const FileNode& main = files_[start];
  return files_where(files_, [&](const FileNode& file) {
    return &file != &main && file.can_join(main) && !file.is_test &&
           (anywhere || (is_beside(file, main) && !file.is_named));
  });
}

// Adds the files that the code may open. Documents and other programs count only if it names them.
Plan Programs::plan_with(std::size_t start, FileIndexes code, bool keeps_all) const {
  const auto any_code = [&](const auto& test) {
    return std::ranges::any_of(code, [&](std::size_t i) { return test(files_[i].outline); });
  };
  FileIndexes others;
  if (keeps_all || any_code([](const Outline& outline) { return outline.may_open_any_file; })) {
    others = files_where(files_, [&](const FileNode& file) {
      const auto names_it = [&](const Outline& outline) {
        return outline.words.contains(file.used_as) ||
               (file.is_source && outline.words.contains(file.name.stem().native()));
      };
      const bool is_module = file.language == files_[start].language && !starts_program(file);
      return (file.is_source ? is_module : is_plain(file)) || any_code(names_it);
    });
  }
  std::sort(code.begin() + 1, code.end());
  return {std::move(code), std::move(others)};
}

std::optional<std::size_t> Programs::makefile_of(std::size_t start) const {
  FileIndexes makefiles = files_where(files_, [&](const FileNode& file) {
    return is_makefile(file.used_as) && is_within(files_[start].name, file.name.parent_path());
  });
  // The outermost one comes first, because it may call the others.
  std::ranges::stable_sort(makefiles, {},
                           [&](std::size_t i) { return files_[i].name.parent_path(); });
  for (const std::size_t makefile : makefiles) {
    FileIndexes below = starts_;
    std::erase_if(below, [&](std::size_t i) {
      return !files_[i].links_by(Linking::includes) ||
             !is_within(files_[i].name, files_[makefile].name.parent_path());
    });
    below = whole_programs(below);
    const std::string text = files_[makefile].given.content.read(kMebibyte);
    const Code rules(text, Syntax::python);
    keep_if_any(below, [&](std::size_t i) { return makefile_names(rules, files_[i]); });
    if (below == FileIndexes{start}) return makefile;
  }
  return std::nullopt;
}

// Whether the Makefile would build another program than `direct`: it defines a macro that the code
// uses, or names other sources than the plan has. If it would not, the program is compiled with the
// options of the language table, as the other students' programs are.
bool Programs::needs_make(std::size_t makefile, const Plan& direct) const {
  const std::string text = files_[makefile].given.content.read(kMebibyte);
  const Code rules(text, Syntax::python);
  const FileIndexes sources = loose_sources(direct.code.front(), true);
  const auto is_named = [&](std::size_t i) { return makefile_names(rules, files_[i]); };
  bool differs = std::ranges::any_of(sources, is_named) &&
                 std::ranges::any_of(
                     sources, [&](std::size_t i) { return is_named(i) != has(direct.code, i); });
  std::string_view first_target;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const bool is_target =
        rules[i + 1].text == ":" && rules[i + 2].text != "=" && rules[i - 1].line != rules[i].line;
    if (is_target && first_target.empty()) first_target = rules[i].text;
    if (rules[i - 1].text != "-" || !rules[i].text.starts_with('D')) continue;
    const std::string_view macro =
        rules[i].text == "D" ? rules[i + 1].text : rules[i].text.substr(1);
    if (is_for_debugging(macro)) continue;
    differs |= std::ranges::any_of(
        direct.code, [&](std::size_t file) { return files_[file].outline.words.contains(macro); });
  }
  // If the first target is a test, plain `make` would not build the program.
  return differs && !first_target.starts_with("test");
}

// The code, with all that lies in the folder of `member` or below it.
Plan Programs::whole_folder(std::size_t member, FileIndexes code) const {
  const fs::path folder = files_[member].name.parent_path();
  return {std::move(code), files_where(files_, [&](const FileNode& file) {
            return is_within(file.name, folder) && is_plain(file);
          })};
}

std::vector<Plan> Programs::plans(std::size_t start) const {
  const FileNode& main = files_[start];
  std::vector<Plan> plans = {plan_with(start, needed_by({start}), false)};
  if (!main.is_source || is_interpreted(*main.language)) return plans;
  const auto add = [&](Plan plan) {
    if (!has(plans, plan)) plans.push_back(std::move(plan));
  };
  for (const Need need : {Need::likely, Need::named}) {
    add(plan_with(start, needed_by({start}, need), false));
  }
  // A source without a main function gains nothing from more files, unless none has one.
  if (!starts_program(main) && has_real_start_ && !main.links_by(Linking::imports)) return plans;
  for (const bool anywhere : {false, true}) {
    FileIndexes code = loose_sources(start, anywhere);
    code.insert(code.begin(), start);
    // Rust, Go and Pascal can include files in ways that the outline does not know.
    add(plan_with(start, needed_by(code), anywhere && is_little_known(main.language->family)));
  }
  if (const auto makefile = makefile_of(start)) {
    const Plan made = whole_folder(*makefile, plans.front().code);
    plans.insert(needs_make(*makefile, plans.front()) ? plans.begin() : plans.end(), made);
  }
  return plans;
}

// A driver in C is linked with a file of any name. One in Python finds it by its name, so
// add_final.py has to be called add.py, or the starter of that name would run in its place.
std::string Programs::module_for_driver(std::size_t start, const ProvidedNeeds& provided) const {
  const FileNode& file = files_[start];
  if (!file.is_source || file.language->family != Family::python || is_called_main(file.name)) {
    return "";
  }
  std::string stem = file.name.stem();
  if (provided.modules.contains(stem)) return stem;
  if (provided.words.contains(stem) || file.is_named) return "";
  std::vector<std::string> modules(provided.modules.begin(), provided.modules.end());
  for (const std::size_t helper : needed_by({start})) {
    std::erase(modules, files_[helper].name.stem().native());
  }
  const auto is_spelled = [&](const std::string& module) {
    return contains(lowercase(stem), lowercase(module));
  };
  const auto has_starter = [&](const std::string& module) {
    return std::ranges::count(files_, module + ".py", &FileNode::used_as) > 0;
  };
  keep_if_any(modules, is_spelled);
  keep_if_any(modules, has_starter);
  return modules.size() == 1 ? modules.front() : "";
}

// Beside the teacher's driver, a main function of the student's only tests the rest.
void Programs::add_plans_without_start(std::vector<Plan>& all) const {
  const FileNode& main = files_[all.front().code.front()];
  if (!starts_program(main) || is_interpreted(*main.language)) return;
  for (Plan plan : std::vector(all)) {
    plan.code.erase(plan.code.begin());
    std::stable_partition(plan.code.begin(), plan.code.end(),
                          [&](std::size_t i) { return files_[i].is_source; });
    if (!plan.code.empty() && files_[plan.code.front()].is_source) all.push_back(std::move(plan));
  }
}

Plan Programs::choose_plan(std::size_t start, const PlanRules& rules) const {
  std::vector<Plan> all = declared_plans(start, rules.provided);
  const bool is_declared = !all.empty();
  const std::string module = is_declared ? "" : module_for_driver(start, rules.provided);
  // A compiled source is not added here. If it is needed, the narrower plans do not compile.
  const FileIndexes wanted = needed_by(files_where(files_, [&](const FileNode& file) {
    if (file.is_set_aside_from(files_[start]) || is_called_main(file.name)) return false;
    if (!file.is_source) return rules.provided.words.contains(file.used_as);
    return is_interpreted(*file.language) && file.language == files_[start].language &&
           rules.provided.words.contains(file.name.stem().native()) && file.name.stem() != module;
  }));
  if (!is_declared) all = plans(start);
  if (!is_declared && !rules.provided.drivers.empty()) add_plans_without_start(all);
  if (rules.provided.by_make) {
    const Plan made = whole_folder(makefile_of(start).value_or(start), all.front().code);
    all.insert(is_declared ? all.end() : all.begin(), made);
  }
  for (Plan& plan : all) {
    std::ranges::copy(wanted, std::back_inserter(plan.others));
    // The file that a declared one stands in for must not come back.
    std::erase_if(plan.others, [&](std::size_t file) {
      return is_declared &&
             is_declared_name(files_[file].given.name, rules.provided.declared, *languages_);
    });
    if (!module.empty()) plan.start_as = module + ".py";
    const std::optional<Sources> sources = all.size() > 1 ? read(plan) : std::nullopt;
    if (sources && rules.compiles(*sources)) return plan;
  }
  return all.front();
}

std::optional<Sources> Programs::read(const Plan& plan) const {
  FileIndexes members = plan.code;
  std::set<std::size_t> included;
  std::size_t size = 0;
  for (const std::size_t file : plan.code) {
    size += size_of(files_[file].given.content);
    included.insert(files_[file].includes.begin(), files_[file].includes.end());
  }
  if (size > kLargestPlan) return std::nullopt;
  for (const std::size_t file : plan.others) {
    const std::size_t more = size_of(files_[file].given.content);
    if (size + more > kLargestPlan || has(plan.code, file)) continue;
    size += more;
    members.push_back(file);
  }

  const auto folder_of = [&](std::size_t file) { return unpacked_folder_of(files_[file]); };
  fs::path top = folder_of(members.front());
  for (const std::size_t file : members) top = common_folder(top, {folder_of(file) / "file"});
  Sources sources;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const FileNode& file = files_[members[i]];
    const std::string& file_name = i == 0 && !plan.start_as.empty() ? plan.start_as : file.used_as;
    const std::string name = (folder_of(members[i]) / file_name).lexically_relative(top);
    if (!sources.files.emplace(name, file.given.content.read()).second) continue;
    if (i == 0) {
      sources.main = name;
    } else if (i < plan.code.size() && file.is_source && !file.links_by(Linking::imports) &&
               !included.contains(members[i])) {
      sources.compiled_with.push_back(name);
    }
  }
  return sources;
}

std::string Programs::code_hash(std::size_t start) const {
  const std::optional<Sources> sources = read({needed_by({start})});
  return sources ? sources->hash() : files_[start].given.name;
}

Programs find_programs(std::vector<NamedContent> files, const std::vector<Language>& languages) {
  return {link_files(std::move(files), languages), languages};
}

}  // namespace gauntlet::source
